#include "scene/frame_access.h"

#include "scene/framing.h"
#include "scene/packing.h"
#include "scene/scene_state.h"
#include "scene/snapshot.h"

namespace reprise {
namespace {

void capture_models(const SceneState& scene, Snapshot& snapshot) {
  snapshot.models.resize(scene.models.size());
  for (std::size_t i = 0; i < scene.models.size(); ++i) {
    const std::shared_ptr<const Model>& model = scene.models[i].model;
    const ModelData* data = model ? &ModelData::of(*model) : nullptr;
    if (snapshot.models[i].get() != data) snapshot.models[i] = {model, data};
  }
}

// Returns where they start, or kNone if there are none.
template <class T>
std::uint32_t append(const std::vector<T>& values, std::vector<T>& all) {
  if (values.empty()) return kNone;
  all.insert(all.end(), values.begin(), values.end());
  return all.size() - values.size();
}

void capture_items(SceneState& scene, Snapshot& snapshot) {
  snapshot.items.clear();
  snapshot.materials.clear();
  snapshot.animated_uvs.clear();
  snapshot.textures.clear();
  snapshot.joints.clear();
  snapshot.weights.clear();
  for (NodeTree::Slot slot = 0; slot < scene.contents.size(); ++slot) {
    if (!scene.shows_mesh(slot)) continue;
    ModelCopy& copy = *scene.contents[slot].copy;
    const ModelNode& node = *scene.contents[slot].source;
    const Mesh& mesh = scene.mesh_of(slot);
    const Affine& world = scene.tree[slot].world;
    DrawItem& item = snapshot.items.emplace_back();
    item.model = copy.model;
    item.mesh = node.mesh;
    if (node.skin == kNone && node.first_weight == kNone) {
      item.world = world;
      item.bounds = world * mesh.bounds;
      item.mirrored = determinant(world) < 0;
    } else {
      if (node.skin != kNone) item.first_joint = snapshot.joints.size();
      if (node.skin == kNone) item.world = world;
      if (node.first_weight != kNone) item.first_weight = snapshot.weights.size();
      const Deformation deformation = scene.deformation_of(slot, snapshot.joints);
      snapshot.weights.insert(snapshot.weights.end(), deformation.weights.begin(),
                              deformation.weights.end());
      item.bounds = deformed_bounds(mesh, deformation);
      item.mirrored = deformation.mirrors();
    }
    if (copy.captured_in != scene.captures) {
      if (std::exchange(copy.captured_in, scene.captures) == 0) {
        copy.earlier_variant = copy.variant;
      } else if (copy.captured_variant != copy.variant) {
        copy.earlier_variant = copy.captured_variant;
      }
      copy.captured_variant = copy.variant;
      copy.first_material = append(copy.materials, snapshot.materials);
      copy.first_uv = append(copy.animated_uvs, snapshot.animated_uvs);
      copy.first_texture = append(copy.textures, snapshot.textures);
      if (copy.drawing) scene.drawing.capture_copy(*copy.drawing, snapshot.drawing);
    }
    if (copy.drawing) {
      if (mesh.primitives.empty()) {
        snapshot.items.pop_back();
        continue;
      }
      const Vec3 reach = Vec3{1, 1, 1} * copy.drawing->reach;
      item.overrides = copy.drawing->captured_at;
      item.bounds = {item.bounds.min - reach, item.bounds.max + reach};
    }
    item.first_material = copy.first_material;
    item.first_uv = copy.first_uv;
    item.first_texture = copy.first_texture;
    item.texture_count = copy.textures.size();
    item.variant = copy.variant;
    item.earlier_variant = copy.earlier_variant;
    // An empty mesh, or a transform that is not finite, which would upset the renderer's sort.
    if (!is_finite(item.bounds.max - item.bounds.min)) snapshot.items.pop_back();
  }
}

void capture_lights(const SceneState& scene, Snapshot& snapshot) {
  snapshot.lights.clear();
  for (const auto& [slot, light] : scene.lights) {
    const NodeTree::Entry& node = scene.tree[slot];
    const Vec3 direction = normalize(node.world.column(2)) * -1;
    if (node.shown && is_finite(node.world.column(3)) && is_finite(direction)) {
      snapshot.lights.push_back(
          {light, node.world.column(3), direction == Vec3{} ? Vec3{0, 0, -1} : direction});
    }
  }
  if (!scene.lights.empty() || scene.environment.map) return;
  // From over the viewer's left shoulder.
  const Affine view = to_affine(snapshot.camera.view);
  const Vec3 in_view = normalize(Vec3{0.4F, -0.6F, -0.7F});
  snapshot.lights.push_back(
      {.light = {.intensity = 2},
       .direction = {dot(view.column(0), in_view), dot(view.column(1), in_view),
                     dot(view.column(2), in_view)}});
}

// By the rest poses, so that the ground does not follow a jump.
float ground_height(const SceneState& scene) {
  if (scene.environment.ground_height) return *scene.environment.ground_height;
  float lowest = Bounds::kFar;
  for (NodeTree::Slot slot = 0; slot < scene.contents.size(); ++slot) {
    const auto& copy = scene.contents[slot].owned_copy;
    if (copy && copy->follows.empty() && scene.tree[slot].shown) {
      lowest = std::min(lowest, (scene.tree[slot].world * copy->data->bounds).min.y);
    }
  }
  return lowest;
}

}  // namespace

void advance(Scene& scene, float seconds) {
  SceneState& state = SceneState::of(scene);
  for (const auto& [root, copy] : state.animated) {
    if (copy->animator->moving()) state.animate(*copy, seconds);
  }
}

void capture(Scene& scene, Size size, Snapshot& snapshot) {
  SceneState& state = SceneState::of(scene);
  state.update();
  ++state.captures;
  snapshot.size = size;
  snapshot.environment = state.environment;
  snapshot.camera = camera_view(state, size);
  capture_models(state, snapshot);
  state.drawing.capture_particles(state.tree, snapshot.drawing);
  capture_items(state, snapshot);
  capture_lights(state, snapshot);
  if (state.environment.ground_shadow > 0) snapshot.ground_height = ground_height(state);
  OverlayAccess::capture(state.overlay, size, snapshot.overlay);
  state.changed = false;
}

bool needs_frame(const Scene& scene) {
  const SceneState& state = SceneState::of(scene);
  return state.changed || OverlayAccess::changed(state.overlay) ||
         state.drawing.has_stale_texture() ||
         std::any_of(state.animated.begin(), state.animated.end(),
                     [](const auto& entry) { return entry.second->animator->moving(); });
}

Bounds framed_bounds(Scene& scene) { return framed_bounds(SceneState::of(scene)); }

void release(Snapshot& snapshot) {
  snapshot.environment.map.reset();
  snapshot.models.clear();
  snapshot.items.clear();
  snapshot.textures.clear();
  snapshot.drawing.clear();
  snapshot.overlay.clear();
}

}  // namespace reprise
