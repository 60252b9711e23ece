#include "cli/play/look_flags.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numbers>

#include "cli/play/open_file.h"

namespace reprise::cli {
namespace {

Result<> read_camera(const std::string& text, CameraDescription& camera) {
  if (text.empty()) return {};
  const auto refused = [](const char* cause) {
    return Error{ErrorCode::InvalidArgument, std::string("--camera ") + cause};
  };
  std::array<float, 7> numbers{};
  const char* at = text.c_str();
  for (float& number : numbers) {
    char* end = nullptr;
    number = std::strtof(at, &end);
    if (end == at || !std::isfinite(number) || *end != (&number == &numbers.back() ? '\0' : ',')) {
      return refused("needs seven numbers: YAW,PITCH,DISTANCE,X,Y,Z,FOV");
    }
    at = end + 1;
  }
  const auto [yaw, pitch, distance, x, y, z, fov] = numbers;
  if (std::abs(pitch) > 90) return refused("needs a pitch from -90 to 90 degrees");
  if (distance < 0) return refused("needs a distance of zero or more");
  if (fov < 0 || fov >= 180) return refused("needs a field of view below 180 degrees");
  constexpr float kDegree = std::numbers::pi_v<float> / 180;
  camera = {.orbit = {yaw * kDegree, pitch * kDegree},
            .distance = distance,
            .target = {x, y, z},
            .fov_y = (fov == 0 ? 40 : fov) * kDegree};
  return {};
}

Result<> read_background(std::string_view text, Color& color) {
  if (text.empty()) return {};
  if (text.starts_with('#')) text.remove_prefix(1);
  std::uint32_t value = 0;
  const char* end = std::to_address(text.end());
  if ((text.size() != 6 && text.size() != 8) ||
      std::from_chars(std::to_address(text.begin()), end, value, 16).ptr != end) {
    return Error{ErrorCode::InvalidArgument, "--background needs a colour as RRGGBB or RRGGBBAA"};
  }
  color =
      text.size() == 6 ? srgb(value) : srgb(value >> 8U, static_cast<float>(value & 0xFFU) / 255);
  return {};
}

Result<> describe(const LookFlags& flags, ViewDescription& view) {
  view.environment.sky = flags.sky;
  view.environment.shadows = !flags.no_shadows;
  view.environment.ground_shadow = flags.ground_shadow ? 1 : 0;
  ModelDescription& model = view.model.current();
  model.variant = flags.variant;
  Playback& playback = model.layers.at("");
  playback.name = flags.animation;
  if (!flags.animation.empty()) {
    playback.clip = flags.animation == "none" ? Playback::Clip::None : Playback::Clip::Named;
  }
  if (Result<> read = read_camera(flags.camera, view.camera); !read) return read;
  return read_background(flags.background, view.environment.background);
}

Result<ViewId> add_model(desktop::Desktop& desktop, const std::string& path, Placement::Kind kind) {
  Runtime& runtime = desktop.runtime();
  const Result<ModelSource> source = file_source(desktop, path);
  Result<ViewId> id = source ? runtime.views().add_model(kMainView, {kind}) : source.error();
  if (!id) return id;
  const Result<> opened = runtime.open_model(*id, *source);
  return opened ? id : opened.error();
}

}  // namespace

Result<> check_look(const LookFlags& flags) {
  ViewDescription unused;
  return describe(flags, unused);
}

Result<> apply_look(const LookFlags& flags, desktop::Desktop& desktop) {
  Runtime& runtime = desktop.runtime();
  FileRequest environment;
  if (!flags.environment.empty()) {
    const Result<ModelSource> source = file_source(desktop, flags.environment);
    if (!source) return source.error();
    environment = {runtime.views().new_request(), *source};
    environment.source.value().content.kind = Content::Kind::Environment;
  }
  for (const std::string& garment : flags.wear) {
    if (const auto added = add_model(desktop, garment, Placement::Kind::Worn); !added) {
      return added.error();
    }
  }
  const Result<ViewId> clips = flags.animations.empty()
                                   ? ViewId{0}
                                   : add_model(desktop, flags.animations, Placement::Kind::Unseen);
  if (!clips) return clips.error();
  return runtime.views().edit_description(kMainView, [&](ViewDescription& view) {
    view.environment_file.ask_for(environment);
    view.model.current().layers.at("").source = *clips;
    return describe(flags, view);
  });
}

}  // namespace reprise::cli
