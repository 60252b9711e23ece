#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "scene/model_data.h"

// Into and out of the forms that model data has.

namespace reprise {

// Clamps, and takes NaN as 0.
inline std::uint16_t to_unorm16(float value) {
  return value > 0 ? static_cast<std::uint16_t>(std::lrint(std::min(value, 1.0F) * 65535)) : 0;
}

inline std::array<std::uint16_t, 4> pack_color(Color color) {
  return {to_unorm16(color.r), to_unorm16(color.g), to_unorm16(color.b), to_unorm16(color.a)};
}

inline std::array<std::int16_t, 4> pack_direction(Vec3 direction, float sign = 1) {
  const Vec3 scaled = normalize(direction) * 32767;
  const auto round = [](float value) {
    return static_cast<std::int16_t>(std::clamp(std::lrint(value), -32767L, 32767L));
  };
  return {round(scaled.x), round(scaled.y), round(scaled.z), round(sign < 0 ? -32767 : 32767)};
}

inline bool is_finite(Vec3 v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

// For bytes that were made from an array of T.
template <class T>
std::span<const T> view_as(const Bytes& bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

// Set vertex_count first. OpenGL ES restarts a primitive at 0xFFFF, so 16 bits stop short of it.
inline void set_indices(Primitive& primitive, std::vector<std::uint32_t> indices) {
  primitive.index_count = indices.size();
  primitive.wide_indices = primitive.vertex_count > 0xFFFF;
  primitive.indices = Bytes::own(std::move(indices));
  if (primitive.wide_indices) return;
  const auto wide = view_as<std::uint32_t>(primitive.indices.bytes());
  primitive.indices = Bytes::own(std::vector<std::uint16_t>(wide.begin(), wide.end()));
}

// For a blob that is in memory.
template <class T>
std::span<const T> view_as(const Blob& blob) {
  return view_as<T>(blob.bytes());
}

inline std::uint32_t index_at(const Primitive& primitive, std::size_t position) {
  return primitive.wide_indices ? view_as<std::uint32_t>(primitive.indices)[position]
                                : view_as<std::uint16_t>(primitive.indices)[position];
}

}  // namespace reprise
