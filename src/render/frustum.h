#pragma once

#include <array>
#include <cmath>
#include <glm/gtc/matrix_access.hpp>
#include <glm/mat4x4.hpp>

#include "reprise/math.h"

namespace reprise::render {

// What a camera sees.
class Frustum {
 public:
  explicit Frustum(const glm::mat4& view_projection) {
    for (int plane = 0; plane < 6; ++plane) {
      const float side = plane % 2 == 0 ? 1 : -1;
      const glm::vec4 equation =
          glm::row(view_projection, 3) + side * glm::row(view_projection, plane / 2);
      for (int term = 0; term < 4; ++term) terms_[term][plane] = equation[term];
    }
  }

  // False only if the box lies wholly outside one plane, or is not a number.
  bool may_see(const Bounds& box) const {
    const Vec3 center = box.center();
    const Vec3 half = box.max - center;
    const auto& [x, y, z, w] = terms_;
    int inside = 0;
    for (int i = 0; i < kLanes; ++i) {
      const float reach =
          std::abs(x[i]) * half.x + std::abs(y[i]) * half.y + std::abs(z[i]) * half.z;
      inside += x[i] * center.x + y[i] * center.y + z[i] * center.z + w[i] + reach >= 0 ? 1 : 0;
    }
    return inside == kLanes;
  }

 private:
  static constexpr int kLanes = 8;  // Two planes of zeros let compilers use vectors.
  std::array<std::array<float, kLanes>, 4> terms_{};
};

}  // namespace reprise::render
