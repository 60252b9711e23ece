#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "scene/model_data.h"

namespace reprise {

// A vertex while its primitive is being made.
struct Vertex {
  Vec3 position;
  std::array<std::int16_t, 4> normal{};   // Normalised.
  std::array<std::int16_t, 4> tangent{};  // Normalised; w is the bitangent's sign.
  std::array<Vec2, 2> uv;
  std::array<std::uint16_t, 4> color = {65535, 65535, 65535, 65535};  // Normalised, linear.
};

// Where each part lies in an element of Primitive::attributes, in the form that Vertex has. A part
// that the primitive lacks takes no room.
struct AttributeLayout {
  AttributeLayout() = default;
  explicit AttributeLayout(const Primitive& primitive);

  auto operator<=>(const AttributeLayout&) const = default;

  static constexpr std::uint8_t normal = 0;
  std::uint8_t tangent = 0;
  std::uint8_t uv = 0;
  std::uint8_t color = 0;
  std::uint8_t stride = 0;
};

// Set has_normals, has_tangents and uv_sets first. Colours are kept unless all are white.
void set_vertices(Primitive& primitive, std::span<const Vertex> vertices);

}  // namespace reprise
