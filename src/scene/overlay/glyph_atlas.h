#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <memory>

#include "scene/overlay/glyph_page.h"
#include "text/typeface.h"

namespace reprise {

// Rasterises each glyph once, when it is first drawn. Thread: the Game role.
class GlyphAtlas {
 public:
  static constexpr int kShifts = 3;        // Positions within a pixel.
  static constexpr int kOutlineSteps = 4;  // Widths within a pixel.

  struct Key {
    const text::Typeface* typeface = nullptr;
    std::uint32_t glyph = 0;
    int pixels_per_em = 0;
    int shift = 0;    // Below kShifts.
    int outline = 0;  // In steps.

    auto operator<=>(const Key&) const = default;
  };

  struct Glyph {
    std::shared_ptr<const text::Typeface> typeface;  // So that no other takes its address.
    std::shared_ptr<GlyphPage> page;                 // Null for a blank glyph.
    int x = 0;                                       // On the page.
    int y = 0;
    text::Box box;  // As in GlyphBitmap.
    float scale = 1;
  };

  // Valid until the next call.
  const Glyph& find(const Key& key);

 private:
  std::map<Key, Glyph> glyphs_;
  std::array<std::shared_ptr<GlyphPage>, 2> open_pages_;  // Plain, and in colour.
  std::array<int, 2> page_counts_{};
};

}  // namespace reprise
