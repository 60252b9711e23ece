#include "scene/uv_density.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "scene/vertex_streams.h"

namespace reprise {
namespace {

// Nearly every mesh has a few slivers whose coordinates hardly change.
constexpr double kIgnoredArea = 0.01;
// A float's exponent and three more bits sort it into eighths of an octave.
constexpr unsigned kBinShift = 20;

template <class T>
T element(const std::byte* start, std::size_t index, std::size_t stride = sizeof(T)) {
  T value;
  std::memcpy(&value, start + index * stride, sizeof value);
  return value;
}

using Edge = std::array<double, 3>;

Edge edge(Vec3 from, Vec3 to) {
  return {double{to.x} - from.x, double{to.y} - from.y, double{to.z} - from.z};
}

double inner(const Edge& a, const Edge& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

UvDensity measure(const Job& job, const Primitive& primitive, std::size_t set) {
  const AttributeLayout layout(primitive);
  const std::byte* indices = primitive.indices.bytes().data();
  const std::byte* positions = primitive.positions.bytes().data();
  const std::byte* uvs = primitive.attributes.bytes().data() + layout.uv + set * sizeof(Vec2);
  std::array<double, 1U << (31 - kBinShift)> areas{};
  float least = std::numeric_limits<float>::max();
  for (std::size_t first = 0; first + 3 <= primitive.index_count; first += 3) {
    if (first % (3U << 16U) == 0) job.check_cancelled();
    std::array<Vec3, 3> at;
    std::array<Vec3, 3> uv;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::size_t index = primitive.wide_indices
                                    ? element<std::uint32_t>(indices, first + corner)
                                    : element<std::uint16_t>(indices, first + corner);
      at[corner] = element<Vec3>(positions, index);
      const auto [u, v] = element<Vec2>(uvs, index, layout.stride);
      uv[corner] = {u, v, 0};
    }
    const Edge a = edge(at[0], at[1]);
    const Edge b = edge(at[0], at[2]);
    const Edge s = edge(uv[0], uv[1]);
    const Edge t = edge(uv[0], uv[2]);
    const double squared_area = inner(a, a) * inner(b, b) - inner(a, b) * inner(a, b);
    if (!(squared_area > 0 && std::isfinite(squared_area))) continue;
    // The sum of the squared rates along any two perpendicular directions in the triangle. A GPU
    // chooses its level by the greater of two such rates, which is at least their mean.
    const double sum =
        (inner(s, s) * inner(b, b) - 2 * inner(s, t) * inner(a, b) + inner(t, t) * inner(a, a)) /
        squared_area;
    const float density = sum > 0 ? static_cast<float>(std::min(std::sqrt(sum / 2), 1e30)) : 0;
    least = std::min(least, density);
    areas[std::bit_cast<std::uint32_t>(density) >> kBinShift] += std::sqrt(squared_area);
  }
  const double total = std::accumulate(areas.begin(), areas.end(), 0.0);
  double passed = 0;
  for (std::uint32_t bin = 0; bin < areas.size(); ++bin) {
    passed += areas[bin];
    if (passed > kIgnoredArea * total) {
      return {std::max(std::bit_cast<float>(bin << kBinShift), least), least};
    }
  }
  return {};  // It has no area until it is deformed.
}

}  // namespace

void measure_uv_density(const Job& job, ModelData& model) {
  if (model.textures.empty()) return;
  for (Mesh& mesh : model.meshes) {
    for (Primitive& primitive : mesh.primitives) {
      if (primitive.topology != Topology::Triangles) continue;
      for (std::size_t set = 0; set < primitive.uv_sets; ++set) {
        primitive.uv_density[set] = measure(job, primitive, set);
      }
    }
  }
}

}  // namespace reprise
