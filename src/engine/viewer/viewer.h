#pragma once

#include <functional>
#include <map>
#include <memory>

#include "engine/viewer/orbit_gesture.h"
#include "engine/viewer/viewer_setup.h"
#include "reprise/app.h"

namespace reprise {

// The built-in game: shows each view's map as that view's setup says. By default the map is framed
// and lit, its first animation loops, and touches orbit and pinch.
// Thread: the Game role. An override in a subclass must call the viewer's own.
class Viewer : public App {
 public:
  // Told, on the Event role, of a name in a setup that the model lacks.
  using Refused = std::function<void(ViewId, const Error&)>;

  Viewer() : Viewer(std::make_shared<ViewerSetups>(), nullptr) {}
  Viewer(std::shared_ptr<ViewerSetups> setups, Refused refused)
      : setups_(std::move(setups)), refused_(std::move(refused)) {}

  Result<> start() override;
  void input(View& view, const Input& input) override;
  void map_opened(View& view, const Result<>& result) override;
  void view_added(View& view) override;
  void view_removed(View& view) override;
  void quit() override;

  // Makes the view's scene follow its setup, which has changed.
  void refresh(View& view);
  // The host's request for a map, or for none, that made ViewerSetup::map this number has reached
  // the view. Until then the setup's names are not for the model that it shows.
  void map_requested(View& view, std::uint32_t map);

 private:
  // What a view's scene holds now. Parts without a value have yet to be applied.
  struct Shown {
    std::uint32_t map = 0;
    Node model;
    Node camera_node;
    Node light_node;
    std::vector<Node> model_cameras;
    Bounds bounds;
    std::optional<ViewerCamera> camera;
    std::optional<ViewerLight> light;
    std::optional<ModelSetup> model_setup;
    OrbitGesture gesture;
  };

  ViewerSetup setup_of(const View& view);
  void find_model(View& view, Shown& shown);
  void keep_old_setup(const View& view, const Shown& shown);
  void hold_last_pose(View& view, const Shown& shown);
  void apply_model(View& view, Shown& shown, ModelSetup wanted);
  static void apply_camera(Scene& scene, Shown& shown, const ViewerCamera& camera);
  static void apply_light(Scene& scene, Shown& shown, const ViewerLight& light);

  std::shared_ptr<ViewerSetups> setups_;
  Refused refused_;
  std::map<ViewId, Shown> shown_;
};

}  // namespace reprise
