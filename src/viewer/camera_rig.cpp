#include "viewer/camera_rig.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "scene/affine.h"
#include "scene/frame_access.h"
#include "scene/viewer_access.h"

namespace reprise {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;
constexpr float kSteepestPitch = kTurn * 89 / 360;
constexpr Range kUsualZoom = {0.25F, 8};
constexpr float kFarOverNear = 2000;
constexpr float kCoastSeconds = 0.25F;
constexpr float kFastestSpin = 3 * kTurn;
constexpr float kSlowestSpin = 0.02F;
constexpr float kPartMargin = 1.15F;

void turn(Orbit& orbit, Vec2 by) {
  if (by == Vec2{}) return;
  orbit.yaw += by.x;
  orbit.pitch = std::clamp(orbit.pitch + by.y, -kSteepestPitch, kSteepestPitch);
}

Vec2 middle_of(Size size) {
  return {static_cast<float>(size.width) / 2, static_cast<float>(size.height) / 2};
}

}  // namespace

void CameraRig::take_model(const Scene& scene) {
  model_cameras_ = scene.cameras();
  is_placed_ = false;
  move_.reset();
  spin_ = {};
}

bool CameraRig::uses_model_camera() const {
  return camera_.model_camera && *camera_.model_camera < model_cameras_.size();
}

Orbit CameraRig::goal() const { return controls_.limit(camera_.turned.value_or(camera_.orbit)); }

Orbit CameraRig::shown() const {
  const Orbit to = goal();
  if (!move_) return to;
  const Orbit& from = move_->from;
  const float share = move_->elapsed / move_->seconds;
  const float eased = share * share * (3 - 2 * share);
  // Between limits, the short way round may be barred.
  const float yaw = controls_.yaw ? to.yaw - from.yaw : std::remainder(to.yaw - from.yaw, kTurn);
  return controls_.limit({from.yaw + yaw * eased, std::lerp(from.pitch, to.pitch, eased),
                          from.zoom * std::pow(to.zoom / from.zoom, eased),
                          from.pan + (to.pan - from.pan) * eased});
}

// As it was last placed.
CameraRig::Aim CameraRig::aim(DescribedView& view) const {
  Scene& scene = view.scene();
  const bool frames = camera_.distance == 0;
  const Vec3 target = (frames ? framed_bounds(scene).center() : camera_.target) + shown().pan;
  const float distance = length(scene.ray_through({}, view.size()).origin - target);
  return {target, distance * std::tan((frames ? Camera{}.fov_y : camera_.fov_y) / 2)};
}

void CameraRig::follow(DescribedView& view, const ViewDescription& description) {
  const bool is_new = description.camera.serial != camera_.serial;
  const bool eases = is_new && description.camera.move_seconds > 0 && is_placed_ &&
                     view.is_shown() && !uses_model_camera();
  Orbit from = shown();
  const Aim before = eases ? aim(view) : Aim{};
  if (is_new) {
    move_.reset();
    spin_ = {};
  }
  camera_ = description.camera;
  controls_ = description.controls;
  is_placed_ = true;
  place(view.scene());
  const bool awaits_model = description.model.wanted && !description.model.wanted_failed;
  if (!camera_.part.empty() && !awaits_model) look_at_part(view);
  if (!eases || uses_model_camera()) return;

  // The two may orbit different points at different distances.
  const Aim after = aim(view);
  from.pan = goal().pan + (before.target - after.target);
  from.zoom = goal().zoom * after.reach / before.reach;
  if (!(from.zoom > 0 && std::isfinite(from.zoom))) return;
  move_ = {controls_.limit(from), camera_.move_seconds};
  place(view.scene());
}

void CameraRig::look_at_part(DescribedView& view) {
  Scene& scene = view.scene();
  const std::string name = std::exchange(camera_.part, {});
  Result<Node> part = find_part(scene, view.model(), name);
  if (const Node other = part ? Node{} : scene.find(name)) part = other;
  if (part) {
    const Aim now = aim(view);
    const Bounds bounds = part_bounds(scene, *part);
    const Vec3 target =
        bounds.empty() ? to_affine(scene.world_matrix(*part)).column(3) : bounds.center();
    const Vec2 middle = middle_of(view.size());
    const float narrowness = middle.x > 0 ? std::max(middle.y / middle.x, 1.0F) : 1;
    const float reach = length(bounds.size()) / 2 * kPartMargin * narrowness;
    Orbit orbit = goal();
    orbit.pan = orbit.pan + (target - now.target);
    if (reach > 0 && now.reach > 0) orbit.zoom *= now.reach / reach;
    camera_.turned = controls_.limit(orbit);
    place(scene);
  } else {
    view.report(view.id(), part.error());
  }
  view.amend(view.id(), [&](ViewDescription& description) {
    if (description.camera.serial != camera_.serial) return;
    description.camera.part.clear();
    description.camera.turned = camera_.turned;
  });
}

void CameraRig::touch(DescribedView& view, const Touch& touch) {
  const OrbitGesture::Step step = gesture_.follow(touch, view.size());
  const std::optional<Orbit> caught = move_ ? std::optional(shown()) : std::nullopt;
  const bool pans = controls_.pan && is_placed_ && step.pan != Vec2{};
  const Vec3 pan = pans ? pan_for(view, step.pan) : Vec3{};
  move_.reset();
  // The description may be newer than what `follow` has seen, and the touch belongs on top of it.
  std::uint32_t serial = 0;
  Orbit turned;
  view.amend(view.id(), [&](ViewDescription& description) {
    CameraDescription& camera = description.camera;
    CameraControls& controls = description.controls;
    Orbit orbit = controls.limit(camera.turned.value_or(camera.orbit));
    if (caught && camera.serial == camera_.serial) orbit = *caught;
    turn(orbit, step.turn);
    if (!controls.yaw && step.turn != Vec2{}) orbit.yaw = std::remainder(orbit.yaw, kTurn);
    if (controls.yaw) orbit.yaw = std::clamp(orbit.yaw, controls.yaw->least, controls.yaw->most);
    // A host may have set a zoom beyond the usual range; a pinch must not jump from there.
    const Range zoom = controls.zoom.value_or(
        Range{std::min(kUsualZoom.least, orbit.zoom), std::max(kUsualZoom.most, orbit.zoom)});
    orbit.zoom = std::clamp(orbit.zoom * step.zoom, zoom.least, zoom.most);
    orbit.pan = orbit.pan + pan;
    camera.turned = turned = controls.limit(orbit);
    controls.auto_rotate = 0;
    serial = camera.serial;
  });
  controls_.auto_rotate = 0;
  const auto limit = [](float speed) { return std::clamp(speed, -kFastestSpin, kFastestSpin); };
  spin_ = controls_.inertia ? Vec2{limit(step.spin.x), limit(step.spin.y)} : Vec2{};
  if (!is_placed_ || serial != camera_.serial) return;
  camera_.turned = turned;
  place(view.scene());  // Now, so that it is not a frame late.
}

// What lies at the target follows the fingers, but the target stays near the content.
Vec3 CameraRig::pan_for(DescribedView& view, Vec2 pixels) const {
  Scene& scene = view.scene();
  const Vec2 middle = middle_of(view.size());
  const Ray from = scene.ray_through(middle, view.size());
  const Ray to = scene.ray_through({middle.x + pixels.x, middle.y + pixels.y}, view.size());
  const Vec3 across = from.direction - to.direction * (1 / dot(from.direction, to.direction));
  const Vec3 before = shown().pan;
  const Vec3 wanted = before + across * length(aim(view).target - from.origin);
  const float most = std::max(length(framed_bounds(scene).size()) / 2, length(before));
  return (length(wanted) > most ? normalize(wanted) * most : wanted) - before;
}

bool CameraRig::is_moving() const {
  return is_placed_ && !uses_model_camera() &&
         (move_ || spin_ != Vec2{} || controls_.auto_rotate != 0);
}

void CameraRig::advance(DescribedView& view, float seconds) {
  if (!is_moving()) return;
  if (move_) {
    move_->elapsed += seconds;
    if (move_->elapsed >= move_->seconds) move_.reset();
    return place(view.scene());
  }
  const float kept = std::exp(-seconds / kCoastSeconds);
  const float coasted = kCoastSeconds * (1 - kept);  // The same way at any frame rate.
  Orbit orbit = goal();
  turn(orbit,
       {spin_.x * coasted + controls_.auto_rotate * rotation_sign_ * seconds, spin_.y * coasted});
  spin_ = {spin_.x * kept, spin_.y * kept};
  if (std::hypot(spin_.x, spin_.y) < kSlowestSpin) spin_ = {};
  if (const std::optional<Range> yaw = controls_.yaw) {
    if (orbit.yaw < yaw->least || orbit.yaw > yaw->most) rotation_sign_ = -rotation_sign_;
    orbit.yaw = std::clamp(orbit.yaw, yaw->least, yaw->most);
  } else {
    orbit.yaw = std::remainder(orbit.yaw, kTurn);
  }
  turn_to(view, controls_.limit(orbit));
}

void CameraRig::turn_to(DescribedView& view, const Orbit& orbit) {
  camera_.turned = orbit;
  view.amend(view.id(), [&](ViewDescription& description) {
    if (description.camera.serial == camera_.serial) description.camera.turned = orbit;
  });
  place(view.scene());
}

void CameraRig::place(Scene& scene) {
  const Orbit orbit = shown();
  if (camera_.model_camera && uses_model_camera()) {
    scene.use_camera(model_cameras_[*camera_.model_camera]);
    return;
  }
  if (camera_.distance == 0) {
    scene.use_camera({});
    scene.set_orbit(orbit);
    return;
  }
  const Quat rotation = axis_angle({0, 1, 0}, orbit.yaw) * axis_angle({1, 0, 0}, -orbit.pitch);
  const float distance = camera_.distance / orbit.zoom;
  const Vec3 eye = camera_.target + orbit.pan + rotation * Vec3{0, 0, distance};
  const Bounds bounds = framed_bounds(scene);
  // With room for a clip that strays too little to be framed anew.
  const float farthest = length(bounds.center() - eye) + 2 * length(bounds.size());
  const float z_far = std::max(farthest, 2 * distance);

  if (!scene.contains(node_)) node_ = scene.add_node();
  scene.set_transform(node_, {.position = eye, .rotation = rotation});
  scene.set_camera(node_, Camera{.fov_y = camera_.fov_y,
                                 .z_near = std::min(z_far / kFarOverNear, distance / 4),
                                 .z_far = z_far});
  scene.use_camera(node_);
}

}  // namespace reprise
