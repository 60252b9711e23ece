#include "scene/overlay/overlay_data.h"

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

// Lets the shader sample only texels that lie wholly inside the quad's part of the texture.
void confine(const OverlayQuad& quad, const OverlayBatch& batch, OverlayVertex& vertex) {
  const auto texels = [](float start, float length, int side) {
    const auto most = static_cast<float>(side);
    const float first = std::clamp(std::floor(std::min(start, start + length)), 0.0F, most - 1);
    const float end = std::clamp(std::ceil(std::max(start, start + length)), first + 1, most);
    return std::array{static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(end)};
  };
  const auto across = texels(quad.source.x, quad.source.width, batch.texture->size.width);
  const auto down = texels(quad.source.y, quad.source.height, batch.texture->size.height);
  vertex.cell = {across[0], down[0], across[1], down[1]};

  const auto holds_a_texel = [](std::array<std::uint16_t, 2> range, int level) {
    return (range[0] + (1 << level) - 1) >> level < range[1] >> level;
  };
  int last = 0;
  while (!batch.nearest && holds_a_texel(across, last + 1) && holds_a_texel(down, last + 1)) ++last;
  const float shrink = std::max(std::abs(quad.source.width / quad.area.width),
                                std::abs(quad.source.height / quad.area.height));
  vertex.level = shrink > 1 ? std::min(std::log2(shrink), static_cast<float>(last)) : 0;
}

// Each of a clip's four sides can add a corner to a triangle. The rest is room for rounding.
struct Polygon {
  std::array<OverlayCorner, 16> corners;
  std::size_t count = 0;

  void add(const OverlayCorner& corner) {
    if (count < corners.size()) corners[count++] = corner;
  }
};

// Keeps what lies on one side of a line. An edge is always cut from its inner end, so that the two
// triangles that share it get the very same point.
Polygon cut(const Polygon& polygon, float OverlayCorner::* axis, float line, float side) {
  Polygon kept;
  for (std::size_t index = 0; index < polygon.count; ++index) {
    const OverlayCorner& from = polygon.corners[index];
    const OverlayCorner& to = polygon.corners[(index + 1) % polygon.count];
    const bool is_inside = (from.*axis - line) * side >= 0;
    if (is_inside) kept.add(from);
    if (is_inside == ((to.*axis - line) * side >= 0)) continue;
    const OverlayCorner& in = is_inside ? from : to;
    const OverlayCorner& out = is_inside ? to : from;
    const float part = (line - in.*axis) / (out.*axis - in.*axis);
    const auto mix = [&](float a, float b) { return a + (b - a) * part; };
    OverlayCorner corner{mix(in.x, out.x), mix(in.y, out.y), mix(in.u, out.u), mix(in.v, out.v)};
    for (int c = 0; c < 4; ++c) corner.color[c] = std::lround(mix(in.color[c], out.color[c]));
    corner.*axis = line;
    kept.add(corner);
  }
  return kept;
}

bool is_inside(const OverlayTriangle& triangle, const Overlay::Rect& clip) {
  return std::ranges::all_of(triangle, [&](const OverlayCorner& corner) {
    return corner.x >= clip.x && corner.x <= clip.x + clip.width && corner.y >= clip.y &&
           corner.y <= clip.y + clip.height;
  });
}

}  // namespace

void OverlayMesher::start(const OverlayData& data, Size view) {
  quads_ = data.quads;
  triangles_ = data.triangles;
  view_ = view;
}

std::span<const OverlayVertex> OverlayMesher::next(const OverlayBatch& batch) {
  vertices_.clear();
  if (batch.has_triangles) {
    for (const auto& triangle : triangles_.first(batch.count)) add_triangle(triangle, {}, batch);
    triangles_ = triangles_.subspan(batch.count);
  } else {
    for (const OverlayQuad& quad : quads_.first(batch.count)) add_quad(quad, batch);
    quads_ = quads_.subspan(batch.count);
  }
  return vertices_;
}

void OverlayMesher::add_quad(const OverlayQuad& quad, const OverlayBatch& batch) {
  OverlayVertex vertex;
  if (batch.is_part) confine(quad, batch, vertex);
  const Size texture = batch.texture ? batch.texture->size : Size{1, 1};
  const Overlay::Rect& area = quad.area;
  const float sine = std::sin(quad.rotation);
  const float cosine = std::cos(quad.rotation);
  const auto corner = [&](float across, float down) {
    const float x = (across - 0.5F) * area.width;
    const float y = (down - 0.5F) * area.height;
    return OverlayCorner{area.x + area.width / 2 + x * cosine - y * sine,
                         area.y + area.height / 2 + x * sine + y * cosine,
                         (quad.source.x + across * quad.source.width) / texture.width,
                         (quad.source.y + down * quad.source.height) / texture.height, quad.color};
  };
  const OverlayCorner top_right = corner(1, 0);
  const OverlayCorner bottom_left = corner(0, 1);
  add_triangle({corner(0, 0), top_right, bottom_left}, vertex, batch);
  add_triangle({bottom_left, top_right, corner(1, 1)}, vertex, batch);
}

// Cutting here costs no shader any time, and needs no scissor that turns with the screen.
void OverlayMesher::add_triangle(const OverlayTriangle& triangle, OverlayVertex vertex,
                                 const OverlayBatch& batch) {
  const auto add = [&](const OverlayTriangle& corners) {
    for (const OverlayCorner& corner : corners) {
      vertex.x = 2 * corner.x / view_.width - 1;
      vertex.y = 1 - 2 * corner.y / view_.height;
      vertex.u = corner.u;
      vertex.v = corner.v;
      vertex.color = corner.color;
      vertices_.push_back(vertex);
    }
  };
  if (!batch.clip || is_inside(triangle, *batch.clip)) return add(triangle);
  const Overlay::Rect& clip = *batch.clip;
  Polygon polygon{{triangle[0], triangle[1], triangle[2]}, 3};
  polygon = cut(polygon, &OverlayCorner::x, clip.x, 1);
  polygon = cut(polygon, &OverlayCorner::x, clip.x + clip.width, -1);
  polygon = cut(polygon, &OverlayCorner::y, clip.y, 1);
  polygon = cut(polygon, &OverlayCorner::y, clip.y + clip.height, -1);
  for (std::size_t last = 2; last < polygon.count; ++last) {
    add({polygon.corners[0], polygon.corners[last - 1], polygon.corners[last]});
  }
}

}  // namespace reprise
