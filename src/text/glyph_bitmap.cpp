#include "text/glyph_bitmap.h"

#include <algorithm>
#include <cmath>

namespace reprise::text {

float scale_to_fit(float length) {
  constexpr float kRoom = GlyphBitmap::kMaxSide - 2;  // Both ends may be rounded outward.
  return std::max(length / kRoom, 1.0F);
}

// A disc is stamped at each pixel of the glyph's edge. Unlike a stroke along the contours, that
// suits colour glyphs too, and never turns a small hole inside out.
GlyphBitmap widen(const GlyphBitmap& glyph, float radius) {
  if (glyph.pixels.empty()) return {};
  radius = std::min<float>(radius / glyph.scale, GlyphBitmap::kMaxOutline);
  const int reach = static_cast<int>(std::ceil(radius));
  const Box& from = glyph.box;
  const Box box{from.left - reach, from.top - reach, from.right + reach, from.bottom + reach};
  GlyphBitmap wide{
      .box = box, .scale = glyph.scale, .pixels = std::vector<std::uint8_t>(box.area())};

  const Box disc{-reach, -reach, reach + 1, reach + 1};
  std::vector<int> spare(disc.area());  // In 255ths of a pixel, from each place to the rim.
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      spare[disc.index(x, y)] = static_cast<int>(255 * (radius - std::hypot(x, y)));
    }
  }
  const auto coverage = [&](int x, int y) -> int {
    if (x < from.left || x >= from.right || y < from.top || y >= from.bottom) return 0;
    return glyph.pixels[glyph.color ? from.index(x, y) * 4 + 3 : from.index(x, y)];
  };
  for (int y = from.top; y < from.bottom; ++y) {
    for (int x = from.left; x < from.right; ++x) {
      const int own = coverage(x, y);
      if (own < 16) continue;  // Such as the faint fringe of a picture that was scaled.
      const bool is_inside = std::min({coverage(x - 1, y), coverage(x + 1, y), coverage(x, y - 1),
                                       coverage(x, y + 1)}) >= own;
      const int extent = is_inside ? 0 : reach;
      for (int down = -extent; down <= extent; ++down) {
        for (int across = -extent; across <= extent; ++across) {
          std::uint8_t& pixel = wide.pixels[box.index(x + across, y + down)];
          pixel = std::clamp<int>(own + spare[disc.index(across, down)], pixel, 255);
        }
      }
    }
  }
  return wide;
}

}  // namespace reprise::text
