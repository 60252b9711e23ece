#pragma once

#include <cstdint>
#include <optional>

#include "text/glyph_bitmap.h"

struct hb_font_t;

namespace reprise::text {

// A glyph that the font holds as a PNG picture (CBDT or sbix). Nothing if it has none that is
// whole.
std::optional<GlyphBitmap> scale_bitmap_glyph(hb_font_t* font, std::uint32_t glyph,
                                              float pixels_per_unit);

}  // namespace reprise::text
