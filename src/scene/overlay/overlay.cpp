#include "reprise/overlay.h"

#include <algorithm>
#include <bit>
#include <cmath>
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

// Calls place(character, pen) for each glyph, and returns the line's width. Both are in ems.
template <class Place>
float lay_out(const Typeface& typeface, std::string_view line, const Place& place) {
  float pen = 0;
  char32_t previous = 0;
  while (!line.empty()) {
    char32_t character = take_character(line);
    if (character == '\t') character = ' ';
    if (character < ' ' || character == 0xFEFF) continue;  // Such as '\r' and a byte-order mark.
    if (previous != 0) pen += typeface.kerning(previous, character);
    place(character, pen);
    pen += typeface.advance(character);
    previous = character;
  }
  return pen;
}

float width_of(const Typeface& typeface, std::string_view line) {
  return lay_out(typeface, line, [](char32_t, float) {});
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

}  // namespace

struct Overlay::State {
  struct Batch {
    std::shared_ptr<const OverlayTexture> sprite;
    std::shared_ptr<GlyphPage> page;
    std::uint32_t vertex_count = 0;

    bool operator==(const Batch&) const = default;
  };

  struct Contents {
    std::vector<OverlayVertex> vertices;
    std::vector<Batch> batches;

    bool operator==(const Contents&) const = default;
  };

  Contents contents;
  Contents captured;
  GlyphAtlas atlas;
  std::shared_ptr<const Typeface> builtin = make_builtin_typeface();

  void add_quad(const Batch& textures, const Rect& area, const Rect& uv, Rgba color,
                float rotation = 0) {
    if (color[3] == 0 || !std::isfinite(area.x + area.y + area.width + area.height + rotation)) {
      return;
    }
    auto& batches = contents.batches;
    if (batches.empty() || batches.back().sprite != textures.sprite ||
        batches.back().page != textures.page) {
      batches.push_back(textures);
    }
    batches.back().vertex_count += 6;
    const float sine = std::sin(rotation);
    const float cosine = std::cos(rotation);
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
      const float across = corner & 1;
      const float down = corner >> 1;
      const float x = (across - 0.5F) * area.width;
      const float y = (down - 0.5F) * area.height;
      contents.vertices.push_back({area.x + area.width / 2 + x * cosine - y * sine,
                                   area.y + area.height / 2 + x * sine + y * cosine,
                                   uv.x + across * uv.width, uv.y + down * uv.height, color});
    }
  }

  void add_glyph(const std::shared_ptr<const Typeface>& typeface, char32_t character, float pen,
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
    if (!glyph.page) return;
    const float scale = size <= kLargestExactSize ? 1 : size / raster;
    // Half of the clear border too, so that a scaled glyph's edge is not cut off.
    const float width = glyph.size.width + 1;
    const float height = glyph.size.height + 1;
    constexpr float kTexel = 1.0F / GlyphPage::kSide;
    add_quad(
        {.page = glyph.page},
        {pen + (glyph.left - 0.5F) * scale, baseline + (glyph.top - 0.5F) * scale, width * scale,
         height * scale},
        {(glyph.x - 0.5F) * kTexel, (glyph.y - 0.5F) * kTexel, width * kTexel, height * kTexel},
        color);
  }
};

Result<Font> Font::load(Bytes file) {
  auto typeface = load_truetype(std::move(file));
  if (!typeface) return typeface.error();
  Font font;
  font.typeface_ = std::move(*typeface);
  return font;
}

Overlay::Overlay() : state_(std::make_unique<State>()) {}
Overlay::~Overlay() = default;

void Overlay::clear() {
  state_->contents.vertices.clear();
  state_->contents.batches.clear();
}

void Overlay::quad(const Rect& area, const Color& color) {
  state_->add_quad({}, area, {}, premultiplied(color));
}

void Overlay::image(const Sprite& sprite, const Rect& area) { image(sprite, area, {}); }

void Overlay::image(const Sprite& sprite, const Rect& area, const ImageStyle& style) {
  if (!sprite.texture_) return;
  const auto [width, height] = sprite.size();
  const Rect& source = style.source;
  Rect uv{0, 0, 1, 1};
  if (source.width != 0 && source.height != 0) {
    uv = {source.x / width, source.y / height, source.width / width, source.height / height};
  }
  state_->add_quad({.sprite = sprite.texture_}, area, uv, premultiplied(style.tint),
                   style.rotation);
}

void Overlay::text(std::string_view text, float x, float y, const TextStyle& style) {
  if (!(style.size > 0)) return;
  const auto& typeface = style.font.typeface_ ? style.font.typeface_ : state_->builtin;
  const Rgba color = premultiplied(style.color);
  const float lead = lead_of(style.align);
  float baseline = y + typeface->ascent() * style.size;
  for_each_line(text, [&](std::string_view line) {
    const float left = lead == 0 ? x : x - lead * width_of(*typeface, line) * style.size;
    lay_out(*typeface, line, [&](char32_t character, float pen) {
      state_->add_glyph(typeface, character, left + pen * style.size, std::round(baseline),
                        style.size, color);
    });
    baseline += typeface->line_height() * style.size;
  });
}

Overlay::Rect Overlay::measure(std::string_view text, const TextStyle& style) const {
  if (!(style.size > 0)) return {};
  const Typeface& typeface = style.font.typeface_ ? *style.font.typeface_ : *state_->builtin;
  Rect area;
  for_each_line(text, [&](std::string_view line) {
    area.width = std::max(area.width, width_of(typeface, line) * style.size);
    area.height += typeface.line_height() * style.size;
  });
  area.x = -lead_of(style.align) * area.width;
  return area;
}

void OverlayAccess::capture(Overlay& overlay, OverlayData& data) {
  Overlay::State& state = *overlay.state_;
  state.captured = state.contents;
  data.vertices = state.contents.vertices;
  data.batches.clear();
  for (const auto& batch : state.contents.batches) {
    data.batches.push_back({batch.page ? batch.page->texture() : batch.sprite, batch.vertex_count});
  }
}

bool OverlayAccess::changed(const Overlay& overlay) {
  return overlay.state_->contents != overlay.state_->captured;
}

}  // namespace reprise
