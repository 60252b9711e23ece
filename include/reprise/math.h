#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "reprise/export.h"

// Plain values, laid out as GLM's are. Space is glTF's: right-handed, +Y up, metres and radians.

namespace reprise {

struct Vec2 {
  float x = 0, y = 0;

  bool operator==(const Vec2&) const = default;
};

struct Vec3 {
  float x = 0, y = 0, z = 0;

  bool operator==(const Vec3&) const = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, float factor) {
  return {a.x * factor, a.y * factor, a.z * factor};
}

// A rotation, of unit length.
struct Quat {
  float x = 0, y = 0, z = 0, w = 1;

  bool operator==(const Quat&) const = default;
};

// Turns by b, then by a.
REPRISE_API Quat operator*(Quat a, Quat b);
REPRISE_API Vec3 operator*(Quat rotation, Vec3 vector);
REPRISE_API Quat axis_angle(Vec3 axis, float radians);
// Turns -Z, along which cameras look and lights shine, to `direction`.
REPRISE_API Quat facing(Vec3 direction, Vec3 up = {0, 1, 0});

// Scales, then rotates, then moves.
struct Transform {
  Vec3 position;
  Quat rotation;
  Vec3 scale = {1, 1, 1};

  bool operator==(const Transform&) const = default;
};

// Column by column.
struct Mat4 {
  std::array<float, 16> values = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  bool operator==(const Mat4&) const = default;
};

// An axis-aligned box, empty at first.
struct Bounds {
  static constexpr float kFar = std::numeric_limits<float>::max();

  Vec3 min = {kFar, kFar, kFar};
  Vec3 max = {-kFar, -kFar, -kFar};

  constexpr bool empty() const { return !(min.x <= max.x); }
  constexpr Vec3 center() const { return (min + max) * 0.5F; }
  constexpr Vec3 size() const { return empty() ? Vec3{} : max - min; }
  bool operator==(const Bounds&) const = default;
};

struct Ray {
  Vec3 origin;
  Vec3 direction = {0, 0, -1};
};

// Linear light, with straight alpha.
struct Color {
  float r = 1, g = 1, b = 1, a = 1;

  bool operator==(const Color&) const = default;
};

// From 0xRRGGBB, as a colour picker gives it.
REPRISE_API Color srgb(std::uint32_t rgb, float alpha = 1);

}  // namespace reprise
