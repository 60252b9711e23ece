#include <algorithm>
#include <cmath>
#include <new>
#include <utility>

#include "reprise/overlay.h"
#include "scene/overlay/glyph_atlas.h"
#include "scene/overlay/overlay_state.h"
#include "text/layout.h"

namespace reprise {
namespace {

// Up to this size, glyphs are rasterised for the very pixels that they cover. Larger ones are
// scaled from a few sizes, so that text which grows does not fill the atlas.
constexpr float kLargestExactSize = 48;
constexpr int kLargestRasterSize = 256;

int raster_size(float size) {
  if (size <= kLargestExactSize) return std::max(1L, std::lround(size));
  int raster = 64;
  while (raster < size && raster < kLargestRasterSize) raster += raster < 128 ? 32 : 64;
  return raster;
}

text::Direction direction_of(Overlay::Direction direction) {
  if (direction == Overlay::Direction::Auto) return text::Direction::Auto;
  return direction == Overlay::Direction::LeftToRight ? text::Direction::LeftToRight
                                                      : text::Direction::RightToLeft;
}

}  // namespace

struct FontChain {
  std::vector<std::shared_ptr<const text::Typeface>> typefaces;  // Null is the built-in one.
};

// An overlay's text in pixels. It holds the system's fonts and the glyphs, which go with the
// overlay.
class Typesetter {
 public:
  struct Placed {
    const std::shared_ptr<GlyphPage>& page;  // Null for a blank glyph.
    Overlay::Rect area;
    Overlay::Rect source;
  };

  static Typesetter& of(std::shared_ptr<Typesetter>& held) {
    if (!held) held = std::make_shared<Typesetter>();
    return *held;
  }

  // False if there is nothing to show. The style must outlive the calls below.
  bool set(std::string_view text, const Overlay::TextStyle& style, const FontChain* chain) {
    if (!(style.size > 0) || !std::isfinite(style.size) || text.size() > Overlay::kMaxTextBytes) {
      return false;
    }
    fonts_.clear();
    if (chain == nullptr) {
      add_font(nullptr);
    } else {
      for (const auto& typeface : chain->typefaces) add_font(typeface.get());
    }
    if (fonts_.empty()) return false;
    style_ = &style;
    layout_.set(text, {fonts_, style.wrap_width / style.size, direction_of(style.direction),
                       style.language});
    column_ = style.wrap_width;
    if (column_ > 0 && std::isfinite(column_)) return true;
    column_ = 0;
    for (const auto& line : layout_.lines()) column_ = std::max(column_, width_of(line));
    return true;
  }

  const text::Layout& layout() const { return layout_; }
  float ascent() const { return fonts_.front()->lines().ascent * style_->size; }
  float line_height() const { return fonts_.front()->lines().height * style_->size; }
  float top_of(const text::Layout::Line& line) const {
    return static_cast<float>(&line - layout_.lines().data()) * line_height() *
           style_->line_spacing;
  }
  float width_of(const text::Layout::Line& line) const { return line.width * style_->size; }
  float left_of(const text::Layout::Line& line) const {
    switch (style_->align) {
      case Overlay::Align::Left:
        break;
      case Overlay::Align::Center:
        return -width_of(line) / 2;
      case Overlay::Align::Right:
        return -width_of(line);
      case Overlay::Align::Start:
        return line.right_to_left ? column_ - width_of(line) : 0;
    }
    return 0;
  }

  // The glyph of a line that starts at `left`, widened by `outline` pixels. Valid until the next
  // call.
  Placed place(const text::Layout::Glyph& glyph, float left, float baseline, float outline) {
    const float size = style_->size;
    const bool is_exact = size <= kLargestExactSize;
    const int raster = raster_size(size);
    float scale = is_exact ? 1 : size / raster;
    float x = left + (glyph.pen + glyph.offset.x) * size;
    const float y = std::round(baseline) + std::round(glyph.offset.y * size);
    int shift = 0;
    if (is_exact) {
      const int shifts = glyph.typeface->is_color() ? 1 : GlyphAtlas::kShifts;
      const float nearest = x + 0.5F / shifts;
      x = std::floor(nearest);
      while (shift + 1 < shifts && (nearest - x) * shifts >= shift + 1) ++shift;
    }
    const auto steps = static_cast<int>(std::ceil(outline / scale * GlyphAtlas::kOutlineSteps));
    const GlyphAtlas::Glyph& found = atlas_.find({glyph.typeface, glyph.id, raster, shift, steps});
    scale *= found.scale;
    // Half of the clear border too, so that a scaled glyph's edge is not cut off.
    const float width = found.box.width() + 1;
    const float height = found.box.height() + 1;
    return {found.page,
            {x + (found.box.left - 0.5F) * scale, y + (found.box.top - 0.5F) * scale, width * scale,
             height * scale},
            {found.x - 0.5F, found.y - 0.5F, width, height}};
  }

 private:
  void add_font(const text::Typeface* typeface) {
    if (typeface == nullptr && !builtin_) builtin_ = text::make_builtin_typeface();
    if (typeface == nullptr) typeface = builtin_.get();
    if (typeface != nullptr) fonts_.push_back(typeface);
  }

  text::Layout layout_;
  GlyphAtlas atlas_;
  std::shared_ptr<const text::Typeface> builtin_;
  // Of the text at hand.
  std::vector<const text::Typeface*> fonts_;
  const Overlay::TextStyle* style_ = nullptr;
  float column_ = 0;
};

Result<Font> Font::load(Bytes file, int index) try {
  if (index < 0 || index > 0xFFFF) {
    return Error{ErrorCode::InvalidArgument, "the font's index must be from 0 to 65535"};
  }
  auto typeface =
      text::Typeface::load(std::move(file), {.index = static_cast<std::uint32_t>(index)});
  if (!typeface) return typeface.error();
  Font font;
  font.chain_ = std::make_shared<const FontChain>(FontChain{{std::move(*typeface)}});
  return font;
} catch (const std::bad_alloc&) {
  return Error{ErrorCode::Full, "there is not enough memory to load the font"};
}

Font Font::with_fallback(const Font& next) const {
  const FontChain builtin{{nullptr}};
  FontChain chain = chain_ ? *chain_ : builtin;
  for (const auto& typeface : (next.chain_ ? *next.chain_ : builtin).typefaces) {
    chain.typefaces.push_back(typeface);
  }
  Font font;
  font.chain_ = std::make_shared<const FontChain>(std::move(chain));
  return font;
}

bool Overlay::text(std::string_view text, float x, float y, const TextStyle& style) {
  State& state = *state_;
  if (text.size() > kMaxTextBytes) return state.refuse(State::Refusal::TextBytes);
  Typesetter& setter = Typesetter::of(state.typesetter);
  if (!setter.set(text, style, style.font.chain_.get())) return true;
  const auto add_glyphs = [&](const Color& color, float outline) {
    const PremultipliedColor ink = premultiplied(color);
    const PremultipliedColor fade{ink[3], ink[3], ink[3], ink[3]};  // For emoji.
    if (ink[3] == 0) return true;
    for (const auto& line : setter.layout().lines()) {
      const float left = x + setter.left_of(line);
      const float baseline = y + setter.top_of(line) + setter.ascent();
      for (const auto& glyph : setter.layout().glyphs(line)) {
        const auto [page, area, source] = setter.place(glyph, left, baseline, outline);
        if (!page) continue;
        if (!state.add_quad({.page = page}, {area, source, page->is_color() ? fade : ink})) {
          return false;
        }
      }
    }
    return true;
  };
  // All outlines lie under all letters, and fade with them.
  Color outline_color = style.outline_color;
  outline_color.a *= std::clamp(style.color.a, 0.0F, 1.0F);
  const float outline = style.outline > 0 ? std::min(style.outline, style.size / 4) : 0;
  const State::Mark before = state.mark();
  if ((outline == 0 || add_glyphs(outline_color, outline)) && add_glyphs(style.color, 0))
    return true;
  state.go_back(before);
  return false;
}

Overlay::Rect Overlay::measure(std::string_view text, const TextStyle& style) const {
  Typesetter& setter = Typesetter::of(state_->typesetter);
  if (!setter.set(text, style, style.font.chain_.get())) return {};
  const auto lines = setter.layout().lines();
  float left = setter.left_of(lines.front());
  float right = left;
  for (const auto& line : lines) {
    left = std::min(left, setter.left_of(line));
    right = std::max(right, setter.left_of(line) + setter.width_of(line));
  }
  return {left, 0, right - left, setter.top_of(lines.back()) + setter.line_height()};
}

Overlay::Rect Overlay::caret(std::string_view text, std::size_t offset,
                             const TextStyle& style) const {
  Typesetter& setter = Typesetter::of(state_->typesetter);
  if (!setter.set(text, style, style.font.chain_.get())) return {};
  const auto lines = setter.layout().lines();
  const auto& line =
      std::ranges::upper_bound(lines, offset, {}, &text::Layout::Line::first_byte)[-1];
  return {setter.left_of(line) + setter.layout().caret(line, offset) * style.size,
          setter.top_of(line), 0, setter.line_height()};
}

}  // namespace reprise
