#include "scene/overlay/glyph_atlas.h"

#include <algorithm>
#include <utility>

namespace reprise {
namespace {

// Past either, the atlas starts afresh. Text that is still shown holds its own pages.
constexpr int kMaxPages = 16;  // Of each kind.
constexpr std::size_t kMaxGlyphs = 20'000;

static_assert(text::GlyphBitmap::kMaxSide + 2 * text::GlyphBitmap::kMaxOutline + 3 <
                  GlyphPage::kSide,
              "an empty page takes any glyph");

}  // namespace

const GlyphAtlas::Glyph& GlyphAtlas::find(const Key& key) {
  if (const auto known = glyphs_.find(key); known != glyphs_.end()) return known->second;
  if (std::ranges::max(page_counts_) > kMaxPages || glyphs_.size() > kMaxGlyphs) *this = {};

  text::GlyphBitmap bitmap = key.typeface->rasterize(
      key.glyph, static_cast<float>(key.pixels_per_em), static_cast<float>(key.shift) / kShifts);
  if (key.outline != 0)
    bitmap = text::widen(bitmap, static_cast<float>(key.outline) / kOutlineSteps);
  Glyph glyph{
      .typeface = key.typeface->shared_from_this(), .box = bitmap.box, .scale = bitmap.scale};
  if (!bitmap.pixels.empty()) {
    const int kind = bitmap.color ? 1 : 0;
    std::shared_ptr<GlyphPage>& page = open_pages_[kind];
    while (!page || !page->add(bitmap, glyph.x, glyph.y)) {
      page = std::make_shared<GlyphPage>(bitmap.color);
      ++page_counts_[kind];
    }
    glyph.page = page;
  }
  return glyphs_.emplace(key, std::move(glyph)).first->second;
}

}  // namespace reprise
