#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "reprise/math.h"

namespace reprise {

// The top three rows of a 4x4 matrix: a shader takes each as a vec4 and dots it with the point.
struct Affine {
  std::array<std::array<float, 4>, 3> rows = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

  Vec3 column(int index) const { return {rows[0][index], rows[1][index], rows[2][index]}; }
  bool operator==(const Affine&) const = default;
};

inline Affine to_affine(const Transform& transform) {
  const auto [x, y, z, w] = transform.rotation;
  const Vec3 s = transform.scale;
  const Vec3 p = transform.position;
  return {{{
      {(1 - 2 * (y * y + z * z)) * s.x, 2 * (x * y - z * w) * s.y, 2 * (x * z + y * w) * s.z, p.x},
      {2 * (x * y + z * w) * s.x, (1 - 2 * (x * x + z * z)) * s.y, 2 * (y * z - x * w) * s.z, p.y},
      {2 * (x * z - y * w) * s.x, 2 * (y * z + x * w) * s.y, (1 - 2 * (x * x + y * y)) * s.z, p.z},
  }}};
}

inline Affine operator*(const Affine& a, const Affine& b) {
  constexpr std::array<float, 4> kLastRow = {0, 0, 0, 1};
  Affine product;
  for (int row = 0; row < 3; ++row) {
    const auto [x, y, z, w] = a.rows[row];
    for (int i = 0; i < 4; ++i) {
      product.rows[row][i] =
          x * b.rows[0][i] + y * b.rows[1][i] + z * b.rows[2][i] + w * kLastRow[i];
    }
  }
  return product;
}

inline Vec3 operator*(const Affine& a, Vec3 point) {
  return a.column(0) * point.x + a.column(1) * point.y + a.column(2) * point.z + a.column(3);
}

// Negative for a mirror.
inline float determinant(const Affine& a) {
  return dot(cross(a.column(0), a.column(1)), a.column(2));
}

// The mean of its three.
inline float scale_of(const Affine& a) { return std::cbrt(std::abs(determinant(a))); }

inline void grow(Bounds& bounds, const Bounds& other) {
  bounds.min = {std::min(bounds.min.x, other.min.x), std::min(bounds.min.y, other.min.y),
                std::min(bounds.min.z, other.min.z)};
  bounds.max = {std::max(bounds.max.x, other.max.x), std::max(bounds.max.y, other.max.y),
                std::max(bounds.max.z, other.max.z)};
}

// Not inline, or the linker may give every frame the copy from a file that is compiled for size.
Bounds operator*(const Affine& a, const Bounds& bounds);
Mat4 to_mat4(const Affine& affine);
Affine to_affine(const Mat4& matrix);
// Drops any shear.
Transform decompose(const Affine& affine);

}  // namespace reprise
