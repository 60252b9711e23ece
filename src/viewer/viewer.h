#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "host/reconciler.h"
#include "reprise/app.h"
#include "viewer/camera_rig.h"
#include "viewer/model_set.h"
#include "viewer/shown_package.h"
#include "viewer/view_sound.h"

namespace reprise {

// The built-in game: makes each view's scene match its description. By default the model is framed
// and lit, its first animation loops, and touches orbit and pinch. A view that has a package
// leaves its scene and its input to that.
// Thread: the Game role. An override in a subclass must call the viewer's own.
class Viewer : public App, public Reconciler {
 public:
  explicit Viewer(PackageFactory make_package = nullptr) : packages_{std::move(make_package)} {}

  void reconcile(DescribedView& view) override;
  void advance(DescribedView& view, float seconds) override;
  bool is_busy(const DescribedView& view) const override;
  void locate_anchors(DescribedView& view, std::vector<ViewEvent>& anchors) override;
  Result<std::shared_ptr<const Mount>> find_package(const ModelSource& source) override;
  Result<> open_package(DescribedView& view, const FoundPackage& package,
                        const std::function<void()>& empty_scene) override;
  void stop_package(DescribedView& view) override;
  bool is_loading(const DescribedView& view) const override;
  void deliver(Addressee to, std::string_view message) override;

  Result<> start() override;
  void tick(float seconds) override;
  void input(View& view, const Input& input) override;
  void resize(View& view) override;
  void focus(bool focused) override;
  void did_resume() override { set_resumed(true); }
  void will_suspend() override { set_resumed(false); }
  void low_memory(MemoryPressure pressure) override;
  void message(std::string_view text) override;
  void view_removed(View& view) override;
  void quit() override;

 private:
  // What a view's scene holds now.
  struct Shown {
    Shown(DescribedView& described, MeteredBuses& buses) : view(described), sound(buses) {}
    bool has_package() const { return package && package->has_view(); }

    DescribedView& view;
    Node model;
    ModelSet models;
    CameraRig camera;
    Node light;
    ShownFile environment;
    std::shared_ptr<const EnvironmentMap> environment_map;
    ViewSound sound;
    std::unique_ptr<ShownPackage> package;  // From the first package or message on.
  };

  static void follow_environment(Shown& shown, const ViewDescription& description);
  static void follow_light(Shown& shown, const LightDescription& light);
  Shown* find(ViewId id);
  ShownPackage& package_of(Shown& shown);
  template <class Use>
  void for_each_package(const Use& use);
  void set_resumed(bool resumed);
  Mixer& listening_mixer();

  MeteredBuses buses_{[this]() -> Mixer& { return listening_mixer(); }};
  bool listens_ = false;
  ShownPackage::Shared packages_;
  std::map<ViewId, Shown> shown_;
};

}  // namespace reprise
