#include "render/shadows.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "scene/packing.h"

namespace reprise::render {
namespace {

// From the world to a space in which the light is at the origin and shines along -Z.
Affine light_space(const PlacedLight& light) {
  const Vec3 z = light.direction * -1;
  const Vec3 x = normalize(cross(std::abs(z.y) < 0.99F ? Vec3{0, 1, 0} : Vec3{0, 0, 1}, z));
  const Vec3 origin = light.light.type == LightType::Spot ? light.position : Vec3{};
  const auto row = [&](Vec3 axis) {
    return std::array{axis.x, axis.y, axis.z, -dot(axis, origin)};
  };
  return {{row(x), row(cross(z, x)), row(z)}};
}

glm::mat4 to_matrix(const Affine& affine) { return glm::make_mat4(to_mat4(affine).values.data()); }

// In the light's space, of what the camera sees up to a distance.
Bounds view_bounds(const CameraView& camera, float distance, const Affine& to_light) {
  const Affine view = to_affine(camera.view);
  const Vec3 right =
      Vec3{view.rows[0][0], view.rows[0][1], view.rows[0][2]} * (1 / camera.projection.values[0]);
  const Vec3 up =
      Vec3{view.rows[1][0], view.rows[1][1], view.rows[1][2]} * (1 / camera.projection.values[5]);
  Bounds bounds;
  for (const float depth : {0.0F, distance}) {
    const float spread = camera.orthographic ? 1 : depth;
    for (const Vec3 corner : {right + up, right - up, up - right, (right + up) * -1}) {
      const Vec3 point = to_light * (camera.position + camera.forward * depth + corner * spread);
      grow(bounds, {point, point});
    }
  }
  return bounds;
}

// The size changes in steps and the place by whole texels, so that edges do not crawl as the camera
// or the meshes move.
std::optional<ShadowView> fit_sun(const Bounds& all, const Bounds& seen, const Bounds& view,
                                  int side) {
  const glm::vec2 low(std::max(seen.min.x, view.min.x), std::max(seen.min.y, view.min.y));
  const glm::vec2 high(std::min(seen.max.x, view.max.x), std::min(seen.max.y, view.max.y));
  // With room for the edge, at which the shader fades the shadow out.
  const float needed = 1.06F * std::max(high.x - low.x, high.y - low.y);
  if (!(low.x <= high.x && low.y <= high.y && needed > 0)) return std::nullopt;
  const float half = std::exp2(std::ceil(4 * std::log2(needed)) / 4) / 2;
  const float texel = 2 * half / static_cast<float>(side);
  const glm::vec2 center = glm::round((low + high) / (2 * texel)) * texel;
  const float slack = 0.05F * half;
  return ShadowView{glm::orthoRH_NO(center.x - half, center.x + half, center.y - half,
                                    center.y + half, -all.max.z - slack, -seen.min.z + slack),
                    texel};
}

std::optional<ShadowView> fit_spot(const Bounds& all, const Bounds& seen, const Light& light,
                                   int side) {
  const float z_far = std::min(-1.01F * seen.min.z, light.range > 0 ? light.range : Bounds::kFar);
  const float z_near = std::max(-0.99F * all.max.z, z_far / 1000);
  if (!(z_near > 0 && z_far > z_near)) return std::nullopt;
  // No wider than the cone, nor than what is seen.
  float spread = std::tan(std::clamp(light.outer_cone, 0.01F, 1.4F));
  if (seen.max.z < 0) {
    const float widest =
        std::max({-seen.min.x, seen.max.x, -seen.min.y, seen.max.y, 1e-6F}) / -seen.max.z;
    spread = std::min(spread, std::exp2(std::ceil(4 * std::log2(widest)) / 4));
  }
  spread *= 1.06F;
  return ShadowView{glm::perspectiveRH_NO(2 * std::atan(spread), 1.0F, z_near, z_far),
                    2 * spread / static_cast<float>(side)};
}

}  // namespace

int shadow_side(Size view, bool in_atlas) {
  const auto longer = static_cast<unsigned>(std::max(view.width, view.height));
  return static_cast<int>(std::bit_ceil(std::clamp(longer, 512U, in_atlas ? 1024U : 2048U)));
}

std::optional<ShadowView> fit_light_shadow(const Snapshot& snapshot, const PlacedLight& light,
                                           const Frustum& camera, int side) {
  const Affine to_light = light_space(light);
  const Affine to_camera = to_affine(snapshot.camera.view);
  Bounds all;
  Bounds seen;
  float distance = 0;
  for (const DrawItem& item : snapshot.items) {
    const Bounds bounds = to_light * item.bounds;
    grow(all, bounds);
    if (!camera.may_see(item.bounds)) continue;
    grow(seen, bounds);
    distance = std::max(distance, -(to_camera * item.bounds).min.z);
  }
  if (seen.empty() || !is_finite(all.size())) return std::nullopt;
  if (const float limit = snapshot.environment.shadow_distance; limit > 0)
    distance = std::min(distance, limit);

  std::optional<ShadowView> view =
      light.light.type == LightType::Spot
          ? fit_spot(all, seen, light.light, side)
          : fit_sun(all, seen, view_bounds(snapshot.camera, distance, to_light), side);
  if (view) view->view_projection *= to_matrix(to_light);
  return view;
}

std::optional<GroundView> fit_ground_shadow(const Snapshot& snapshot) {
  Bounds all;
  for (const DrawItem& item : snapshot.items) grow(all, item.bounds);
  const Vec3 size = all.size();
  const float width = std::max({size.x, size.z, 0.5F * size.y});
  const float ground = snapshot.ground_height;
  if (!(width > 0 && std::isfinite(width) && ground <= all.max.y)) return std::nullopt;
  const float half = width / 2 * kGroundSide / (kGroundSide - 2 * kGroundMargin);
  const glm::vec3 center(all.center().x, ground - 0.002F * width, all.center().z);
  // A pose may dip below the ground. What is higher than `reach` shades nothing.
  const float bottom = center.y - 0.02F * width;
  const float reach = std::max(size.y, 0.5F * width);
  const Affine to_clip = {{{{1 / half, 0, 0, -center.x / half},
                            {0, 0, 1 / half, -center.z / half},
                            {0, 2 / reach, 0, -2 * bottom / reach - 1}}}};
  return GroundView{to_matrix(to_clip), center, half};
}

}  // namespace reprise::render
