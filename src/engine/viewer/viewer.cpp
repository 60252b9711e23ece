#include "engine/viewer/viewer.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise {
namespace {

constexpr float kFarOverNear = 2000;

float length(Vec3 vector) { return std::hypot(vector.x, vector.y, vector.z); }

Result<> animate(Scene& scene, Node copy, const ViewerAnimation& animation) {
  using Choice = ViewerAnimation::Choice;
  if (animation.choice == Choice::Named) return scene.play(copy, animation.name, animation.options);
  const std::shared_ptr<const Model> model = scene.model(copy);
  if (animation.choice == Choice::First && !model->animations().empty()) {
    return scene.play(copy, model->animations().front(), animation.options);
  }
  scene.stop(copy, animation.options.fade_seconds);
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

// Applies the entries of `wanted` that differ from `applied`, and returns those that were refused.
template <class Value, class Apply>
std::map<std::string, Error> apply_changed(const std::map<std::string, Value>& applied,
                                           const std::map<std::string, Value>& wanted,
                                           const Apply& apply) {
  std::map<std::string, Error> refused;
  for (const auto& [name, value] : wanted) {
    const auto before = applied.find(name);
    if (before != applied.end() && before->second == value) continue;
    if (const Result<> done = apply(name, value); !done) refused.emplace(name, done.error());
  }
  return refused;
}

}  // namespace

Result<> Viewer::start() {
  Viewer::view_added(engine().view());
  return {};
}

void Viewer::view_added(View& view) {
  shown_[view.id()] = {.map = setup_of(view).map};
  refresh(view);
}

void Viewer::view_removed(View& view) { shown_.erase(view.id()); }

void Viewer::quit() {
  for (const auto& [id, shown] : shown_) {
    if (View* view = engine().find_view(id)) hold_last_pose(*view, shown);
  }
  shown_.clear();
}

// A clip that has played to its end has left a still scene, which a reenter must bring back.
void Viewer::hold_last_pose(View& view, const Shown& shown) {
  const std::shared_ptr<const Model> model = view.scene().model(shown.model);
  if (!model || !shown.model_setup || view.scene().playing(shown.model)) return;
  const ViewerAnimation& played = shown.model_setup->animation;
  if (played.options.loop || played.options.speed == 0 || model->animations().empty()) return;
  const bool named = played.choice == ViewerAnimation::Choice::Named;
  const float length = model->animation_seconds(named ? played.name : model->animations().front());
  setups_->with(view.id(), [&](ViewerSetups::Entry& entry) {
    ViewerAnimation& wanted = entry.setup.model.animation;
    if (entry.setup.map != shown.map || wanted.request != played.request) return;
    wanted.options = {
        .loop = false, .speed = 0, .start_seconds = played.options.speed > 0 ? length : 0};
  });
}

void Viewer::input(View& view, const Input& input) {
  const auto* touch = std::get_if<Touch>(&input);
  if (touch == nullptr) return;
  OrbitGesture& gesture = shown_[view.id()].gesture;
  const Size size = view.size();
  setups_->with(view.id(), [&](ViewerSetups::Entry& entry) {
    ViewerSetup& setup = entry.setup;
    setup.turned = gesture.follow(*touch, size, setup.turned.value_or(setup.camera.orbit));
  });
  refresh(view);
}

void Viewer::map_requested(View& view, std::uint32_t map) {
  Shown& shown = shown_[view.id()];
  if (map <= shown.map) return;  // The viewer started after this request.
  shown.map = map;
  // A load may fail before the word of its request comes.
  if (!view.loading() && view.scene().contains(shown.model)) keep_old_setup(view, shown);
  refresh(view);
}

void Viewer::map_opened(View& view, const Result<>& result) {
  Shown& shown = shown_[view.id()];
  if (result) {
    find_model(view, shown);
  } else if (result.error().code != ErrorCode::Cancelled) {
    keep_old_setup(view, shown);
  }
  refresh(view);
}

// After a failed load the old map stays, and so does its setup.
void Viewer::keep_old_setup(const View& view, const Shown& shown) {
  if (!shown.model_setup) return;
  setups_->with(view.id(), [&](ViewerSetups::Entry& entry) {
    if (entry.setup.map == shown.map) entry.setup.model = *shown.model_setup;
  });
}

void Viewer::refresh(View& view) {
  Shown& shown = shown_[view.id()];
  Scene& scene = view.scene();
  if (shown.model && !scene.contains(shown.model)) find_model(view, shown);  // It was closed.

  ViewerSetup setup = setup_of(view);
  if (setup.turned) setup.camera.orbit = *setup.turned;
  if (scene.environment() != setup.environment) scene.set_environment(setup.environment);
  if (!shown.model) return;
  if (shown.light != setup.light) apply_light(scene, shown, setup.light);
  if (shown.camera != setup.camera) apply_camera(scene, shown, setup.camera);
  if (shown.map == setup.map && !view.loading()) apply_model(view, shown, std::move(setup.model));
}

ViewerSetup Viewer::setup_of(const View& view) {
  ViewerSetup setup;
  setups_->with(view.id(), [&](ViewerSetups::Entry& entry) {
    setup = entry.setup;
    entry.refresh_posted = false;
  });
  return setup;
}

void Viewer::find_model(View& view, Shown& shown) {
  const Scene& scene = view.scene();
  shown = {.map = shown.map, .gesture = shown.gesture};
  std::optional<ModelInfo> info;
  for (const Node root : scene.roots()) {
    const std::shared_ptr<const Model> model = scene.model(root);
    if (!model) continue;
    shown.model = root;
    shown.model_cameras = scene.cameras();
    shown.bounds = model->bounds();
    info = {model->animations(), model->morphs(), model->materials(), shown.model_cameras.size(),
            shown.bounds};
    break;
  }
  setups_->with(view.id(), [&](ViewerSetups::Entry& entry) { entry.info = std::move(info); });
}

void Viewer::apply_model(View& view, Shown& shown, ModelSetup wanted) {
  Scene& scene = view.scene();
  const bool fresh = !shown.model_setup;
  ModelSetup& applied = fresh ? shown.model_setup.emplace() : *shown.model_setup;
  const auto refuse = [&](const Error& error) {
    if (!refused_) return;
    (void)engine().post(Role::Event, [tell = refused_, id = view.id(), error] { tell(id, error); });
  };

  const std::uint32_t request = wanted.animation.request;
  if (fresh || applied.animation.request != request) {
    if (fresh) wanted.animation.options.fade_seconds = 0;
    if (const Result<> played = animate(scene, shown.model, wanted.animation); !played) {
      refuse(played.error());
      wanted.animation = applied.animation;
      wanted.animation.request = request;
      if (fresh) (void)animate(scene, shown.model, wanted.animation);
    }
  }
  const auto morphs =
      apply_changed(applied.morphs, wanted.morphs, [&](const std::string& name, float weight) {
        return scene.set_morph(shown.model, name, weight);
      });
  const auto materials = apply_changed(applied.materials, wanted.materials,
                                       [&](const std::string& name, const auto& change) {
                                         return change_material(scene, shown.model, name, change);
                                       });

  // What was refused is forgotten, or every reenter would report it again.
  const auto forget_refused = [&](ModelSetup& setup) {
    if (setup.animation.request == request) setup.animation = wanted.animation;
    for (const auto& [name, error] : morphs) setup.morphs.erase(name);
    for (const auto& [name, error] : materials) setup.materials.erase(name);
  };
  setups_->with(view.id(), [&](ViewerSetups::Entry& entry) {
    if (entry.setup.map == shown.map) forget_refused(entry.setup.model);
  });
  applied = wanted;
  forget_refused(applied);
  for (const auto& [name, error] : morphs) refuse(error);
  for (const auto& [name, error] : materials) refuse(error);
}

void Viewer::apply_camera(Scene& scene, Shown& shown, const ViewerCamera& camera) {
  shown.camera = camera;
  if (camera.model_camera && *camera.model_camera < shown.model_cameras.size()) {
    scene.use_camera(shown.model_cameras[*camera.model_camera]);
    return;
  }
  if (camera.distance == 0) {
    scene.use_camera({});
    scene.set_orbit(camera.orbit);
    return;
  }
  const Quat rotation =
      axis_angle({0, 1, 0}, camera.orbit.yaw) * axis_angle({1, 0, 0}, -camera.orbit.pitch);
  const float distance = camera.distance / camera.orbit.zoom;
  const Vec3 eye = camera.target + rotation * Vec3{0, 0, distance};
  // With room for an animation that leaves the bounds of the rest pose.
  const float farthest = length(shown.bounds.center() - eye) + 2 * length(shown.bounds.size());
  const float z_far = std::max(farthest, 2 * distance);

  if (!shown.camera_node) shown.camera_node = scene.add_node();
  scene.set_transform(shown.camera_node, {.position = eye, .rotation = rotation});
  scene.set_camera(shown.camera_node, Camera{.fov_y = camera.fov_y,
                                             .z_near = std::min(z_far / kFarOverNear, distance / 4),
                                             .z_far = z_far});
  scene.use_camera(shown.camera_node);
}

void Viewer::apply_light(Scene& scene, Shown& shown, const ViewerLight& light) {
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
