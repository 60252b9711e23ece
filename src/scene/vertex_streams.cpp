#include "scene/vertex_streams.h"

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

namespace reprise {

AttributeLayout::AttributeLayout(const Primitive& primitive)
    : tangent(primitive.has_normals ? sizeof(Vertex::normal) : 0),
      uv(tangent + (primitive.has_tangents ? sizeof(Vertex::tangent) : 0)),
      color(uv + primitive.uv_sets * sizeof(Vec2)),
      stride(color + (primitive.has_colors ? sizeof(Vertex::color) : 0)) {}

void set_vertices(Primitive& primitive, std::span<const Vertex> vertices) {
  primitive.has_colors = std::ranges::any_of(
      vertices, [white = Vertex{}.color](const Vertex& vertex) { return vertex.color != white; });
  const AttributeLayout layout(primitive);
  std::vector<Vec3> positions(vertices.size());
  std::ranges::transform(vertices, positions.begin(), &Vertex::position);
  std::vector<std::byte> attributes(vertices.size() * layout.stride);
  for (std::size_t i = 0; i < vertices.size() && layout.stride > 0; ++i) {
    std::byte* element = &attributes[i * layout.stride];
    const Vertex& vertex = vertices[i];
    std::memcpy(element, vertex.normal.data(), layout.tangent);
    std::memcpy(element + layout.tangent, vertex.tangent.data(), layout.uv - layout.tangent);
    std::memcpy(element + layout.uv, vertex.uv.data(), layout.color - layout.uv);
    std::memcpy(element + layout.color, vertex.color.data(), layout.stride - layout.color);
  }
  primitive.positions = Bytes::own(std::move(positions));
  primitive.attributes = Bytes::own(std::move(attributes));
}

}  // namespace reprise
