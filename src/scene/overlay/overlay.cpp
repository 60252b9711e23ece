#include "reprise/overlay.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <new>
#include <utility>

#include "scene/overlay/glyph_atlas.h"
#include "scene/overlay/overlay_data.h"
#include "scene/overlay/typeface.h"
#include "scene/srgb.h"

namespace reprise {
namespace {

// Up to this size, glyphs are rasterised for the very pixels that they cover. Larger ones are
// scaled from a few sizes, so that text which grows does not fill the atlas.
constexpr float kLargestExactSize = 48;
constexpr int kLargestRasterSize = 256;
constexpr std::size_t kMaxPagesInUse = 256;  // 64 MiB.
constexpr char32_t kReplacementCharacter = 0xFFFD;

using Rgba = std::array<std::uint8_t, 4>;

Rgba premultiplied(const Color& color) {
  const auto unit = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
  const auto byte = [&](float value) {
    return static_cast<std::uint8_t>(std::lround(unit(value) * unit(color.a) * 255));
  };
  const auto encoded = [&](float linear) { return byte(linear_to_srgb(linear)); };
  return {encoded(color.r), encoded(color.g), encoded(color.b), byte(1)};
}

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  text.remove_prefix(1);
  const int length = std::countl_one(lead);
  if (length == 0) return lead;
  if (length == 1 || length > 4) return kReplacementCharacter;
  char32_t character = lead & (0x7F >> length);
  for (int i = 1; i < length; ++i) {
    if (text.empty() || (text.front() & 0xC0) != 0x80) return kReplacementCharacter;
    character = character << 6 | (text.front() & 0x3F);
    text.remove_prefix(1);
  }
  return character;
}

template <class Visit>
void for_each_line(std::string_view text, const Visit& visit) {
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find('\n');
    visit(text.substr(0, end));
  }
}

// Calls place(character, pen) for each glyph until it returns false, and returns the line's width.
// Both are in ems.
template <class Place>
float lay_out(const Typeface& typeface, std::string_view line, const Place& place) {
  float pen = 0;
  char32_t previous = 0;
  while (!line.empty()) {
    char32_t character = take_character(line);
    if (character == '\t') character = ' ';
    if (character < ' ' || character == 0xFEFF) continue;  // Such as '\r' and a byte-order mark.
    if (previous != 0) pen += typeface.kerning(previous, character);
    if (!place(character, pen)) break;
    pen += typeface.advance(character);
    previous = character;
  }
  return pen;
}

float width_of(const Typeface& typeface, std::string_view line) {
  return lay_out(typeface, line, [](char32_t, float) { return true; });
}

// The part of a line's width that lies left of its anchor.
float lead_of(Overlay::Align align) {
  if (align == Overlay::Align::Left) return 0;
  return align == Overlay::Align::Center ? 0.5F : 1;
}

int raster_size(float size) {
  if (size <= kLargestExactSize) return std::max(1L, std::lround(size));
  int raster = 64;
  while (raster < size && raster < kLargestRasterSize) raster += raster < 128 ? 32 : 64;
  return raster;
}

bool is_in_view(const OverlayQuad& quad, Size view) {
  const Overlay::Rect& area = quad.area;
  float reach_x = std::abs(area.width) / 2;
  float reach_y = std::abs(area.height) / 2;
  if (quad.rotation != 0) reach_x = reach_y = reach_x + reach_y;
  const float x = area.x + area.width / 2;
  const float y = area.y + area.height / 2;
  return x + reach_x > 0 && x - reach_x < view.width && y + reach_y > 0 &&
         y - reach_y < view.height;
}

}  // namespace

struct Overlay::State {
  struct Look {
    std::shared_ptr<const OverlayTexture> sprite;
    std::shared_ptr<GlyphPage> page;
    bool is_part = false;
    bool nearest = false;

    bool operator==(const Look&) const = default;
  };

  struct Batch {
    Look look;
    std::size_t first_quad = 0;

    bool operator==(const Batch&) const = default;
  };

  struct Contents {
    std::vector<OverlayQuad> quads;
    std::vector<Batch> batches;

    bool operator==(const Contents&) const = default;
  };

  enum class Limit { None, Items, Pages };

  Contents contents;
  Contents captured;
  std::vector<const GlyphPage*> pages;  // Of the contents.
  Limit passed = Limit::None;
  GlyphAtlas atlas;
  std::shared_ptr<const Typeface> builtin;

  // Only text refers to the built-in font, so a program that draws none does not link it.
  std::shared_ptr<const Typeface> typeface_or_builtin(const std::shared_ptr<const Typeface>& own) {
    if (!own && !builtin) builtin = make_builtin_typeface();
    return own ? own : builtin;
  }

  bool refuse(Limit limit) {
    passed = limit;
    return false;
  }

  bool add_quad(const Look& look, const OverlayQuad& quad) {
    const auto sum = [](const Rect& rect) { return rect.x + rect.y + rect.width + rect.height; };
    if (quad.color[3] == 0 || !std::isfinite(sum(quad.area) + sum(quad.source) + quad.rotation)) {
      return true;
    }
    if (std::ssize(contents.quads) == kMaxItems) return refuse(Limit::Items);
    if (contents.batches.empty() || contents.batches.back().look != look) {
      if (look.page && std::ranges::find(pages, look.page.get()) == pages.end()) {
        if (pages.size() == kMaxPagesInUse) return refuse(Limit::Pages);
        pages.push_back(look.page.get());
      }
      contents.batches.push_back({look, contents.quads.size()});
    }
    contents.quads.push_back(quad);
    return true;
  }

  bool add_glyph(const std::shared_ptr<const Typeface>& typeface, char32_t character, float pen,
                 float baseline, float size, Rgba color) {
    const int raster = raster_size(size);
    int shift = 0;
    if (size <= kLargestExactSize) {
      const float nearest = pen + 0.5F / GlyphAtlas::kShifts;
      pen = std::floor(nearest);
      while (shift + 1 < GlyphAtlas::kShifts &&
             (nearest - pen) * GlyphAtlas::kShifts >= shift + 1) {
        ++shift;
      }
    }
    const GlyphAtlas::Glyph& glyph = atlas.find(typeface, character, raster, shift);
    if (!glyph.page) return true;
    const float scale = size <= kLargestExactSize ? 1 : size / raster;
    // Half of the clear border too, so that a scaled glyph's edge is not cut off.
    const float width = glyph.size.width + 1;
    const float height = glyph.size.height + 1;
    return add_quad({.page = glyph.page},
                    {.area = {pen + (glyph.left - 0.5F) * scale,
                              baseline + (glyph.top - 0.5F) * scale, width * scale, height * scale},
                     .source = {glyph.x - 0.5F, glyph.y - 0.5F, width, height},
                     .color = color});
  }
};

Result<Font> Font::load(Bytes file) try {
  auto typeface = load_truetype(std::move(file));
  if (!typeface) return typeface.error();
  Font font;
  font.typeface_ = std::move(*typeface);
  return font;
} catch (const std::bad_alloc&) {
  return Error{ErrorCode::Full, "there is not enough memory to load the font"};
}

Overlay::Overlay() : state_(std::make_unique<State>()) {}
Overlay::~Overlay() = default;

void Overlay::clear() {
  state_->contents.quads.clear();
  state_->contents.batches.clear();
  state_->pages.clear();
  state_->passed = State::Limit::None;
}

bool Overlay::quad(const Rect& area, const Color& color) {
  return state_->add_quad({}, {.area = area, .color = premultiplied(color)});
}

bool Overlay::image(const Sprite& sprite, const Rect& area) { return image(sprite, area, {}); }

bool Overlay::image(const Sprite& sprite, const Rect& area, const ImageStyle& style) {
  if (!sprite.texture_) return true;
  const auto [width, height] = sprite.size();
  const Rect whole{0, 0, static_cast<float>(width), static_cast<float>(height)};
  const Rect source = style.source.width != 0 && style.source.height != 0 ? style.source : whole;
  return state_->add_quad({.sprite = sprite.texture_,
                           .is_part = source != whole,
                           .nearest = style.filter == Filter::Nearest},
                          {area, source, premultiplied(style.tint), style.rotation});
}

bool Overlay::text(std::string_view text, float x, float y, const TextStyle& style) {
  State& state = *state_;
  const auto& typeface = state.typeface_or_builtin(style.font.typeface_);
  const Rgba color = premultiplied(style.color);
  if (!(style.size > 0) || !typeface || color[3] == 0) return true;
  const std::size_t quads_before = state.contents.quads.size();
  const std::size_t batches_before = state.contents.batches.size();
  const std::size_t pages_before = state.pages.size();
  const float lead = lead_of(style.align);
  float baseline = y + typeface->ascent() * style.size;
  bool fits = true;
  for_each_line(text, [&](std::string_view line) {
    if (!fits) return;
    const float left = lead == 0 ? x : x - lead * width_of(*typeface, line) * style.size;
    lay_out(*typeface, line, [&](char32_t character, float pen) {
      return fits = state.add_glyph(typeface, character, left + pen * style.size,
                                    std::round(baseline), style.size, color);
    });
    baseline += typeface->line_height() * style.size;
  });
  if (fits) return true;
  state.contents.quads.resize(quads_before);
  state.contents.batches.resize(batches_before);
  state.pages.resize(pages_before);
  return false;
}

Result<> Overlay::status() const {
  if (state_->passed == State::Limit::None) return {};
  const std::string limit =
      state_->passed == State::Limit::Items
          ? fmt::format("{} quads, images and characters; add only what is in view", kMaxItems)
          : "64 MiB of different glyphs; use fewer sizes, or smaller ones";
  return Error{ErrorCode::TooLarge, "an overlay holds at most " + limit};
}

Overlay::Rect Overlay::measure(std::string_view text, const TextStyle& style) const {
  const auto& chosen = state_->typeface_or_builtin(style.font.typeface_);
  if (!(style.size > 0) || !chosen) return {};
  const Typeface& typeface = *chosen;
  Rect area;
  for_each_line(text, [&](std::string_view line) {
    area.width = std::max(area.width, width_of(typeface, line) * style.size);
    area.height += typeface.line_height() * style.size;
  });
  area.x = -lead_of(style.align) * area.width;
  return area;
}

void OverlayAccess::capture(Overlay& overlay, Size view, OverlayData& data) {
  Overlay::State& state = *overlay.state_;
  state.captured = state.contents;
  data.clear();
  const auto& [quads, batches] = state.contents;
  for (std::size_t index = 0; index < batches.size(); ++index) {
    const std::size_t end =
        index + 1 < batches.size() ? batches[index + 1].first_quad : quads.size();
    std::uint32_t count = 0;
    for (std::size_t quad = batches[index].first_quad; quad < end; ++quad) {
      if (!is_in_view(quads[quad], view)) continue;
      data.quads.push_back(quads[quad]);
      ++count;
    }
    if (count == 0) continue;
    const auto& look = batches[index].look;
    data.batches.push_back(
        {look.page ? look.page->texture() : look.sprite, look.is_part, look.nearest, count});
  }
}

bool OverlayAccess::changed(const Overlay& overlay) {
  return overlay.state_->contents != overlay.state_->captured;
}

}  // namespace reprise
