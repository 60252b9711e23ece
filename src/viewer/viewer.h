#pragma once

#include <map>
#include <optional>
#include <vector>

#include "host/reconciler.h"
#include "reprise/app.h"
#include "viewer/orbit_gesture.h"

namespace reprise {

// The built-in game: makes each view's scene match its description. By default the model is framed
// and lit, its first animation loops, and touches orbit and pinch.
// Thread: the Game role. An override in a subclass must call the viewer's own.
class Viewer : public App, public Reconciler {
 public:
  void reconcile(DescribedView& view, const ViewDescription& description) override;
  void input(View& view, const Input& input) override;
  void view_removed(View& view) override { shown_.erase(view.id()); }
  void quit() override;

 private:
  // What a view's scene holds now. Parts without a value have yet to be applied.
  struct Shown {
    DescribedView* view = nullptr;
    OrbitGesture gesture;
    Node model;
    std::vector<Node> model_cameras;
    Node camera_node;
    Node light_node;
    std::optional<CameraDescription> camera;
    std::optional<LightDescription> light;
    std::optional<ModelDescription> settings;
  };

  static void apply_model(Shown& shown, ModelDescription wanted);
  static void apply_camera(Shown& shown, const CameraDescription& camera);
  static void apply_light(Shown& shown, const LightDescription& light);
  static void hold_last_pose(const Shown& shown);

  std::map<ViewId, Shown> shown_;
};

}  // namespace reprise
