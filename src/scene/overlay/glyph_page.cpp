#include "scene/overlay/glyph_page.h"

#include <algorithm>

namespace reprise {

bool GlyphPage::add(const text::GlyphBitmap& bitmap, int& x, int& y) {
  const int width = bitmap.box.width();
  const int height = bitmap.box.height();
  if (next_x_ + width >= kSide) {
    next_x_ = 1;
    row_top_ += row_height_ + 1;
    row_height_ = 0;
  }
  if (row_top_ + height >= kSide) return false;
  x = next_x_;
  y = row_top_;
  for (int row = 0; row < height; ++row) {
    std::copy_n(&bitmap.pixels[row * width * channels_], width * channels_,
                &pixels_[((y + row) * kSide + x) * channels_]);
  }
  next_x_ += width + 1;
  row_height_ = std::max(row_height_, height);
  ++glyphs_;
  texture_.reset();
  return true;
}

const std::shared_ptr<const OverlayTexture>& GlyphPage::texture() {
  if (!texture_) {
    texture_ = std::make_shared<const OverlayTexture>(OverlayTexture{
        .size = {kSide, kSide},
        .coverage = !is_color(),
        .pixels = Bytes::own(pixels_),
        .state = {identity_, glyphs_, row_top_, std::min(row_top_ + row_height_, kSide)}});
  }
  return texture_;
}

}  // namespace reprise
