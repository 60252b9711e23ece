#include "render/lights.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "render/frame_block.h"

namespace reprise::render {
namespace {

static_assert(sizeof(FrameBlock) + kMaxLights * sizeof(LightBlock) <= rhi::kMaxUniformBlockBytes);

LightBlock describe(const PlacedLight& placed, float exposure) {
  const Light& light = placed.light;
  const glm::vec3 color = glm::vec3(light.color.r, light.color.g, light.color.b) *
                          (light.intensity * exposure * std::numbers::inv_pi_v<float>);
  LightBlock block{.color = {glm::max(color, 0.0F), 0}, .cone = {0, 0, 0, 1}};
  if (light.type == LightType::Directional) {
    block.position = {-to_glm(placed.direction), 0};
    return block;
  }
  block.position = {to_glm(placed.position), 1};
  if (light.range > 0) block.color.w = 1 / (light.range * light.range);
  if (light.type == LightType::Spot) {
    const float outer = std::cos(light.outer_cone);
    const float slope = 1 / std::max(std::cos(light.inner_cone) - outer, 0.001F);
    block.cone = slope * glm::vec4(-to_glm(placed.direction), -outer);
  }
  return block;
}

// Zero if the light cannot reach anything in view.
float importance(const PlacedLight& placed, const CameraView& camera, const Frustum& frustum) {
  const Light& light = placed.light;
  const float brightness =
      light.intensity * std::max({light.color.r, light.color.g, light.color.b});
  if (!(brightness > 0)) return 0;
  if (light.type == LightType::Directional) return 1e30F * std::clamp(brightness, 1e-6F, 1e6F);
  const Vec3 reach = {light.range, light.range, light.range};
  if (light.range > 0 && !frustum.may_see({placed.position - reach, placed.position + reach})) {
    return 0;
  }
  const Vec3 offset = placed.position - camera.position;
  return brightness / (1 + dot(offset, offset));
}

// As the shader has it, in which a light without a range has zero for its inverse.
bool reaches(const LightBlock& light, const Bounds& box) {
  const glm::vec3 position(light.position);
  const glm::vec3 offset = position - glm::clamp(position, to_glm(box.min), to_glm(box.max));
  return !(glm::dot(offset, offset) * light.color.w >= 1);
}

std::uint32_t add(FrameBlock frame, std::span<const LightBlock> lights, rhi::CommandList& list) {
  frame.light_count = static_cast<float>(lights.size());
  const auto room = list.add_uniforms<std::byte>(sizeof frame + lights.size_bytes());
  std::memcpy(room.items.data(), &frame, sizeof frame);
  std::ranges::copy(std::as_bytes(lights), room.items.begin() + sizeof frame);
  return room.offset;
}

}  // namespace

bool casts_shadow(const Snapshot& snapshot, const PlacedLight& light) {
  return snapshot.environment.shadows && light.light.casts_shadow &&
         light.light.type != LightType::Point;
}

void Lights::choose(const Snapshot& snapshot, const Frustum& camera, int most_casters) {
  chosen_.clear();
  for (const PlacedLight& light : snapshot.lights) {
    const float score = importance(light, snapshot.camera, camera);
    if (score > 0) chosen_.push_back({&light, score});
  }
  std::ranges::sort(chosen_, [](const Chosen& a, const Chosen& b) {
    return a.importance != b.importance ? a.importance > b.importance : a.light < b.light;
  });
  has_dropped_ = chosen_.size() > kMaxLights;
  if (has_dropped_) chosen_.resize(kMaxLights);
  caster_count_ = 0;
  for (Chosen& one : chosen_) {
    if (caster_count_ < most_casters && casts_shadow(snapshot, *one.light)) {
      std::swap(one, chosen_[caster_count_++]);
    }
  }
  blocks_.clear();
  for (const Chosen& one : chosen_) blocks_.push_back(describe(*one.light, exposure_of(snapshot)));
}

std::uint32_t Lights::add_block(const FrameBlock& frame, rhi::CommandList& list) const {
  return add(frame, blocks_, list);
}

std::optional<std::uint32_t> Lights::add_block_for(const Bounds& box, const FrameBlock& frame,
                                                   rhi::CommandList& list) {
  // The casters keep their places, by which the shader finds their maps.
  reaching_.assign(blocks_.begin(), blocks_.begin() + caster_count_);
  for (const LightBlock& light : std::span(blocks_).subspan(caster_count_)) {
    if (reaches(light, box)) reaching_.push_back(light);
  }
  if (reaching_.size() == blocks_.size()) return std::nullopt;
  return add(frame, reaching_, list);
}

}  // namespace reprise::render
