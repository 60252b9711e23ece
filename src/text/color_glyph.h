#pragma once

#include <cstdint>
#include <optional>

#include "text/font_bytes.h"
#include "text/glyph_bitmap.h"
#include "text/outlines.h"

namespace reprise::text {

struct ColorFont {
  FontBytes colr;
  FontBytes cpal;
  const Outlines& outlines;
};

// A glyph of a COLR table, version 0 or 1, in the first palette and without variations. `cell` is
// its advance and the em, in font units. Nothing if the table lacks the glyph.
std::optional<GlyphBitmap> paint_color_glyph(const ColorFont& font, std::uint32_t glyph,
                                             float pixels_per_unit, Point cell);

}  // namespace reprise::text
