#pragma once

#include <array>
#include <cmath>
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

// Many games have functions and operators of these names for these types. The ones below are
// templates only so that the game's own are chosen before them, with no ambiguity.
// clang-format off
template <class = void> constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
template <class = void> constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
template <class = void> constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
template <class = void> constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
template <class = void> constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
template <class = void> constexpr Vec2 operator*(float k, Vec2 a) { return a * k; }
template <class = void> constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
template <class = void> constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
template <class = void> constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
template <class = void> constexpr Vec2& operator*=(Vec2& a, float k) { return a = a * k; }
template <class = void> constexpr Vec2& operator/=(Vec2& a, float k) { return a = a / k; }

template <class = void> constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
template <class = void> constexpr Vec3 operator*(Vec3 a, Vec3 b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
template <class = void> constexpr Vec3 operator*(float k, Vec3 a) { return a * k; }
template <class = void> constexpr Vec3 operator/(Vec3 a, float k) {
  return {a.x / k, a.y / k, a.z / k};
}
template <class = void> constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
template <class = void> constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
template <class = void> constexpr Vec3& operator*=(Vec3& a, float k) { return a = a * k; }
template <class = void> constexpr Vec3& operator/=(Vec3& a, float k) { return a = a / k; }

template <class = void> constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
template <class = void> constexpr float dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <class = void> constexpr float dot(Quat a, Quat b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
template <class = void> constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <class = void> float length(Vec2 a) { return std::sqrt(dot(a, a)); }
template <class = void> float length(Vec3 a) { return std::sqrt(dot(a, a)); }

// What has no direction gives zero, or for a Quat no rotation, and never NaN.
template <class = void> Vec2 normalize(Vec2 a) {
  const float size = length(a);
  return size > 0 && std::isfinite(size) ? a * (1 / size) : Vec2{};
}
template <class = void> Vec3 normalize(Vec3 a) {
  const float size = length(a);
  return size > 0 && std::isfinite(size) ? a * (1 / size) : Vec3{};
}
template <class = void> Quat normalize(Quat a) {
  const float size = std::sqrt(dot(a, a));
  if (!(size > 0 && std::isfinite(size))) return {};
  return {a.x / size, a.y / size, a.z / size, a.w / size};
}
// The rotation that undoes `a`.
template <class = void> constexpr Quat inverse(Quat a) { return {-a.x, -a.y, -a.z, a.w}; }
// clang-format on

// Pass a number: 0 for the first value and 1 for the second. It is not clamped. As a type of its
// own it makes even a game's generic lerp, which may clamp, the better match.
struct LerpAmount {
  constexpr LerpAmount(float number) : value(number) {}
  float value;
};

constexpr Vec2 lerp(Vec2 a, Vec2 b, LerpAmount t) { return a * (1 - t.value) + b * t.value; }
constexpr Vec3 lerp(Vec3 a, Vec3 b, LerpAmount t) { return a * (1 - t.value) + b * t.value; }
constexpr Color lerp(Color a, Color b, LerpAmount t) {
  const float u = 1 - t.value;
  return {a.r * u + b.r * t.value, a.g * u + b.g * t.value, a.b * u + b.b * t.value,
          a.a * u + b.a * t.value};
}
// Turns at an even speed, the shorter way round.
REPRISE_API Quat slerp(Quat a, Quat b, LerpAmount t);

}  // namespace reprise
