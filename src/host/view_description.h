#pragma once

// What a view should show. It is plain data that outlives a quit: hosts edit it in any state, the
// session loads its model, and the viewer makes the scene match the rest.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <numbers>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "reprise/files.h"
#include "reprise/scene.h"
#include "reprise/view.h"
#include "scene/load_model.h"
#include "scene/material_table.h"

namespace reprise {

struct PackageError;

// Names one request for a model, from the host's call to the frames that show it. Never reused
// within an engine. Zero is none.
using RequestId = std::uint64_t;

// What counts if a source turns out to be a package.
struct PackageOrigin {
  // Whose saves it has. Only a host says, since a package could claim to be any other. If this is
  // empty, `disk_path` serves; without either, it has no saves.
  std::string identity;
  std::string disk_path;  // Absolute.
  std::string state_key;  // Unless empty, its saved state belongs to this and not to the view.
};

struct ModelSource {
  std::shared_ptr<const Mount> mount;  // Null is the game's own Files.
  std::string path;
  bool can_change = true;  // Otherwise, what was wrong with its bytes stays so.
  Content content;
  std::uint64_t max_bytes = UINT64_MAX;  // That it may decode to.
  PackageOrigin package;
};

// The package that a message is for. A zero view is the game.
struct Addressee {
  ViewId view = 0;
  RequestId request = 0;
};

// An environment, a texture or a sound.
struct FileRequest {
  RequestId request = 0;
  std::optional<ModelSource> source;  // Empty for none.
};

// As with a model, the old file stays until its replacement has loaded, and each reenter tries one
// again that could not be read.
struct FileSlot {
  void ask_for(FileRequest file) {
    wanted = std::move(file);
    wanted_failed = false;
  }

  FileRequest wanted;
  FileRequest shown;
  bool wanted_failed = false;  // And the host has heard so.
};

struct Playback {
  enum class Clip { First, Named, None };

  Clip clip = Clip::First;
  std::string name;
  AnimationOptions options;  // Without its layer.
  std::uint32_t serial = 0;  // Differs for each call, so that the same clip can start again.
  ViewId source = 0;         // The model that has the clip, if that is another.
  std::uint32_t seeks = 0;   // Counts the changes of `options.start_seconds` since that call.
};

// A point on a node, whose place on the screen the host follows.
struct Anchor {
  std::string node;  // Empty for the model as a whole.
  Vec3 position;
  Vec3 normal;  // Unless zero, the anchor is hidden while this faces away from the camera.

  bool operator==(const Anchor&) const = default;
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
  // By the node from which each plays. The empty name, for the whole model, is always there.
  std::map<std::string, Playback> layers = {{}};
  std::string variant;  // Empty for the default materials.
  std::map<std::string, float> morphs;
  std::map<std::string, MaterialChange> materials;
  std::map<std::pair<std::string, TextureSlot>, FileSlot> textures;  // By material.
  std::map<std::string, bool> parts;                                 // Whether each is visible.
  std::map<std::string, Anchor> anchors;
};

// Where a model stands.
struct Placement {
  enum class Kind {
    Free,
    Hung,    // On `joint` of the view's own model.
    Worn,    // By the view's own model.
    Unseen,  // It is there for its clips.
  };

  Kind kind = Kind::Free;
  Transform transform;
  std::string joint;

  bool operator==(const Placement&) const = default;
};

// A place for a model in a view. What is there stays until its replacement has loaded.
struct ModelSlot {
  // The one that settings are for: that asked for last, unless it has failed and the old one stays.
  ModelDescription& current() {
    return wanted && !(wanted_failed && loaded.source) ? *wanted : loaded;
  }
  const ModelDescription& current() const { return const_cast<ModelSlot*>(this)->current(); }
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
  std::string part;             // To look at, once the model is there; that then becomes `turned`.
  float move_seconds = 0;       // How long the way here takes.
  std::uint32_t serial = 0;     // Differs for each call.

  bool operator==(const CameraDescription&) const = default;
};

struct Range {
  float least = 0;
  float most = 0;
};

// How the camera may move.
struct CameraControls {
  Orbit limit(Orbit orbit) const {
    if (yaw && !(yaw->least <= orbit.yaw && orbit.yaw <= yaw->most)) {
      const float middle = (yaw->least + yaw->most) / 2;
      const float nearest =
          middle + std::remainder(orbit.yaw - middle, 2 * std::numbers::pi_v<float>);
      orbit.yaw = std::clamp(nearest, yaw->least, yaw->most);
    }
    if (pitch) orbit.pitch = std::clamp(orbit.pitch, pitch->least, pitch->most);
    if (zoom) orbit.zoom = std::clamp(orbit.zoom, zoom->least, zoom->most);
    return orbit;
  }

  std::optional<Range> yaw;
  std::optional<Range> pitch;
  std::optional<Range> zoom;
  bool inertia = false;
  bool pan = false;
  float auto_rotate = 0;  // Radians a second, until the next touch.
};

struct LightDescription {
  Vec3 direction;  // In which it shines. Zero leaves the scene's default light.
  Light light;

  bool operator==(const LightDescription&) const = default;
};

struct SoundDescription {
  FileRequest file;
  float gain = 1;
  bool loop = false;
  float start_seconds = 0;
  std::string morph;  // Of the view's own model, to follow the level.
};

// A model that was added to a view has a description too, of which the first two parts count.
struct ViewDescription {
  ModelSlot model;
  Placement placement;
  CameraDescription camera;
  CameraControls controls;
  LightDescription light;
  Environment environment;  // Without its map, which is loaded from the file.
  FileSlot environment_file;
  SoundDescription sound;
  std::uint32_t closes = 0;  // Of its model. Each ends a package's saved state.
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
  std::vector<float> clip_seconds;
  bool is_package = false;
};

// What a model is doing, as of the last tick.
struct PlayStatus {
  ViewId clip_source = 0;  // Zero while no clip plays.
  std::uint32_t clip = 0;
  float clip_seconds = 0;
  float clip_length = 0;
  bool clip_ended = false;
  bool sounding = false;
  float sound_seconds = 0;
  float sound_length = 0;
  float sound_level = 0;

  bool operator==(const PlayStatus&) const = default;
};

// News from the viewer.
struct ViewEvent {
  enum class Type {
    ClipEnded,
    ClipLooped,
    SoundEnded,
    AnchorMoved,
    Refused,
    PackageMessage,
    PackageEnded,
    PackageSounding,
    PackageSilent
  };

  Type type = Type::ClipEnded;
  ViewId model = 0;  // A view, or a model that was added to one.
  RequestId request = 0;
  std::string name;  // Of the clip, the anchor or the refused setting; or a package's message.
  Vec2 position;
  bool visible = false;
  std::shared_ptr<const PackageError> failure;  // Null for a package that has quit by itself.

  bool operator==(const ViewEvent&) const = default;
};

}  // namespace reprise
