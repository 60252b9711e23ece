#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "scene/overlay/overlay_data.h"
#include "text/glyph_bitmap.h"

namespace reprise {

// A sheet of glyphs, filled row by row. Thread: the Game role.
class GlyphPage {
 public:
  static constexpr int kSide = 512;

  explicit GlyphPage(bool color) : channels_(color ? 4 : 1), pixels_(kSide * kSide * channels_) {}

  bool is_color() const { return channels_ == 4; }
  std::size_t bytes() const { return pixels_.size(); }
  // False if there is no room.
  bool add(const text::GlyphBitmap& bitmap, int& x, int& y);
  // A frozen copy for the Render role; the same one until a glyph is added.
  const std::shared_ptr<const OverlayTexture>& texture();

 private:
  int channels_;
  std::vector<std::uint8_t> pixels_;
  // A clear pixel lies around each glyph, for filtering.
  int next_x_ = 1;
  int row_top_ = 1;
  int row_height_ = 0;
  int glyphs_ = 0;
  std::shared_ptr<const void> identity_ = std::make_shared<char>();
  std::shared_ptr<const OverlayTexture> texture_;
};

}  // namespace reprise
