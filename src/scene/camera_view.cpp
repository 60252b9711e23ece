#include <glm/ext/matrix_clip_space.hpp>
#include <numbers>

#include "scene/framing.h"
#include "scene/glm_bridge.h"
#include "scene/packing.h"
#include "scene/scene_state.h"

namespace reprise {
namespace {

// Makes the best of a lens that makes no sense, so that the matrix stays finite.
Mat4 projection(const Camera& camera, float aspect) {
  const float least_near = camera.ortho_height > 0 ? -Bounds::kFar : 0;
  const float z_near = camera.z_near > least_near ? camera.z_near : 0.01F;
  const bool bounded = camera.z_far > z_near && camera.z_far < 1e18F;
  if (camera.ortho_height > 0) {
    const float top = camera.ortho_height / 2;
    return from_glm(glm::orthoRH_NO(-top * aspect, top * aspect, -top, top, z_near,
                                    bounded ? camera.z_far : z_near + 1e4F));
  }
  const float fov =
      camera.fov_y > 0 && camera.fov_y < std::numbers::pi_v<float> ? camera.fov_y : Camera{}.fov_y;
  return from_glm(bounded ? glm::perspectiveRH_NO(fov, aspect, z_near, camera.z_far)
                          : glm::infinitePerspectiveRH(fov, aspect, z_near));
}

CameraView view_from(const Camera& camera, Vec3 position, Quat rotation, float aspect) {
  const Quat back = {-rotation.x, -rotation.y, -rotation.z, rotation.w};
  return {.view = to_mat4(to_affine(Transform{back * position * -1, back})),
          .projection = projection(camera, aspect),
          .position = position,
          .forward = rotation * Vec3{0, 0, -1},
          .orthographic = camera.ortho_height > 0};
}

// From the front, unless that would show flat content edge on.
Quat orbit_rotation(const Orbit& orbit, Vec3 extent) {
  const bool lies_flat = extent.y < 0.2F * extent.z;
  const bool faces_sideways = extent.x < 0.1F * std::min(extent.y, extent.z);
  // The lift fades towards the poles, so that an orbit still ends there.
  const float pitch = orbit.pitch + (lies_flat ? 0.6F * std::cos(orbit.pitch) : 0);
  const float yaw = orbit.yaw + (faces_sideways ? 1.0F : 0);
  return normalize(axis_angle({0, 1, 0}, yaw) * axis_angle({1, 0, 0}, -pitch));
}

// Fits the sphere round the content, so that no orbit takes any of it out of view.
CameraView default_view(SceneState& scene, float aspect) {
  const Bounds bounds = framed_bounds(scene);
  const float half_diagonal = length(bounds.size()) / 2;
  const float radius = half_diagonal > 1e-9F && half_diagonal < 1e15F ? half_diagonal : 1;
  Camera camera;
  const float half_angle = std::atan(std::tan(camera.fov_y / 2) * std::min(aspect, 1.0F));
  const Orbit& orbit = scene.orbit;
  const float zoom = orbit.zoom > 0 ? std::clamp(orbit.zoom, 1e-3F, 1e3F) : 1;
  const float distance = radius / std::sin(half_angle) / zoom;
  camera.z_near = std::max(distance - 4 * radius, distance / 20);
  camera.z_far = distance + 100 * radius;
  const Quat rotation = orbit_rotation(orbit, bounds.size());
  return view_from(camera, bounds.center() + orbit.pan + rotation * Vec3{0, 0, distance}, rotation,
                   aspect);
}

}  // namespace

CameraView camera_view(SceneState& scene, Size size) {
  const float aspect =
      static_cast<float>(std::max(size.width, 1)) / static_cast<float>(std::max(size.height, 1));
  const Node node = scene.camera_in_use;
  const auto camera = scene.tree.holds(node) ? scene.cameras.find(node.slot) : scene.cameras.end();
  if (camera == scene.cameras.end()) return default_view(scene, aspect);
  const Transform place = decompose(scene.tree.world_now(node.slot));
  return view_from(camera->second, place.position, place.rotation, aspect);
}

}  // namespace reprise
