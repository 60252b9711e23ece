#include "viewer/viewer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/frame_access.h"

namespace reprise {
namespace {

constexpr float kFarOverNear = 2000;

float length(Vec3 vector) { return std::hypot(vector.x, vector.y, vector.z); }

Result<> animate(Scene& scene, Node copy, const Playback& playback) {
  if (playback.clip == Playback::Clip::Named)
    return scene.play(copy, playback.name, playback.options);
  const std::shared_ptr<const Model> model = scene.model(copy);
  if (playback.clip == Playback::Clip::First && !model->animations().empty()) {
    return scene.play(copy, model->animations().front(), playback.options);
  }
  scene.stop(copy, playback.options.fade_seconds);
  return {};
}

Result<> change_material(Scene& scene, Node copy, const std::string& name,
                         const MaterialChange& change) {
  Result<Material> material = scene.material(copy, name);
  if (!material) return material.error();
  material->base_color = change.base_color.value_or(material->base_color);
  material->emissive = change.emissive.value_or(material->emissive);
  material->metallic = change.metallic.value_or(material->metallic);
  material->roughness = change.roughness.value_or(material->roughness);
  return scene.set_material(copy, name, *material);
}

// Applies the entries of `wanted` that differ from `applied`, and returns the names it refused.
template <class Value, class Apply>
std::vector<std::string> apply_changed(DescribedView& view,
                                       const std::map<std::string, Value>& applied,
                                       const std::map<std::string, Value>& wanted,
                                       const Apply& apply) {
  std::vector<std::string> refused;
  for (const auto& [name, value] : wanted) {
    const auto before = applied.find(name);
    if (before != applied.end() && before->second == value) continue;
    const Result<> done = apply(name, value);
    if (done) continue;
    view.report(done.error());
    refused.push_back(name);
  }
  return refused;
}

}  // namespace

void Viewer::reconcile(DescribedView& view, const ViewDescription& description) {
  Scene& scene = view.scene();
  Shown& shown = shown_[view.id()];
  if (shown.view == nullptr || shown.model != view.model()) {
    shown = {&view, shown.gesture, view.model(), scene.cameras()};
  }
  Environment environment = description.environment;
  environment.map = view.environment_map();
  scene.set_environment(environment);
  if (!shown.model) return;
  if (shown.light != description.light) apply_light(shown, description.light);
  if (const auto* model = description.model.find(view.request())) apply_model(shown, *model);
  if (shown.camera != description.camera) apply_camera(shown, description.camera);
}

void Viewer::input(View& view, const Input& input) {
  const auto* touch = std::get_if<Touch>(&input);
  const auto found = shown_.find(view.id());
  if (touch == nullptr || found == shown_.end()) return;
  Shown& shown = found->second;
  CameraDescription turned;
  shown.view->amend([&](ViewDescription& description) {
    CameraDescription& camera = description.camera;
    camera.turned = shown.gesture.follow(*touch, view.size(), camera.turned.value_or(camera.orbit));
    turned = camera;
  });
  if (shown.model) apply_camera(shown, turned);  // Now, so that it is not a frame late.
}

void Viewer::quit() {
  for (const auto& [id, shown] : std::exchange(shown_, {})) hold_last_pose(shown);
}

// A clip that has played to its end has left a still scene, which a reenter must bring back.
void Viewer::hold_last_pose(const Shown& shown) {
  const Scene& scene = shown.view->scene();
  const std::shared_ptr<const Model> model = scene.model(shown.model);
  if (!model || !shown.settings || scene.playing(shown.model)) return;
  const Playback& played = shown.settings->playback;
  if (played.options.loop || played.options.speed == 0 || model->animations().empty()) return;
  const bool named = played.clip == Playback::Clip::Named;
  const float length = model->animation_seconds(named ? played.name : model->animations().front());
  shown.view->amend([&](ViewDescription& description) {
    ModelDescription* kept = description.model.find(shown.settings->request);
    if (kept == nullptr || kept->playback.serial != played.serial) return;
    kept->playback.options = {
        .loop = false, .speed = 0, .start_seconds = played.options.speed > 0 ? length : 0};
  });
}

void Viewer::apply_model(Shown& shown, ModelDescription wanted) {
  DescribedView& view = *shown.view;
  Scene& scene = view.scene();
  const bool fresh = !shown.settings;
  ModelDescription& applied = fresh ? shown.settings.emplace() : *shown.settings;
  wanted.source.reset();  // Its bytes are not the viewer's to keep.

  const std::uint32_t serial = wanted.playback.serial;
  Result<> played;
  if (fresh || applied.playback.serial != serial) {
    if (fresh) wanted.playback.options.fade_seconds = 0;
    played = animate(scene, shown.model, wanted.playback);
    shown.camera.reset();  // Its far plane depends on the clip.
  }
  if (!played) {
    view.report(played.error());
    wanted.playback = applied.playback;
    wanted.playback.serial = serial;
    if (fresh) (void)animate(scene, shown.model, wanted.playback);
  }
  const std::string variant = wanted.variant;
  const Result<> varied = scene.set_variant(shown.model, variant);
  if (!varied) {
    view.report(varied.error());
    wanted.variant = applied.variant;
  }
  const auto morphs = apply_changed(
      view, applied.morphs, wanted.morphs,
      [&](const auto& name, float weight) { return scene.set_morph(shown.model, name, weight); });
  const auto materials = apply_changed(view, applied.materials, wanted.materials,
                                       [&](const std::string& name, const auto& change) {
                                         return change_material(scene, shown.model, name, change);
                                       });
  applied = std::move(wanted);
  if (played && varied && morphs.empty() && materials.empty()) return;

  // What was refused is forgotten, or every reenter would report it again.
  const auto forget = [&](ModelDescription& model) {
    for (const std::string& name : morphs) model.morphs.erase(name);
    for (const std::string& name : materials) model.materials.erase(name);
  };
  forget(applied);
  view.amend([&](ViewDescription& description) {
    ModelDescription* kept = description.model.find(applied.request);
    if (kept == nullptr) return;
    forget(*kept);
    if (!varied && kept->variant == variant) kept->variant = applied.variant;
    if (!played && kept->playback.serial == serial) kept->playback = applied.playback;
  });
}

void Viewer::apply_camera(Shown& shown, const CameraDescription& camera) {
  Scene& scene = shown.view->scene();
  const Orbit orbit = camera.turned.value_or(camera.orbit);
  shown.camera = camera;
  if (camera.model_camera && *camera.model_camera < shown.model_cameras.size()) {
    scene.use_camera(shown.model_cameras[*camera.model_camera]);
    return;
  }
  if (camera.distance == 0) {
    scene.use_camera({});
    scene.set_orbit(orbit);
    return;
  }
  const Quat rotation = axis_angle({0, 1, 0}, orbit.yaw) * axis_angle({1, 0, 0}, -orbit.pitch);
  const float distance = camera.distance / orbit.zoom;
  const Vec3 eye = camera.target + rotation * Vec3{0, 0, distance};
  const Bounds bounds = framed_bounds(scene);
  // With room for a clip that strays too little to be framed anew.
  const float farthest = length(bounds.center() - eye) + 2 * length(bounds.size());
  const float z_far = std::max(farthest, 2 * distance);

  if (!shown.camera_node) shown.camera_node = scene.add_node();
  scene.set_transform(shown.camera_node, {.position = eye, .rotation = rotation});
  scene.set_camera(shown.camera_node, Camera{.fov_y = camera.fov_y,
                                             .z_near = std::min(z_far / kFarOverNear, distance / 4),
                                             .z_far = z_far});
  scene.use_camera(shown.camera_node);
}

void Viewer::apply_light(Shown& shown, const LightDescription& light) {
  Scene& scene = shown.view->scene();
  shown.light = light;
  if (light.direction == Vec3{}) {
    scene.remove(std::exchange(shown.light_node, {}));
    return;
  }
  if (!shown.light_node) shown.light_node = scene.add_node();
  scene.set_rotation(shown.light_node, facing(light.direction));
  scene.set_light(shown.light_node, light.light);
}

}  // namespace reprise
