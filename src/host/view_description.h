#pragma once

// What a view should show. It is plain data that outlives a quit: hosts edit it in any state, the
// session loads its model, and the viewer makes the scene match the rest.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reprise/files.h"
#include "reprise/scene.h"

namespace reprise {

// Names one request for a model, from the host's call to the frames that show it. Never reused
// within an engine. Zero is none.
using RequestId = std::uint64_t;

struct ModelSource {
  std::shared_ptr<const Mount> mount;  // Null is the game's own Files.
  std::string path;
  bool can_change = true;  // Otherwise, what was wrong with its bytes stays so.
  bool is_environment = false;
};

struct Playback {
  enum class Clip { First, Named, None };

  Clip clip = Clip::First;
  std::string name;
  AnimationOptions options;
  std::uint32_t serial = 0;  // Differs for each call, so that the same clip can start again.
};

// The factors that replace a material's own.
struct MaterialChange {
  std::optional<Color> base_color;
  std::optional<Color> emissive;
  std::optional<float> metallic;
  std::optional<float> roughness;

  bool operator==(const MaterialChange&) const = default;
};

// One model, with all that is set on it by name. The next request starts afresh.
struct ModelDescription {
  RequestId request = 0;
  std::optional<ModelSource> source;  // Empty for no model.
  Playback playback;
  std::string variant;  // Empty for the default materials.
  std::map<std::string, float> morphs;
  std::map<std::string, MaterialChange> materials;
};

// A place for a model in a view. What is there stays until its replacement has loaded.
struct ModelSlot {
  // The one that settings are for: that asked for last, unless it has failed and the old one stays.
  ModelDescription& current() {
    return wanted && !(wanted_failed && loaded.source) ? *wanted : loaded;
  }
  RequestId last_request() const { return (wanted ? *wanted : loaded).request; }
  // Null if the request has been overtaken.
  ModelDescription* find(RequestId request) {
    if (wanted && wanted->request == request) return &*wanted;
    return loaded.request == request ? &loaded : nullptr;
  }
  const ModelDescription* find(RequestId request) const {
    return const_cast<ModelSlot*>(this)->find(request);
  }

  ModelDescription loaded;
  // Asked for since. It is kept through a failed load, and each reenter tries it again.
  std::optional<ModelDescription> wanted;
  bool wanted_failed = false;
};

struct CameraDescription {
  Orbit orbit;
  // Above zero, the orbit is around `target` and at this distance. Zero frames the model.
  float distance = 0;
  Vec3 target;
  float fov_y = Camera{}.fov_y;  // Only with a distance.
  // One of the model's own cameras, in place of all the above, if the model has that many.
  std::optional<std::size_t> model_camera;
  std::optional<Orbit> turned;  // Where gestures have taken `orbit`, until the next model.

  bool operator==(const CameraDescription&) const = default;
};

struct LightDescription {
  Vec3 direction;  // In which it shines. Zero leaves the scene's default light.
  Light light;

  bool operator==(const LightDescription&) const = default;
};

// An .hdr file that lights the view.
struct EnvironmentFile {
  RequestId request = 0;
  std::optional<ModelSource> source;  // Empty for the built-in studio.
};

struct ViewDescription {
  ModelSlot model;
  CameraDescription camera;
  LightDescription light;
  Environment environment;  // Without its map, which is loaded from the file.
  EnvironmentFile environment_file;
};

// What a model that has loaded offers.
struct ModelInfo {
  std::vector<std::string> clips;
  std::vector<std::string> morphs;
  std::vector<std::string> materials;
  std::size_t cameras = 0;
  Bounds bounds;
  std::vector<std::string> variants;
  std::vector<std::string> warnings;
};

}  // namespace reprise
