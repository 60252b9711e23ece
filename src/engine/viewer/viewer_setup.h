#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "reprise/scene.h"
#include "reprise/view.h"

namespace reprise {

struct ViewerCamera {
  Orbit orbit;
  // Above zero, the orbit is around `target` and at this distance. Zero frames the model.
  float distance = 0;
  Vec3 target;
  float fov_y = Camera{}.fov_y;  // Only with a distance.
  // One of the model's own cameras, in place of all the above, if the model has that many.
  std::optional<std::size_t> model_camera;

  bool operator==(const ViewerCamera&) const = default;
};

struct ViewerLight {
  Vec3 direction;  // In which it shines. Zero leaves the scene's default light.
  Light light;

  bool operator==(const ViewerLight&) const = default;
};

struct ViewerAnimation {
  enum class Choice { First, Named, None };

  Choice choice = Choice::First;
  std::string name;
  AnimationOptions options;
  std::uint32_t request = 0;  // Differs for each request, so that the same clip can start again.
};

// The factors that replace a material's own.
struct MaterialChange {
  std::optional<Color> base_color;
  std::optional<Color> emissive;
  std::optional<float> metallic;
  std::optional<float> roughness;

  bool operator==(const MaterialChange&) const = default;
};

// What belongs to one map, and starts afresh with the next.
struct ModelSetup {
  ViewerAnimation animation;
  std::map<std::string, float> morphs;
  std::map<std::string, MaterialChange> materials;
};

// How a view should look. It is small, and is what brings the picture back after a quit.
struct ViewerSetup {
  Environment environment;
  ViewerLight light;
  ViewerCamera camera;
  std::optional<Orbit> turned;  // Where gestures have taken the camera since it was set.
  std::uint32_t map = 0;        // Counts the host's requests for a map; `model` is for the last.
  ModelSetup model;
};

// What the map that was opened last offers.
struct ModelInfo {
  std::vector<std::string> clips;
  std::vector<std::string> morphs;
  std::vector<std::string> materials;
  std::size_t cameras = 0;
  Bounds bounds;
};

// Shared by a host, which may ask for anything in any state, and the viewer, which follows while
// it runs. Thread: any.
class ViewerSetups {
 public:
  struct Entry {
    ViewerSetup setup;
    std::optional<ModelInfo> info;
    bool refresh_posted = false;  // Until the viewer next reads `setup`.
  };

  ViewerSetups() { add(kMainView); }

  void add(ViewId view);
  void remove(ViewId view);
  // Calls `use` under the lock. False if there is no such view.
  bool with(ViewId view, const std::function<void(Entry&)>& use);

 private:
  std::mutex mutex_;
  std::map<ViewId, Entry> entries_;
};

}  // namespace reprise
