// The C API's calls on the built-in viewer.

#include <array>
#include <functional>
#include <numbers>
#include <utility>

#include "c_api/embedding.h"

using namespace reprise;
using namespace reprise::c_api;

namespace {

constexpr float kRadiansPerDegree = std::numbers::pi_v<float> / 180;
constexpr float kDefaultFovDegrees = 40;
// Of morphs, and of materials, that one view has set. Names are only checked while the game runs.
constexpr std::size_t kMostNames = 4096;
constexpr std::size_t kLongestName = 4096;

Color color_of(std::uint32_t argb) { return srgb(argb & 0xFFFFFFU, (argb >> 24U) / 255.0F); }

float or_default(float value, float fallback) { return value == 0 ? fallback : value; }

template <class Body>
reprise_result read(reprise_engine engine, ViewId view, const Body& body) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (!embedding.game->is_viewer()) return not_the_viewer();
    return embedding.runtime->views().inspect(view, std::cref(body));
  });
}

// The body checks all that it was given before it changes anything.
template <class Body>
reprise_result change(reprise_engine engine, ViewId view, const Body& body) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (!embedding.game->is_viewer()) return not_the_viewer();
    if (Result<> room = embedding.runtime->admit(); !room) return room;
    return embedding.runtime->views().edit_description(view, std::cref(body));
  });
}

Result<> check_name(const char* name) {
  if (name == nullptr) return invalid("name is null");
  if (std::strlen(name) <= kLongestName) return {};
  return Error{ErrorCode::TooLarge, "a name is at most 4096 bytes"};
}

template <class Value>
Result<Value*> slot_for(std::map<std::string, Value>& values, const char* name) {
  if (Result<> checked = check_name(name); !checked) return checked.error();
  if (values.size() >= kMostNames && !values.contains(name)) {
    return Error{ErrorCode::Full, "a view holds at most " + std::to_string(kMostNames) + " names"};
  }
  return &values[name];
}

Result<CameraDescription> camera_of(const reprise_camera& given) {
  const auto [x, y, z] = given.target;
  if (!finite({given.yaw_degrees, given.pitch_degrees, given.zoom, given.distance, x, y, z,
               given.fov_degrees})) {
    return invalid("camera: every number must be finite");
  }
  if (std::abs(given.pitch_degrees) > 90) return invalid("camera: pitch is from -90 to 90 degrees");
  if (given.zoom < 0 || given.distance < 0) return invalid("camera: zoom or distance is negative");
  if (given.fov_degrees < 0 || given.fov_degrees >= 180) {
    return invalid("camera: the field of view is between 0 and 180 degrees");
  }
  CameraDescription camera = {
      .orbit = {given.yaw_degrees * kRadiansPerDegree, given.pitch_degrees * kRadiansPerDegree,
                or_default(given.zoom, 1)},
      .distance = given.distance,
      .target = {x, y, z},
      .fov_y = or_default(given.fov_degrees, kDefaultFovDegrees) * kRadiansPerDegree};
  if (given.model_camera != 0) camera.model_camera = given.model_camera - 1;
  return camera;
}

Error no_model() { return {ErrorCode::WrongState, "the view has loaded no model"}; }

}  // namespace

reprise_result reprise_set_background(reprise_engine engine, reprise_view view, uint32_t color) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    description.environment.background = color_of(color);
    return {};
  });
}

reprise_result reprise_set_camera(reprise_engine engine, reprise_view view,
                                  const reprise_camera* camera) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    const Result<reprise_camera> given =
        camera == nullptr ? reprise_camera{} : read_struct(camera, "camera");
    if (!given) return given.error();
    const Result<CameraDescription> checked = camera_of(*given);
    if (!checked) return checked.error();
    description.camera = *checked;
    return {};
  });
}

reprise_result reprise_get_camera(reprise_engine engine, reprise_view view,
                                  reprise_camera* camera) {
  return read(engine, view, [&](const ViewDescription& description, const ModelInfo*) {
    const CameraDescription& set = description.camera;
    const Orbit orbit = set.turned.value_or(set.orbit);
    return write_struct(
        camera, "camera",
        {.yaw_degrees = orbit.yaw / kRadiansPerDegree,
         .pitch_degrees = std::clamp(orbit.pitch / kRadiansPerDegree, -90.0F, 90.0F),
         .zoom = orbit.zoom,
         .distance = set.distance,
         .target = {set.target.x, set.target.y, set.target.z},
         .fov_degrees = set.fov_y / kRadiansPerDegree,
         .model_camera = static_cast<uint32_t>(set.model_camera ? *set.model_camera + 1 : 0)});
  });
}

reprise_result reprise_set_light(reprise_engine engine, reprise_view view,
                                 const reprise_light* light) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    const Result<reprise_light> given = light == nullptr
                                            ? reprise_light{.ambient = Environment{}.intensity}
                                            : read_struct(light, "light");
    if (!given) return given.error();
    const auto [x, y, z] = given->direction;
    if (!finite({x, y, z, given->lux, given->ambient, given->exposure})) {
      return invalid("light: every number must be finite");
    }
    if (given->lux < 0 || given->ambient < 0 || given->exposure < 0) {
      return invalid("light: lux, ambient or exposure is negative");
    }
    description.light = {{x, y, z},
                         {.color = srgb(given->color & 0xFFFFFFU),
                          .intensity = given->lux,
                          .casts_shadow = given->casts_shadow != 0}};
    description.environment.intensity = given->ambient;
    description.environment.exposure = or_default(given->exposure, Environment{}.exposure);
    return {};
  });
}

reprise_result reprise_set_scenery(reprise_engine engine, reprise_view view,
                                   const reprise_scenery* scenery) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    const Result<reprise_scenery> given =
        scenery == nullptr ? reprise_scenery{} : read_struct(scenery, "scenery");
    if (!given) return given.error();
    if (!finite({given->rotation_degrees, given->ground_shadow, given->fog_density,
                 given->fog_start})) {
      return invalid("scenery: every number must be finite");
    }
    if (given->ground_shadow < 0 || given->ground_shadow > 1)
      return invalid("scenery: ground_shadow is from 0 to 1");
    if (given->fog_density < 0 || given->fog_start < 0)
      return invalid("scenery: fog_density or fog_start is negative");
    if (given->flags > (REPRISE_SCENERY_SKY | REPRISE_SCENERY_NO_SHADOWS)) {
      return Error{ErrorCode::Unsupported, "scenery: a flag is unknown to this library"};
    }
    Environment& environment = description.environment;
    environment.sky = (given->flags & REPRISE_SCENERY_SKY) != 0;
    environment.shadows = (given->flags & REPRISE_SCENERY_NO_SHADOWS) == 0;
    environment.rotation = given->rotation_degrees * kRadiansPerDegree;
    environment.ground_shadow = given->ground_shadow;
    environment.fog = {color_of(given->fog_color), given->fog_density, given->fog_start};
    return {};
  });
}

reprise_result reprise_play_animation(reprise_engine engine, reprise_view view, const char* name,
                                      const reprise_animation* options) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    const Result<reprise_animation> given =
        options == nullptr ? reprise_animation{} : read_struct(options, "options");
    if (!given) return given.error();
    if (!finite({given->speed, given->fade_seconds, given->start_seconds}) ||
        given->fade_seconds < 0 || given->start_seconds < 0) {
      return invalid("options: every number must be finite, and times zero or more");
    }
    if (given->flags > (REPRISE_PLAY_ONCE | REPRISE_PLAY_STILL)) {
      return Error{ErrorCode::Unsupported, "options: a flag is unknown to this library"};
    }
    if (Result<> checked = check_name(name == nullptr ? "" : name); !checked) return checked;
    const bool still = (given->flags & REPRISE_PLAY_STILL) != 0;
    Playback& playback = description.model.current().playback;
    playback = {.clip = name == nullptr ? Playback::Clip::First : Playback::Clip::Named,
                .name = name == nullptr ? "" : name,
                .options = {.loop = (given->flags & REPRISE_PLAY_ONCE) == 0,
                            .speed = still ? 0 : or_default(given->speed, 1),
                            .fade_seconds = given->fade_seconds,
                            .start_seconds = given->start_seconds},
                .serial = playback.serial + 1};
    return {};
  });
}

reprise_result reprise_stop_animation(reprise_engine engine, reprise_view view,
                                      float fade_seconds) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    if (!finite({fade_seconds}) || fade_seconds < 0) return invalid("fade must be zero or more");
    Playback& playback = description.model.current().playback;
    playback = {.clip = Playback::Clip::None,
                .options = {.fade_seconds = fade_seconds},
                .serial = playback.serial + 1};
    return {};
  });
}

reprise_result reprise_set_morph(reprise_engine engine, reprise_view view, const char* name,
                                 float weight) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    if (!finite({weight})) return invalid("weight must be finite");
    const Result<float*> slot = slot_for(description.model.current().morphs, name);
    if (!slot) return slot.error();
    **slot = weight;
    return {};
  });
}

reprise_result reprise_set_variant(reprise_engine engine, reprise_view view, const char* name) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    const char* variant = name == nullptr ? "" : name;
    if (Result<> checked = check_name(variant); !checked) return checked;
    description.model.current().variant = variant;
    return {};
  });
}

reprise_result reprise_set_material(reprise_engine engine, reprise_view view, const char* name,
                                    const reprise_material* material) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    const Result<reprise_material> given = read_struct(material, "material");
    if (!given) return given.error();
    if (given->fields >= 2 * REPRISE_MATERIAL_ROUGHNESS) {
      return Error{ErrorCode::Unsupported, "material: a field is unknown to this library"};
    }
    const auto sets = [&](std::uint32_t field) { return (given->fields & field) != 0; };
    const auto in_range = [](float value) { return value >= 0 && value <= 1; };
    if ((sets(REPRISE_MATERIAL_METALLIC) && !in_range(given->metallic)) ||
        (sets(REPRISE_MATERIAL_ROUGHNESS) && !in_range(given->roughness))) {
      return invalid("material: metallic and roughness are from 0 to 1");
    }
    const Result<MaterialChange*> slot = slot_for(description.model.current().materials, name);
    if (!slot) return slot.error();
    MaterialChange& factors = **slot;
    if (sets(REPRISE_MATERIAL_BASE_COLOR)) factors.base_color = color_of(given->base_color);
    if (sets(REPRISE_MATERIAL_EMISSIVE)) factors.emissive = color_of(given->emissive);
    if (sets(REPRISE_MATERIAL_METALLIC)) factors.metallic = given->metallic;
    if (sets(REPRISE_MATERIAL_ROUGHNESS)) factors.roughness = given->roughness;
    return {};
  });
}

reprise_result reprise_get_model_info(reprise_engine engine, reprise_view view,
                                      reprise_model_info* info) {
  return read(engine, view, [&](const ViewDescription&, const ModelInfo* model) -> Result<> {
    if (model == nullptr) return no_model();
    const auto [min, max] = model->bounds.empty() ? Bounds{{}, {}} : model->bounds;
    return write_struct(info, "info",
                        {.animations = static_cast<uint32_t>(model->clips.size()),
                         .morphs = static_cast<uint32_t>(model->morphs.size()),
                         .materials = static_cast<uint32_t>(model->materials.size()),
                         .cameras = static_cast<uint32_t>(model->cameras),
                         .min = {min.x, min.y, min.z},
                         .max = {max.x, max.y, max.z},
                         .variants = static_cast<uint32_t>(model->variants.size()),
                         .warnings = static_cast<uint32_t>(model->warnings.size())});
  });
}

reprise_result reprise_get_name(reprise_engine engine, reprise_view view, int32_t list,
                                uint32_t index, char* buffer, size_t* size) {
  return read(engine, view, [&](const ViewDescription&, const ModelInfo* model) -> Result<> {
    if (size == nullptr || (buffer == nullptr && *size != 0)) {
      return invalid("size or buffer is null");
    }
    if (list < REPRISE_LIST_ANIMATIONS || list > REPRISE_LIST_WARNINGS)
      return invalid("no such list");
    if (model == nullptr) return no_model();
    const std::array lists = {&model->clips, &model->morphs, &model->materials, &model->variants,
                              &model->warnings};
    const std::vector<std::string>& names = *lists[list];
    if (index >= names.size()) {
      return Error{ErrorCode::NotFound, "the list has " + std::to_string(names.size()) + " names"};
    }
    const std::string& name = names[index];
    if (std::exchange(*size, name.size() + 1) <= name.size()) {
      return Error{ErrorCode::TooLarge, "the name does not fit the buffer"};
    }
    buffer[name.copy(buffer, name.size())] = '\0';
    return {};
  });
}
