#pragma once

#include <cstdint>
#include <vector>

#include "text/geometry.h"

namespace reprise::text {

struct GlyphBitmap {
  static constexpr int kMaxSide = 380;    // In pixels. A larger glyph is drawn coarser.
  static constexpr int kMaxOutline = 64;  // Which adds to that on each side.

  Box box;             // From the pen on the baseline.
  bool color = false;  // Premultiplied sRGB with alpha; otherwise a byte of coverage a pixel.
  float scale = 1;     // How many of the pixels asked for each of its own stands for.
  std::vector<std::uint8_t> pixels;
};

// The scale at which something of that length in pixels fits a bitmap.
float scale_to_fit(float length);
// What lies within `radius` pixels of the glyph, as coverage.
GlyphBitmap widen(const GlyphBitmap& glyph, float radius);

}  // namespace reprise::text
