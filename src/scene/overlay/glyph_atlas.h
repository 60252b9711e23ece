#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "scene/overlay/overlay_data.h"
#include "scene/overlay/typeface.h"

namespace reprise {

// A sheet of glyphs, filled row by row. Thread: the Game role.
class GlyphPage {
 public:
  static constexpr int kSide = 512;

  // False if there is no room.
  bool add(const GlyphBitmap& bitmap, int& x, int& y);
  // A frozen copy for the Render role; the same one until a glyph is added.
  const std::shared_ptr<const OverlayTexture>& texture();

 private:
  std::vector<std::uint8_t> pixels_ = std::vector<std::uint8_t>(kSide * kSide);
  // A clear pixel lies around each glyph, for filtering.
  int next_x_ = 1;
  int row_top_ = 1;
  int row_height_ = 0;
  int glyphs_ = 0;
  std::shared_ptr<const void> identity_ = std::make_shared<char>();
  std::shared_ptr<const OverlayTexture> texture_;
};

// Rasterises each glyph once, when it is first drawn. Thread: the Game role.
class GlyphAtlas {
 public:
  static constexpr int kShifts = 3;  // Positions within a pixel.

  struct Glyph {
    std::shared_ptr<GlyphPage> page;  // Null for a blank glyph.
    int x = 0;                        // On the page.
    int y = 0;
    int left = 0;  // As in GlyphBitmap.
    int top = 0;
    Size size;
  };

  // Valid until the next call. `shift` is below kShifts.
  const Glyph& find(const std::shared_ptr<const Typeface>& typeface, char32_t character,
                    int pixels_per_em, int shift);

 private:
  std::map<std::tuple<std::shared_ptr<const Typeface>, char32_t, int, int>, Glyph> glyphs_;
  std::shared_ptr<GlyphPage> open_page_;
  int page_count_ = 0;
};

}  // namespace reprise
