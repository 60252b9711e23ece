#include "viewer/viewer.h"

#include <utility>

#include "reprise/engine.h"
#include "scene/environment/environment_access.h"

namespace reprise {

Viewer::Shown* Viewer::find(ViewId id) {
  const auto found = shown_.find(id);
  return found == shown_.end() ? nullptr : &found->second;
}

void Viewer::reconcile(DescribedView& view) {
  Shown& shown = shown_.try_emplace(view.id(), view, buses_).first->second;
  const ViewDescription& description = *view.models().front().description;
  if (std::exchange(shown.model, view.model()) != view.model())
    shown.camera.take_model(view.scene());
  follow_environment(shown, description);
  shown.models.follow(view);
  shown.sound.follow(view, description.sound, shown.models.own(view));
  shown.models.note_status(view, shown.sound.status());
  // An empty scene shows the loading screen.
  if (!shown.model && view.scene().bounds().empty()) return;
  follow_light(shown, description.light);
  shown.camera.follow(view, description);
}

void Viewer::follow_environment(Shown& shown, const ViewDescription& description) {
  DescribedView& view = shown.view;
  const auto use = [&](std::shared_ptr<const Model> map) {
    shown.environment_map = map ? EnvironmentAccess::wrap(std::move(map)) : nullptr;
    return Result<>();
  };
  shown.environment.follow(view, view.id(), description.environment_file, use,
                           [](ViewDescription& kept) { return &kept.environment_file; });
  Environment environment = description.environment;
  environment.map = shown.environment_map;
  view.scene().set_environment(environment);
}

void Viewer::follow_light(Shown& shown, const LightDescription& light) {
  Scene& scene = shown.view.scene();
  if (light.direction == Vec3{}) {
    scene.remove(shown.light);
    return;
  }
  if (!scene.contains(shown.light)) shown.light = scene.add_node();
  scene.set_rotation(shown.light, facing(light.direction));
  scene.set_light(shown.light, light.light);
}

void Viewer::advance(DescribedView& view, float seconds) {
  Shown* shown = find(view.id());
  if (shown == nullptr) return;
  shown->camera.advance(view, seconds);
  shown->sound.advance(view, shown->models.own(view));
  // First, so that a host that hears of a clip's end can read as much.
  shown->models.note_status(view, shown->sound.status());
  shown->models.advance(view);
}

bool Viewer::is_busy(const DescribedView& view) const {
  const auto found = shown_.find(view.id());
  return found != shown_.end() &&
         (found->second.camera.is_moving() || found->second.sound.is_playing());
}

void Viewer::locate_anchors(DescribedView& view, std::vector<ViewEvent>& anchors) {
  if (const Shown* shown = find(view.id())) shown->models.locate_anchors(view, anchors);
}

void Viewer::input(View& view, const Input& input) {
  const auto* touch = std::get_if<Touch>(&input);
  Shown* shown = find(view.id());
  if (touch != nullptr && shown != nullptr) shown->camera.touch(shown->view, *touch);
}

void Viewer::view_removed(View& view) {
  if (Shown* shown = find(view.id())) shown->sound.stop(shown->view, nullptr);
  shown_.erase(view.id());
}

void Viewer::quit() {
  for (auto& [id, shown] : std::exchange(shown_, {})) {
    shown.models.hold_last_poses(shown.view);
    shown.sound.keep_place(shown.view);
  }
  buses_.clear();
  listens_ = false;
}

Mixer& Viewer::listening_mixer() {
  Mixer& mixer = engine().mixer();
  if (std::exchange(listens_, true)) return mixer;
  mixer.on_finished([this](const VoiceFinished& news) {
    for (auto& [id, shown] : shown_) {
      shown.sound.finished(shown.view, news, shown.models.own(shown.view));
      shown.models.note_status(shown.view, shown.sound.status());
    }
  });
  return mixer;
}

}  // namespace reprise
