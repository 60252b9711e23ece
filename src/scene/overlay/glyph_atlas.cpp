#include "scene/overlay/glyph_atlas.h"

#include <algorithm>
#include <utility>

namespace reprise {
namespace {

// Past either, the atlas starts afresh. Text that is still shown holds its own pages.
constexpr int kMaxPages = 16;
constexpr std::size_t kMaxGlyphs = 20'000;

static_assert(Typeface::kMaxGlyphSide + 2 <= GlyphPage::kSide, "an empty page takes any glyph");

}  // namespace

bool GlyphPage::add(const GlyphBitmap& bitmap, int& x, int& y) {
  const auto [width, height] = bitmap.size;
  if (next_x_ + width >= kSide) {
    next_x_ = 1;
    row_top_ += row_height_ + 1;
    row_height_ = 0;
  }
  if (row_top_ + height >= kSide) return false;
  x = next_x_;
  y = row_top_;
  for (int row = 0; row < height; ++row) {
    std::copy_n(&bitmap.coverage[row * width], width, &pixels_[(y + row) * kSide + x]);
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
        .coverage = true,
        .pixels = Bytes::own(pixels_),
        .state = {identity_, glyphs_, row_top_, std::min(row_top_ + row_height_, kSide)}});
  }
  return texture_;
}

const GlyphAtlas::Glyph& GlyphAtlas::find(const std::shared_ptr<const Typeface>& typeface,
                                          char32_t character, int pixels_per_em, int shift) {
  const std::tuple key{typeface, character, pixels_per_em, shift};
  if (const auto known = glyphs_.find(key); known != glyphs_.end()) return known->second;
  if (page_count_ > kMaxPages || glyphs_.size() > kMaxGlyphs) *this = {};

  const GlyphBitmap bitmap =
      typeface->rasterize(character, pixels_per_em, static_cast<float>(shift) / kShifts);
  Glyph glyph{.left = bitmap.left, .top = bitmap.top, .size = bitmap.size};
  if (!bitmap.coverage.empty()) {
    while (!open_page_ || !open_page_->add(bitmap, glyph.x, glyph.y)) {
      open_page_ = std::make_shared<GlyphPage>();
      ++page_count_;
    }
    glyph.page = open_page_;
  }
  return glyphs_.emplace(key, std::move(glyph)).first->second;
}

}  // namespace reprise
