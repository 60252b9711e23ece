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
static_assert(kMorphGroup == 16, "mesh.vert counts that many bits");

enum UniformBlock { kFrameBlock, kMaterialBlock, kJointsBlock, kMorphsBlock };
enum Stream : std::uint8_t { kPositionStream, kAttributeStream, kInstanceStream, kSkinStream };

static_assert(kMaterialUnits == kCoreTextures + kMostLayerTextures);
static_assert(kExposureRow >= 2 * kCoreTextures && kFirstParameterRow + 8 == 2 * kMaterialUnits);
static_assert(kFirstMap << kCoreTextures == kShadow);

// Among more than these, each draw is given only the lights that reach it.
inline constexpr std::size_t kFewLights = 4;

struct LightBlock {
  glm::vec4 position;
  glm::vec4 color;
  glm::vec4 cone;
};

// Its lights follow it.
struct FrameBlock {
  glm::mat4 view_projection;
  glm::vec4 eye;
  glm::vec4 lamps;
  float environment_intensity;  // These four are the shaders' `basics`.
  float light_count;
  float tone_gain;
  float toe_slope;
  glm::vec4 fog_color;
  glm::vec2 environment_turn;
  float mirror_level;
  float point_size;
  float fog_density;
  float fog_start;
  float shadow_side;
  float shadow_count;
  float eye_depth;
  alignas(16) std::array<glm::mat4, kMaxShadows> shadow_matrices;
  std::array<glm::vec4, kMaxShadows> shadow_places;
};

struct MaterialBlock {
#define REPRISE_COLOR(name, ...) Color name;
#define REPRISE_NUMBER(name, ...) float name;
  REPRISE_MATERIAL_COLORS(REPRISE_COLOR)
  REPRISE_MATERIAL_NUMBERS(REPRISE_NUMBER)
#undef REPRISE_COLOR
#undef REPRISE_NUMBER
  alignas(16) std::array<glm::vec4, 2 * kMaterialUnits> uv_rows;
};

struct ParticleBlock {
  Affine world;
  glm::vec4 right;
  glm::vec4 up;
  glm::vec4 style;
};

struct ScreenVertex {
  glm::vec4 clip;
  glm::vec4 value;
};

// The base colour is here, so that copies which differ only in it share a draw.
struct Instance {
  Affine world;
  Color base_color;
};

inline glm::vec3 to_glm(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

}  // namespace reprise::render
