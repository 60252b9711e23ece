#include "viewer/orbit_gesture.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace reprise {
namespace {

constexpr float kHalfTurn = std::numbers::pi_v<float>;
constexpr float kSteepestPitch = kHalfTurn * 89 / 180;
constexpr float kLeastZoom = 0.25F;
constexpr float kMostZoom = 8;

float distance(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

}  // namespace

Orbit OrbitGesture::follow(const Touch& touch, Size view, Orbit orbit) {
  const Vec2 at = {touch.x, touch.y};
  auto finger = std::find_if(fingers_.begin(), fingers_.end(),
                             [&](const auto& held) { return held && held->id == touch.id; });
  if (touch.phase == TouchPhase::Down) {
    if (finger == fingers_.end()) {
      finger = std::find(fingers_.begin(), fingers_.end(), std::nullopt);
    }
    if (finger != fingers_.end()) *finger = Finger{touch.id, at};
    return orbit;
  }
  if (finger == fingers_.end()) return orbit;
  if (touch.phase != TouchPhase::Move) {
    finger->reset();
    return orbit;
  }

  const Vec2 from = std::exchange((*finger)->at, at);
  if (const auto& other = fingers_[finger == fingers_.begin() ? 1 : 0]) {
    const float before = std::max(distance(from, other->at), 1.0F);
    const float after = std::max(distance(at, other->at), 1.0F);
    // A host may have set a zoom beyond the gesture's range; a pinch must not jump from there.
    orbit.zoom = std::clamp(orbit.zoom * after / before, std::min(kLeastZoom, orbit.zoom),
                            std::max(kMostZoom, orbit.zoom));
    return orbit;
  }
  // A drag across the shorter side is half a turn, and the model follows the finger.
  const float radians_per_pixel = kHalfTurn / std::max(std::min(view.width, view.height), 1);
  orbit.yaw = std::remainder(orbit.yaw - (at.x - from.x) * radians_per_pixel, 2 * kHalfTurn);
  orbit.pitch = std::clamp(orbit.pitch + (at.y - from.y) * radians_per_pixel, -kSteepestPitch,
                           kSteepestPitch);
  return orbit;
}

}  // namespace reprise
