#include "viewer/viewer.h"

#include <utility>

#include "files/package_mount.h"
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
  if (shown.package) shown.package->follow();
  if (shown.has_package()) {
    shown.sound.follow(view, description.sound, nullptr);
    view.note(view.id(), shown.sound.status());
    return;
  }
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
  if (shown->has_package()) {
    if (shown->sound.is_playing()) view.note(view.id(), shown->sound.status());
    return;
  }
  shown->camera.advance(view, seconds);
  shown->sound.advance(view, shown->models.own(view));
  // First, so that a host that hears of a clip's end can read as much.
  shown->models.note_status(view, shown->sound.status());
  shown->models.advance(view);
}

bool Viewer::is_busy(const DescribedView& view) const {
  const auto found = shown_.find(view.id());
  if (found == shown_.end()) return false;
  const Shown& shown = found->second;
  return shown.sound.is_playing() ||
         (shown.has_package() ? shown.package->is_busy() : shown.camera.is_moving());
}

void Viewer::locate_anchors(DescribedView& view, std::vector<ViewEvent>& anchors) {
  if (const Shown* shown = find(view.id())) shown->models.locate_anchors(view, anchors);
}

Result<std::shared_ptr<const Mount>> Viewer::find_package(const ModelSource& source) {
  Result<std::shared_ptr<const Mount>> files =
      mount_package(source.mount, source.path, source.package.disk_path);
  if (!files || !*files || packages_.make) return files;
  return needs_lua(source.path);
}

ShownPackage& Viewer::package_of(Shown& shown) {
  if (!shown.package)
    shown.package = std::make_unique<ShownPackage>(packages_, engine(), shown.view);
  return *shown.package;
}

template <class Use>
void Viewer::for_each_package(const Use& use) {
  for (auto& [id, shown] : shown_) {
    if (shown.package) use(*shown.package);
  }
}

Result<> Viewer::open_package(DescribedView& view, const FoundPackage& package,
                              const std::function<void()>& empty_scene) {
  // A recreated activity's view may come before the old one has left.
  const PackagePlace place = PackagePlace::of(view, package, engine().settings());
  for_each_package([&](ShownPackage& other) { other.hand_state_to(place); });
  Shown& shown = shown_.try_emplace(view.id(), view, buses_).first->second;
  return package_of(shown).open(package, [&] {
    empty_scene();
    shown.models = {};
    follow_environment(shown, *view.models().front().description);
  });
}

void Viewer::stop_package(DescribedView& view) {
  const Shown* shown = find(view.id());
  if (shown != nullptr && shown->package) shown->package->stop();
}

bool Viewer::is_loading(const DescribedView& view) const {
  const auto found = shown_.find(view.id());
  return found != shown_.end() && found->second.package && found->second.package->is_loading();
}

void Viewer::deliver(Addressee to, std::string_view message) {
  if (Shown* shown = find(to.view)) package_of(*shown).send(to.request, message, true);
}

void Viewer::message(std::string_view text) {
  for (auto& [id, shown] : shown_) {
    const LoadedModel& own = shown.view.models().front();
    if (!own.loading && !shown.has_package()) continue;
    package_of(shown).send(own.description->model.current().request, text, false);
  }
}

Result<> Viewer::start() {
  packages_.states.forget_missing_views(engine());
  return {};
}

void Viewer::tick(float seconds) {
  for_each_package([&](ShownPackage& package) { package.tick(seconds); });
}

void Viewer::input(View& view, const Input& input) {
  Shown* shown = find(view.id());
  if (shown == nullptr) return;
  if (shown->has_package()) return shown->package->call(&RunningPackage::input, input);
  if (const auto* touch = std::get_if<Touch>(&input)) shown->camera.touch(shown->view, *touch);
}

void Viewer::resize(View& view) {
  const Shown* shown = find(view.id());
  if (shown != nullptr && shown->package) shown->package->call(&RunningPackage::resize);
}

void Viewer::focus(bool focused) {
  packages_.focused = focused;
  for_each_package([&](ShownPackage& package) { package.call(&RunningPackage::focus, focused); });
}

void Viewer::set_resumed(bool resumed) {
  packages_.resumed = resumed;
  for_each_package([](ShownPackage& package) { package.follow(); });
}

void Viewer::low_memory(MemoryPressure pressure) {
  for_each_package(
      [&](ShownPackage& package) { package.call(&RunningPackage::low_memory, pressure); });
}

void Viewer::view_removed(View& view) {
  if (Shown* shown = find(view.id())) {
    shown->sound.stop(shown->view, nullptr);
    stop_package(shown->view);
  }
  packages_.states.forget_view(view.id());
  shown_.erase(view.id());
}

void Viewer::quit() {
  for_each_package([](ShownPackage& package) {
    package.stop();
    package.drop_messages();
  });
  packages_.resumed = packages_.focused = false;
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
      if (shown.has_package()) {
        shown.view.note(id, shown.sound.status());
      } else {
        shown.models.note_status(shown.view, shown.sound.status());
      }
    }
  });
  return mixer;
}

}  // namespace reprise
