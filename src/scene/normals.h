#pragma once

#include <cstdint>
#include <span>

#include "scene/vertex_streams.h"

namespace reprise {

// Exporters write normals of zero, which would draw black. Gives each of those the normal of a
// triangle that uses it. Returns false, and changes nothing, if no vertex has a normal.
bool mend_normals(std::span<Vertex> vertices, std::span<const std::uint32_t> triangle_corners);

}  // namespace reprise
