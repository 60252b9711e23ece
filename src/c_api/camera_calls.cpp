// The C API's calls on the viewer's camera.

#include "c_api/description.h"

using namespace reprise;
using namespace reprise::c_api;

namespace {

constexpr float kDefaultFovDegrees = 40;

Result<CameraDescription> camera_of(const reprise_camera& given) {
  const auto [x, y, z] = given.target;
  if (!finite({given.yaw_degrees, given.pitch_degrees, given.zoom, given.distance, x, y, z,
               given.fov_degrees}) ||
      !finite(vector_of(given.pan))) {
    return invalid("camera: every number must be finite");
  }
  if (std::abs(given.pitch_degrees) > 90) return invalid("camera: pitch is from -90 to 90 degrees");
  if (given.zoom < 0 || given.distance < 0) return invalid("camera: zoom or distance is negative");
  if (given.fov_degrees < 0 || given.fov_degrees >= 180) {
    return invalid("camera: the field of view is between 0 and 180 degrees");
  }
  CameraDescription camera = {
      .orbit = {given.yaw_degrees * kRadiansPerDegree, given.pitch_degrees * kRadiansPerDegree,
                or_default(given.zoom, 1), vector_of(given.pan)},
      .distance = given.distance,
      .target = {x, y, z},
      .fov_y = or_default(given.fov_degrees, kDefaultFovDegrees) * kRadiansPerDegree};
  if (given.model_camera != 0) camera.model_camera = given.model_camera - 1;
  return camera;
}

Result<> check_seconds(float seconds) {
  return finite({seconds}) && seconds >= 0 ? Result<>() : invalid("seconds must be zero or more");
}

Result<CameraControls> controls_of(const reprise_controls& given) {
  if (given.flags >= 2 * REPRISE_CONTROLS_PAN) return unknown_flag("controls");
  const auto range = [&](std::uint32_t flag, const float (&ends)[2], float unit) {
    return (given.flags & flag) == 0 ? std::nullopt
                                     : std::optional(Range{ends[0] * unit, ends[1] * unit});
  };
  const CameraControls controls = {
      .yaw = range(REPRISE_CONTROLS_LIMIT_YAW, given.yaw_degrees, kRadiansPerDegree),
      .pitch = range(REPRISE_CONTROLS_LIMIT_PITCH, given.pitch_degrees, kRadiansPerDegree),
      .zoom = range(REPRISE_CONTROLS_LIMIT_ZOOM, given.zoom, 1),
      .inertia = (given.flags & REPRISE_CONTROLS_INERTIA) != 0,
      .pan = (given.flags & REPRISE_CONTROLS_PAN) != 0,
      .auto_rotate = given.auto_rotate * kRadiansPerDegree};
  const auto within = [](const std::optional<Range>& ends, float least, float most) {
    return !ends || (least <= ends->least && ends->least <= ends->most && ends->most <= most);
  };
  if (!within(controls.yaw, -360 * kRadiansPerDegree, 360 * kRadiansPerDegree) ||
      !within(controls.pitch, -90 * kRadiansPerDegree, 90 * kRadiansPerDegree) ||
      !within(controls.zoom, 1e-3F, 1e3F)) {
    return invalid(
        "controls: each limit is a least and a most: yaw within 360 degrees of zero, pitch within "
        "90, and zoom from 0.001 to 1000");
  }
  if (!finite({given.auto_rotate})) return invalid("controls: auto_rotate must be finite");
  return controls;
}

}  // namespace

reprise_result reprise_set_camera(reprise_engine engine, reprise_view view,
                                  const reprise_camera* camera) {
  return reprise_move_camera(engine, view, camera, 0);
}

reprise_result reprise_move_camera(reprise_engine engine, reprise_view view,
                                   const reprise_camera* camera, float seconds) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    if (Result<> checked = check_seconds(seconds); !checked) return checked;
    const Result<reprise_camera> given = read_optional(camera, "camera");
    Result<CameraDescription> next = given ? camera_of(*given) : given.error();
    if (!next) return next.error();
    next->move_seconds = seconds;
    next->serial = description.camera.serial + 1;
    description.camera = *std::move(next);
    return {};
  });
}

reprise_result reprise_focus_part(reprise_engine engine, reprise_view view, const char* name,
                                  float seconds) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    if (Result<> checked = check_name(name); !checked) return checked;
    if (Result<> checked = check_seconds(seconds); !checked) return checked;
    description.camera.part = name;
    description.camera.move_seconds = seconds;
    ++description.camera.serial;
    return {};
  });
}

reprise_result reprise_set_controls(reprise_engine engine, reprise_view view,
                                    const reprise_controls* controls) {
  return change(engine, view, [&](ViewDescription& description) -> Result<> {
    const Result<reprise_controls> given = read_optional(controls, "controls");
    const Result<CameraControls> next = given ? controls_of(*given) : given.error();
    if (!next) return next.error();
    description.controls = *next;
    return {};
  });
}

reprise_result reprise_get_camera(reprise_engine engine, reprise_view view,
                                  reprise_camera* camera) {
  return read(engine, view, [&](const ViewDescription& description, const ModelInfo*) {
    const CameraDescription& set = description.camera;
    const Orbit orbit = description.controls.limit(set.turned.value_or(set.orbit));
    return write_struct(
        camera, "camera",
        {.yaw_degrees = orbit.yaw / kRadiansPerDegree,
         .pitch_degrees = std::clamp(orbit.pitch / kRadiansPerDegree, -90.0F, 90.0F),
         .zoom = orbit.zoom,
         .distance = set.distance,
         .target = {set.target.x, set.target.y, set.target.z},
         .fov_degrees = set.fov_y / kRadiansPerDegree,
         .model_camera = static_cast<uint32_t>(set.model_camera ? *set.model_camera + 1 : 0),
         .pan = {orbit.pan.x, orbit.pan.y, orbit.pan.z}});
  });
}
