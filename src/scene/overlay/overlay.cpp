#include "reprise/overlay.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/overlay/overlay_state.h"
#include "scene/srgb.h"

namespace reprise {
namespace {

constexpr std::size_t kMaxPageBytes = 64U << 20U;

Overlay::Rect intersection(const Overlay::Rect& a, const Overlay::Rect& b) {
  const float x = std::max(a.x, b.x);
  const float y = std::max(a.y, b.y);
  return {x, y, std::max(std::min(a.x + a.width, b.x + b.width) - x, 0.0F),
          std::max(std::min(a.y + a.height, b.y + b.height) - y, 0.0F)};
}

bool shows_in(const OverlayQuad& quad, const Overlay::Rect& view) {
  const Overlay::Rect& area = quad.area;
  float reach_x = std::abs(area.width) / 2;
  float reach_y = std::abs(area.height) / 2;
  if (quad.rotation != 0) reach_x = reach_y = reach_x + reach_y;
  const float x = area.x + area.width / 2 - view.x;
  const float y = area.y + area.height / 2 - view.y;
  return x + reach_x > 0 && x - reach_x < view.width && y + reach_y > 0 &&
         y - reach_y < view.height;
}

bool shows_in(const OverlayTriangle& triangle, const Overlay::Rect& view) {
  const auto& [a, b, c] = triangle;
  return std::max({a.x, b.x, c.x}) > view.x && std::min({a.x, b.x, c.x}) < view.x + view.width &&
         std::max({a.y, b.y, c.y}) > view.y && std::min({a.y, b.y, c.y}) < view.y + view.height;
}

// Takes a batch's items off the front of `rest`, and returns how many of them it copied.
template <class Item>
std::uint32_t copy_shown(std::span<const Item>& rest, std::size_t count, const Overlay::Rect& view,
                         std::vector<Item>& into) {
  const std::size_t before = into.size();
  for (const Item& item : rest.first(count)) {
    if (view.width > 0 && view.height > 0 && shows_in(item, view)) into.push_back(item);
  }
  rest = rest.subspan(count);
  return static_cast<std::uint32_t>(into.size() - before);
}

Overlay::Rect whole_of(const Sprite& sprite) {
  return {0, 0, static_cast<float>(sprite.size().width), static_cast<float>(sprite.size().height)};
}

Overlay::Rect source_in(const Sprite& sprite, const Overlay::Rect& source) {
  return source.width != 0 && source.height != 0 ? source : whole_of(sprite);
}

// The four lines that cut a length in three. Borders that do not fit shrink alike.
std::array<float, 4> slice(float start, float length, float first, float last) {
  first = std::max(first, 0.0F);
  last = std::max(last, 0.0F);
  const float fit =
      std::copysign(std::min(std::abs(length) / (first + last + 1e-20F), 1.0F), length);
  return {start, start + first * fit, start + length - last * fit, start + length};
}

}  // namespace

PremultipliedColor premultiplied(const Color& color) {
  const auto unit = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
  const auto byte = [&](float value) {
    return static_cast<std::uint8_t>(std::lround(unit(value) * unit(color.a) * 255));
  };
  const auto encoded = [&](float linear) { return byte(linear_to_srgb(linear)); };
  return {encoded(color.r), encoded(color.g), encoded(color.b), byte(1)};
}

bool Overlay::State::refuse(Refusal why) {
  refusal = why;
  return false;
}

bool Overlay::State::has_room(std::size_t items) {
  return items <= kMaxItems - contents.quads.size() - contents.triangles.size() ||
         refuse(Refusal::Items);
}

bool Overlay::State::count_in_batch(const Look& look) {
  std::vector<Batch>& batches = contents.batches;
  const auto clip = clips.empty() ? std::nullopt : std::optional(clips.back());
  if (batches.empty() || batches.back().look != look || batches.back().clip != clip) {
    if (look.page && std::ranges::find(pages, look.page.get()) == pages.end()) {
      std::size_t bytes = look.page->bytes();
      for (const GlyphPage* page : pages) bytes += page->bytes();
      if (bytes > kMaxPageBytes) return refuse(Refusal::Pages);
      pages.push_back(look.page.get());
    }
    batches.push_back({look, clip});
  }
  ++batches.back().count;
  return true;
}

bool Overlay::State::add_quad(const Look& look, const OverlayQuad& quad) {
  const auto sum = [](const Rect& rect) { return rect.x + rect.y + rect.width + rect.height; };
  if (quad.color[3] == 0 || !std::isfinite(sum(quad.area) + sum(quad.source) + quad.rotation)) {
    return true;
  }
  if (!has_room(1)) return false;
  // Room comes first, so that a lack of memory leaves no batch counting a quad that is not there.
  auto& quads = contents.quads;
  if (quads.size() == quads.capacity()) quads.reserve(std::max<std::size_t>(2 * quads.size(), 16));
  if (!count_in_batch(look)) return false;
  quads.push_back(quad);
  return true;
}

template <class Index>
bool Overlay::State::add_triangles(std::span<const Vertex> vertices, std::span<const Index> indices,
                                   const Look& look) {
  const std::size_t count = indices.size() / 3;
  if (!has_room(count)) return false;
  const auto is_outside = [&](Index index) { return index >= vertices.size(); };
  if (indices.size() % 3 != 0 || std::ranges::any_of(indices, is_outside)) {
    return refuse(Refusal::Indices);
  }
  auto& all = contents.triangles;
  if (all.size() + count > all.capacity()) all.reserve(2 * all.size() + count);
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    OverlayTriangle triangle;
    float sum = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto& [x, y, u, v, color] = vertices[indices[first + corner]];
      triangle[corner] = {x, y, u, v, color};
      for (int c = 0; c < 3; ++c) triangle[corner].color[c] = (color[c] * color[3] + 127) / 255;
      sum += x + y + u + v;
    }
    if (std::isfinite(sum) && count_in_batch(look)) all.push_back(triangle);
  }
  return true;
}

Overlay::State::Mark Overlay::State::mark() const {
  const std::vector<Batch>& batches = contents.batches;
  return {contents.quads.size(), batches.size(), batches.empty() ? 0 : batches.back().count,
          pages.size()};
}

void Overlay::State::go_back(const Mark& to) {
  contents.quads.resize(to.quads);
  contents.batches.resize(to.batches);
  if (to.batches != 0) contents.batches.back().count = to.last_count;
  pages.resize(to.pages);
}

Overlay::Overlay() : state_(std::make_unique<State>()) {}
Overlay::~Overlay() = default;

void Overlay::clear() {
  state_->go_back({});
  state_->contents.triangles.clear();
  state_->clips.clear();
  state_->refusal = State::Refusal::None;
}

bool Overlay::quad(const Rect& area, const Color& color) {
  return state_->add_quad({}, {.area = area, .color = premultiplied(color)});
}

bool Overlay::image(const Sprite& sprite, const Rect& area) { return image(sprite, area, {}); }

bool Overlay::image(const Sprite& sprite, const Rect& area, const ImageStyle& style) {
  if (!sprite.texture_) return true;
  const Rect source = source_in(sprite, style.source);
  return state_->add_quad({.sprite = sprite.texture_,
                           .is_part = source != whole_of(sprite),
                           .nearest = style.filter == Filter::Nearest},
                          {area, source, premultiplied(style.tint), style.rotation});
}

bool Overlay::nine_slice(const Sprite& sprite, const Rect& area, const NineSliceStyle& style) {
  if (!state_->has_room(9)) return false;
  const Rect source = source_in(sprite, style.source);
  const auto us = slice(source.x, source.width, style.left, style.right);
  const auto vs = slice(source.y, source.height, style.top, style.bottom);
  auto xs = slice(area.x, area.width, style.left * style.scale, style.right * style.scale);
  auto ys = slice(area.y, area.height, style.top * style.scale, style.bottom * style.scale);
  // On whole pixels, the parts leave no seam.
  for (float& x : xs) x = std::round(x);
  for (float& y : ys) y = std::round(y);
  for (int part = 0; part < 9; ++part) {
    const auto cell = [i = part % 3, j = part / 3](const auto& across, const auto& down) {
      return Rect{across[i], down[j], across[i + 1] - across[i], down[j + 1] - down[j]};
    };
    const Rect to = cell(xs, ys);
    if (to.width == 0 || to.height == 0 || !sprite.texture_) continue;
    state_->add_quad(
        {.sprite = sprite.texture_, .is_part = true, .nearest = style.filter == Filter::Nearest},
        {to, cell(us, vs), premultiplied(style.tint)});
  }
  return true;
}

bool Overlay::triangles(std::span<const Vertex> vertices, std::span<const std::uint16_t> indices,
                        const Sprite& sprite, Filter filter) {
  return state_->add_triangles(
      vertices, indices,
      {.sprite = sprite.texture_, .nearest = filter == Filter::Nearest, .has_triangles = true});
}

bool Overlay::triangles(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices,
                        const Sprite& sprite, Filter filter) {
  return state_->add_triangles(
      vertices, indices,
      {.sprite = sprite.texture_, .nearest = filter == Filter::Nearest, .has_triangles = true});
}

void Overlay::push_clip(const Rect& area) {
  // Floats are whole numbers up to here, and what is not a number shows nothing.
  const auto edge = [](float value) {
    return std::round(value > -4e6F ? std::min(value, 4e6F) : -4e6F);
  };
  const Rect rounded{edge(area.x), edge(area.y), edge(area.x + area.width) - edge(area.x),
                     edge(area.y + area.height) - edge(area.y)};
  std::vector<Rect>& clips = state_->clips;
  clips.push_back(intersection(rounded, clips.empty() ? rounded : clips.back()));
}

void Overlay::pop_clip() {
  if (!state_->clips.empty()) state_->clips.pop_back();
}

Result<> Overlay::status() const {
  const auto holds = [](const std::string& limit) {
    return Error{ErrorCode::TooLarge, "an overlay holds at most " + limit};
  };
  switch (state_->refusal) {
    case State::Refusal::None:
      break;
    case State::Refusal::Items:
      return holds(fmt::format(
          "{} quads, images, triangles and characters; add only what is in view", kMaxItems));
    case State::Refusal::Pages:
      return holds("64 MiB of different glyphs; use fewer sizes, or smaller ones");
    case State::Refusal::TextBytes:
      return holds(fmt::format("{} characters, and takes 1 MiB of text in a call", kMaxItems));
    case State::Refusal::Indices:
      return Error{
          ErrorCode::InvalidArgument,
          "an overlay's triangles need three indices each, all below the count of vertices"};
  }
  return {};
}

void OverlayAccess::capture(Overlay& overlay, Size view, OverlayData& data) {
  Overlay::State& state = *overlay.state_;
  // An assignment would allocate again for each longer text.
  const auto keep = [](auto& copy, const auto& items) {
    copy.reserve(items.capacity());
    copy = items;
  };
  keep(state.captured.quads, state.contents.quads);
  keep(state.captured.triangles, state.contents.triangles);
  keep(state.captured.batches, state.contents.batches);
  data.clear();
  const Overlay::Rect whole{0, 0, static_cast<float>(view.width), static_cast<float>(view.height)};
  std::span<const OverlayQuad> quads = state.contents.quads;
  std::span<const OverlayTriangle> triangles = state.contents.triangles;
  for (const auto& [look, clip, all] : state.contents.batches) {
    const Overlay::Rect shown = intersection(whole, clip.value_or(whole));
    const std::uint32_t count = look.has_triangles
                                    ? copy_shown(triangles, all, shown, data.triangles)
                                    : copy_shown(quads, all, shown, data.quads);
    if (count == 0) continue;
    data.batches.push_back({look.page ? look.page->texture() : look.sprite, look.is_part,
                            look.nearest, look.has_triangles, count,
                            shown == whole ? std::nullopt : std::optional(shown)});
  }
}

bool OverlayAccess::changed(const Overlay& overlay) {
  return overlay.state_->contents != overlay.state_->captured;
}

}  // namespace reprise
