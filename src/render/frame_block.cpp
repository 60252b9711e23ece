#include "render/frame_block.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <glm/mat2x2.hpp>
#include <numbers>

#include "render/frustum.h"

namespace reprise::render {
namespace {

// The x and z of the axes of the studio's key and fill lights; environment.glsl has the rest.
constexpr glm::vec2 kKeyLamp = {-0.48F, 0.60F};
constexpr glm::vec2 kFillLamp = {0.86F, 0.4266F};

// What is not a number becomes zero.
float at_least_zero(float value) { return value > 0 ? value : 0; }

// Within 0 and 1. As radiance, it is what tone mapping would turn into that colour.
glm::vec4 shown_color(const Color& color, bool as_radiance) {
  const auto unit = [](float value) { return std::min(at_least_zero(value), 1.0F); };
  const glm::vec3 rgb(unit(color.r), unit(color.g), unit(color.b));
  const float darkest = std::min({rgb.r, rgb.g, rgb.b, 0.04F});
  return {as_radiance ? rgb + (0.4F * std::sqrt(darkest) - darkest) : rgb, unit(color.a)};
}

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

const PlacedLight* add_lights(const Snapshot& snapshot, FrameBlock& frame) {
  const Frustum frustum(frame.view_projection);
  std::array<float, kMaxLights> importances{};
  std::array<const PlacedLight*, kMaxLights> chosen{};
  int count = 0;
  for (const PlacedLight& light : snapshot.lights) {
    const float score = importance(light, snapshot.camera, frustum);
    const auto least = std::min_element(importances.begin(), importances.end());
    if (!(score > *least)) continue;
    *least = score;
    chosen[least - importances.begin()] = &light;
    count = std::min(count + 1, kMaxLights);
  }
  frame.light_count = static_cast<float>(count);
  int caster = -1;
  for (int i = 0; i < count; ++i) {
    frame.lights[i] = describe(*chosen[i], exposure_of(snapshot));
    if (casts_shadow(snapshot, *chosen[i]) && (caster < 0 || importances[i] > importances[caster]))
      caster = i;
  }
  if (caster < 0) return nullptr;
  std::swap(frame.lights[0], frame.lights[caster]);
  return chosen[caster];
}

}  // namespace

float exposure_of(const Snapshot& snapshot) { return at_least_zero(snapshot.environment.exposure); }

bool casts_shadow(const Snapshot& snapshot, const PlacedLight& light) {
  return snapshot.environment.shadows && light.light.casts_shadow &&
         light.light.type != LightType::Point;
}

FrameBlock make_frame_block(const Snapshot& snapshot, const PlacedLight*& caster) {
  const CameraView& camera = snapshot.camera;
  const Environment& environment = snapshot.environment;
  const float rotation = std::isfinite(environment.rotation) ? environment.rotation : 0;
  const float cosine = std::cos(rotation);
  const float sine = std::sin(rotation);
  const glm::mat2 turn(cosine, -sine, sine, cosine);
  FrameBlock frame{
      .view_projection = glm::make_mat4(camera.projection.values.data()) *
                         glm::make_mat4(camera.view.values.data()),
      .eye = camera.orthographic ? glm::vec4(-to_glm(camera.forward), 0)
                                 : glm::vec4(to_glm(camera.position), 1),
      .lamps = {turn * kKeyLamp, turn * kFillLamp},
      .environment_intensity = at_least_zero(environment.intensity) * exposure_of(snapshot),
      .environment_turn = {cosine, sine},
      // One pixel would be lost on a phone.
      .point_size = std::max(2.0F, std::min(snapshot.size.width, snapshot.size.height) / 256.0F),
      .fog_density = std::min(at_least_zero(environment.fog.density), 1e6F),
      .fog_start = at_least_zero(environment.fog.start),
      .shadow_side = 1,  // With a matrix of zeros, every point lies at the map's edge, and is lit.
      .eye_depth = -dot(camera.position, camera.forward),
  };
  caster = add_lights(snapshot, frame);
  return frame;
}

void set_target(const Snapshot& snapshot, Holds target, FrameBlock& frame) {
  frame.tone_gain = target == Holds::Radiance ? 0.76F / 64 : 1;
  frame.toe_slope = target == Holds::Encoded ? 12.92F : 1;
  frame.fog_color = shown_color(snapshot.environment.fog.color, target == Holds::Radiance);
}

std::array<float, 4> clear_color(const Snapshot& snapshot, Holds target) {
  const glm::vec4 color = shown_color(snapshot.environment.background, target == Holds::Radiance);
  const auto stored = [&](float value) {
    if (target != Holds::Encoded) return color.a * value;
    return color.a *
           (value <= 0.0031308F ? 12.92F * value : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F);
  };
  return {stored(color.r), stored(color.g), stored(color.b), color.a};
}

}  // namespace reprise::render
