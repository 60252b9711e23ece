#include "reprise/scene.h"
#include "scene/packing.h"
#include "scene/scene_state.h"

namespace reprise {
namespace {

bool may_hit(const Ray& ray, const Bounds& bounds, float before) {
  if (bounds.empty()) return false;
  float enter = 0;
  float leave = before;
  // Rounding must not lose a flat mesh.
  const float slack = 1e-4F * length(bounds.size());
  for (float Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const float low = bounds.min.*axis - slack - ray.origin.*axis;
    const float high = bounds.max.*axis + slack - ray.origin.*axis;
    const float speed = ray.direction.*axis;
    if (speed == 0) {
      if (low > 0 || high < 0) return false;
    } else {
      enter = std::max(enter, std::min(low / speed, high / speed));
      leave = std::min(leave, std::max(low / speed, high / speed));
    }
  }
  return enter <= leave;
}

// Möller and Trumbore's test. `front` is 1 or -1 for the winding that can be hit, and 0 for both.
std::optional<float> hit_distance(const Ray& ray, Vec3 a, Vec3 b, Vec3 c, float front) {
  constexpr float kSlack = 1e-5F;  // No ray slips between two triangles.
  const Vec3 across = cross(ray.direction, c - a);
  const float facing = dot(b - a, across);
  if (facing == 0 || facing * front < 0) return std::nullopt;
  const Vec3 along = cross(ray.origin - a, b - a);
  const float u = dot(ray.origin - a, across) / facing;
  const float v = dot(ray.direction, along) / facing;
  const float distance = dot(c - a, along) / facing;
  if (u >= -kSlack && v >= -kSlack && u + v <= 1 + kSlack && distance >= 0) return distance;
  return std::nullopt;
}

}  // namespace

Ray Scene::ray_through(Vec2 point, Size size) const {
  const CameraView camera = camera_view(*state_, size);
  const auto& view = camera.view.values;
  const auto& lens = camera.projection.values;
  const float x = 2 * point.x / static_cast<float>(std::max(size.width, 1)) - 1;
  const float y = 1 - 2 * point.y / static_cast<float>(std::max(size.height, 1));
  const Vec3 aside = Vec3{view[0], view[4], view[8]} * (x / lens[0]) +
                     Vec3{view[1], view[5], view[9]} * (y / lens[5]);
  if (camera.orthographic) return {camera.position + aside, camera.forward};
  return {camera.position, normalize(camera.forward + aside)};
}

std::optional<Vec2> Scene::project(Vec3 point, Size size) const {
  const CameraView camera = camera_view(*state_, size);
  const Vec3 seen = to_affine(camera.view) * point;
  if (!(seen.z < 0)) return std::nullopt;
  const auto& lens = camera.projection.values;
  const float depth = camera.orthographic ? 1 : -seen.z;
  return Vec2{(1 + seen.x * lens[0] / depth) / 2 * static_cast<float>(size.width),
              (1 - seen.y * lens[5] / depth) / 2 * static_cast<float>(size.height)};
}

std::optional<Hit> Scene::pick(const Ray& ray) const {
  Result<std::optional<Hit>> hit = try_pick(ray);
  // A frame is when the engine looks at the status.
  if (!hit && state_->last_pick) state_->changed = true;
  state_->last_pick = hit ? Result<>() : hit.error();
  return hit ? *std::move(hit) : std::nullopt;
}

Result<std::optional<Hit>> Scene::try_pick(const Ray& ray) const {
  SceneState& scene = *state_;
  scene.update();
  const Ray unit = {ray.origin, normalize(ray.direction)};
  std::optional<Hit> nearest;
  const auto limit = [&] { return nearest ? nearest->distance : Bounds::kFar; };
  std::vector<Affine> joints;
  std::vector<Vec3> positions;
  for (NodeTree::Slot slot = 0; slot < scene.contents.size(); ++slot) {
    if (!scene.shows_mesh(slot)) continue;
    joints.clear();
    const Deformation deformation = scene.deformation_of(slot, joints);
    if (!may_hit(unit, deformed_bounds(scene.mesh_of(slot), deformation), limit())) continue;
    const ModelCopy& copy = *scene.contents[slot].copy;
    for (const Primitive& stored : scene.mesh_of(slot).primitives) {
      if (stored.topology != Topology::Triangles) continue;
      const Result<Primitive> geometry = read_geometry(stored, deformation);
      if (!geometry) {
        return Error{geometry.error().code, "cannot pick: " + geometry.error().message};
      }
      const Primitive& part = *geometry;
      const std::uint32_t index = part.material_in(copy.variant);
      const Material& material =
          copy.materials.empty() ? copy.data->materials[index].factors : copy.materials[index];
      float front = deformation.mirrors() ? -1 : 1;
      if (material.double_sided) front = 0;
      deform_positions(part, deformation, positions);
      for (std::size_t i = 0; i < part.index_count; i += 3) {
        const auto distance =
            hit_distance(unit, positions[index_at(part, i)], positions[index_at(part, i + 1)],
                         positions[index_at(part, i + 2)], front);
        if (!distance || *distance >= limit()) continue;
        nearest = Hit{scene.tree.handle(slot), copy.nodes.front(), copy.data->material_names[index],
                      unit.origin + unit.direction * *distance, *distance};
      }
    }
  }
  return nearest;
}

}  // namespace reprise
