#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "host/reconciler.h"
#include "reprise/app.h"
#include "viewer/camera_rig.h"
#include "viewer/model_set.h"
#include "viewer/view_sound.h"

namespace reprise {

// The built-in game: makes each view's scene match its description. By default the model is framed
// and lit, its first animation loops, and touches orbit and pinch.
// Thread: the Game role. An override in a subclass must call the viewer's own.
class Viewer : public App, public Reconciler {
 public:
  void reconcile(DescribedView& view) override;
  void advance(DescribedView& view, float seconds) override;
  bool is_busy(const DescribedView& view) const override;
  void locate_anchors(DescribedView& view, std::vector<ViewEvent>& anchors) override;

  void input(View& view, const Input& input) override;
  void view_removed(View& view) override;
  void quit() override;

 private:
  // What a view's scene holds now.
  struct Shown {
    Shown(DescribedView& described, MeteredBuses& buses) : view(described), sound(buses) {}

    DescribedView& view;
    Node model;
    ModelSet models;
    CameraRig camera;
    Node light;
    ShownFile environment;
    std::shared_ptr<const EnvironmentMap> environment_map;
    ViewSound sound;
  };

  static void follow_environment(Shown& shown, const ViewDescription& description);
  static void follow_light(Shown& shown, const LightDescription& light);
  Shown* find(ViewId id);
  Mixer& listening_mixer();

  MeteredBuses buses_{[this]() -> Mixer& { return listening_mixer(); }};
  bool listens_ = false;
  std::map<ViewId, Shown> shown_;
};

}  // namespace reprise
