#pragma once

#include <optional>
#include <vector>

#include "host/reconciler.h"
#include "viewer/orbit_gesture.h"

namespace reprise {

// Makes a scene's camera match its description, and moves it by touch, inertia and auto-rotation.
// Those write to the description, so that a quit loses none of them. Thread: the Game role.
class CameraRig {
 public:
  // Just after the view's own model has been spawned into an empty scene.
  void take_model(const Scene& scene);
  void follow(DescribedView& view, const ViewDescription& description);
  void touch(DescribedView& view, const Touch& touch);
  void advance(DescribedView& view, float seconds);
  bool is_moving() const;

 private:
  // What a camera looks at, and half the height that it sees there.
  struct Aim {
    Vec3 target;
    float reach = 1;
  };
  struct Move {
    Orbit from;
    float seconds = 0;
    float elapsed = 0;
  };

  Orbit goal() const;
  Orbit shown() const;
  Aim aim(DescribedView& view) const;
  void look_at_part(DescribedView& view);
  Vec3 pan_for(DescribedView& view, Vec2 pixels) const;
  void turn_to(DescribedView& view, const Orbit& orbit);
  void place(Scene& scene);
  bool uses_model_camera() const;

  OrbitGesture gesture_;
  CameraDescription camera_;
  CameraControls controls_;
  bool is_placed_ = false;  // For the model that is there now.
  std::vector<Node> model_cameras_;
  Node node_;
  std::optional<Move> move_;
  Vec2 spin_;
  float rotation_sign_ = 1;  // Auto-rotation turns back at a limit.
};

}  // namespace reprise
