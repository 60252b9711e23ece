#pragma once

#include <array>
#include <cstdint>
#include <glm/mat4x4.hpp>

#include "scene/model_data.h"

// What the files in shaders/ expect, in C++. The blocks are laid out by std140.
namespace reprise::render {

using uint = std::uint32_t;
#include "render/shaders/constants.glsl"

static_assert(1U << kMorphRowShift == kMorphRowTexels);

enum UniformBlock { kFrameBlock, kMaterialBlock, kJointsBlock, kMorphsBlock };
enum Stream : std::uint8_t { kVertexStream, kInstanceStream, kSkinStream };
inline constexpr int kMorphTexture = kTextureSlots;  // After the material's.

struct LightBlock {
  glm::vec4 position;
  glm::vec4 color;
  glm::vec4 cone;
};

struct FrameBlock {
  glm::mat4 view_projection;
  glm::vec4 eye;
  float environment_intensity;
  float exposure;
  std::int32_t light_count;
  float point_size;
  std::array<LightBlock, kMaxLights> lights;
};

struct MaterialBlock {
  Vec3 emissive;
  float alpha_cutoff;
  float metallic;
  float roughness;
  float normal_scale;
  float occlusion_strength;
  std::array<glm::vec4, 2 * kTextureSlots> uv_rows;
};

// The base colour is here, so that copies which differ only in it share a draw.
struct Instance {
  Affine world;
  Color base_color;
};

inline glm::vec3 to_glm(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

}  // namespace reprise::render
