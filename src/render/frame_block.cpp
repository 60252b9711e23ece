#include "render/frame_block.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <glm/mat2x2.hpp>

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

}  // namespace

float exposure_of(const Snapshot& snapshot) { return at_least_zero(snapshot.environment.exposure); }

FrameBlock make_frame_block(const Snapshot& snapshot) {
  const CameraView& camera = snapshot.camera;
  const Environment& environment = snapshot.environment;
  const float rotation = std::isfinite(environment.rotation) ? environment.rotation : 0;
  const float cosine = std::cos(rotation);
  const float sine = std::sin(rotation);
  const glm::mat2 turn(cosine, -sine, sine, cosine);
  return {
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
