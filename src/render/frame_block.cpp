#include "render/frame_block.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <limits>

#include "render/frustum.h"

namespace reprise::render {
namespace {

LightBlock describe(const PlacedLight& placed) {
  const Light& light = placed.light;
  const glm::vec3 color = glm::vec3(light.color.r, light.color.g, light.color.b) * light.intensity;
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
  if (light.type == LightType::Directional) return std::numeric_limits<float>::max();
  const Vec3 reach = {light.range, light.range, light.range};
  if (light.range > 0 && !frustum.may_see({placed.position - reach, placed.position + reach})) {
    return 0;
  }
  const Vec3 offset = placed.position - camera.position;
  return brightness / (1 + dot(offset, offset));
}

void add_lights(const Snapshot& snapshot, FrameBlock& frame) {
  const Frustum frustum(frame.view_projection);
  std::array<float, kMaxLights> importances{};
  for (const PlacedLight& light : snapshot.lights) {
    const float score = importance(light, snapshot.camera, frustum);
    const auto least = std::min_element(importances.begin(), importances.end());
    if (!(score > *least)) continue;
    *least = score;
    frame.lights[least - importances.begin()] = describe(light);
    frame.light_count = std::min(frame.light_count + 1, kMaxLights);
  }
}

}  // namespace

FrameBlock make_frame_block(const Snapshot& snapshot) {
  const CameraView& camera = snapshot.camera;
  FrameBlock frame{
      .view_projection = glm::make_mat4(camera.projection.values.data()) *
                         glm::make_mat4(camera.view.values.data()),
      .eye = camera.orthographic ? glm::vec4(-to_glm(camera.forward), 0)
                                 : glm::vec4(to_glm(camera.position), 1),
      .environment_intensity = std::max(snapshot.environment.intensity, 0.0F),
      .exposure = std::max(snapshot.environment.exposure, 0.0F),
      // One pixel would be lost on a phone.
      .point_size = std::max(2.0F, std::min(snapshot.size.width, snapshot.size.height) / 256.0F),
  };
  frame.lights[0].position = {0, 1, 0, 0};  // Black, for the shader that always reads one.
  add_lights(snapshot, frame);
  return frame;
}

}  // namespace reprise::render
