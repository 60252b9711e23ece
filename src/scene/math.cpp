#include "reprise/math.h"

#include "scene/affine.h"
#include "scene/glm_bridge.h"
#include "scene/srgb.h"

namespace reprise {
namespace {

Vec3 any_perpendicular(Vec3 unit) {
  return normalize(cross(std::abs(unit.y) < 0.9F ? Vec3{0, 1, 0} : Vec3{0, 0, -unit.y}, unit));
}

Quat from_axes(Vec3 x, Vec3 y, Vec3 z) {
  return from_glm(glm::normalize(glm::quat_cast(glm::mat3(to_glm(x), to_glm(y), to_glm(z)))));
}

}  // namespace

Quat operator*(Quat a, Quat b) { return from_glm(to_glm(a) * to_glm(b)); }

Vec3 operator*(Quat rotation, Vec3 vector) { return from_glm(to_glm(rotation) * to_glm(vector)); }

Quat axis_angle(Vec3 axis, float radians) {
  const Vec3 unit = normalize(axis);
  return unit == Vec3{} ? Quat{} : from_glm(glm::angleAxis(radians, to_glm(unit)));
}

Quat facing(Vec3 direction, Vec3 up) {
  const Vec3 z = normalize(direction) * -1;
  if (z == Vec3{}) return {};
  Vec3 x = normalize(cross(up, z));
  if (x == Vec3{}) x = any_perpendicular(z);
  return from_axes(x, cross(z, x), z);
}

Quat slerp(Quat a, Quat b, LerpAmount t) {
  return normalize(from_glm(glm::slerp(to_glm(a), to_glm(b), t.value)));
}

Color srgb(std::uint32_t rgb, float alpha) {
  const auto channel = [rgb](unsigned shift) {
    return srgb_to_linear(static_cast<float>((rgb >> shift) & 0xFFU) / 255);
  };
  return {channel(16), channel(8), channel(0), alpha};
}

Bounds operator*(const Affine& a, const Bounds& bounds) {
  if (bounds.empty()) return bounds;
  const Vec3 center = a * bounds.center();
  const Vec3 half = (bounds.max - bounds.min) * 0.5F;
  const auto reach = [&](const std::array<float, 4>& row) {
    return std::abs(row[0]) * half.x + std::abs(row[1]) * half.y + std::abs(row[2]) * half.z;
  };
  const Vec3 extent = {reach(a.rows[0]), reach(a.rows[1]), reach(a.rows[2])};
  return {center - extent, center + extent};
}

Mat4 to_mat4(const Affine& affine) {
  Mat4 matrix;
  for (int i = 0; i < 12; ++i) matrix.values[i / 3 * 4 + i % 3] = affine.rows[i % 3][i / 3];
  return matrix;
}

Affine to_affine(const Mat4& matrix) {
  Affine affine;
  for (int i = 0; i < 12; ++i) affine.rows[i % 3][i / 3] = matrix.values[i / 3 * 4 + i % 3];
  return affine;
}

Transform decompose(const Affine& affine) {
  const float sign = determinant(affine) < 0 ? -1 : 1;
  const Vec3 x = affine.column(0);
  const Vec3 y = affine.column(1);
  const Vec3 z = affine.column(2);
  return {affine.column(3), facing(z * -1, y), {sign * length(x), length(y), length(z)}};
}

}  // namespace reprise
