#include "scene/normals.h"

#include "scene/packing.h"

namespace reprise {
namespace {

bool lacks_normal(const Vertex& vertex) {
  return vertex.normal[0] == 0 && vertex.normal[1] == 0 && vertex.normal[2] == 0;
}

}  // namespace

bool mend_normals(std::span<Vertex> vertices, std::span<const std::uint32_t> triangle_corners) {
  if (std::none_of(vertices.begin(), vertices.end(), lacks_normal)) return true;
  if (std::all_of(vertices.begin(), vertices.end(), lacks_normal)) return false;
  for (std::size_t first = 0; first < triangle_corners.size(); first += 3) {
    const std::span corners = triangle_corners.subspan(first, 3);
    const Vec3 origin = vertices[corners[0]].position;
    const Vec3 face =
        cross(vertices[corners[1]].position - origin, vertices[corners[2]].position - origin);
    for (const std::uint32_t corner : corners) {
      if (lacks_normal(vertices[corner])) vertices[corner].normal = pack_direction(face);
    }
  }
  // Points, lines and triangles with no area are left.
  for (Vertex& vertex : vertices) {
    if (lacks_normal(vertex)) vertex.normal = pack_direction({0, 1, 0});
  }
  return true;
}

}  // namespace reprise
