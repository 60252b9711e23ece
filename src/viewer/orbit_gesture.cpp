#include "viewer/orbit_gesture.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace reprise {
namespace {

constexpr float kMemorySeconds = 0.04F;
// Touches that a host sends in one burst would otherwise make any speed.
constexpr float kLeastSeconds = 0.016F;

float distance(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

}  // namespace

OrbitGesture::Step OrbitGesture::follow(const Touch& touch, Size view) {
  const Vec2 at = {touch.x, touch.y};
  auto finger = std::find_if(fingers_.begin(), fingers_.end(),
                             [&](const auto& held) { return held && held->id == touch.id; });
  if (touch.phase == TouchPhase::Down) {
    if (finger == fingers_.end()) {
      finger = std::find(fingers_.begin(), fingers_.end(), std::nullopt);
    }
    if (finger != fingers_.end()) *finger = Finger{touch.id, at, touch.time_ns};
    recent_turn_ = {};
    recent_seconds_ = 0;
    return {};
  }
  if (finger == fingers_.end()) return {};
  const Finger before = *std::exchange(*finger, Finger{touch.id, at, touch.time_ns});
  const float seconds = std::max(static_cast<float>(touch.time_ns - before.time_ns) * 1e-9F, 0.0F);
  const float kept = std::exp(-seconds / kMemorySeconds);
  recent_turn_ = {recent_turn_.x * kept, recent_turn_.y * kept};
  recent_seconds_ = recent_seconds_ * kept + seconds;
  const auto& other = fingers_[finger == fingers_.begin() ? 1 : 0];
  if (touch.phase != TouchPhase::Move) {
    finger->reset();
    if (touch.phase != TouchPhase::Up || other) return {};
    const float took = std::max(recent_seconds_, kLeastSeconds);
    return {.spin = {recent_turn_.x / took, recent_turn_.y / took}};
  }

  const Vec2 moved = {at.x - before.at.x, at.y - before.at.y};
  if (other) {
    return {.zoom = std::max(distance(at, other->at), 1.0F) /
                    std::max(distance(before.at, other->at), 1.0F),
            .pan = {moved.x / 2, moved.y / 2}};
  }
  // A drag across the shorter side is half a turn, and the model follows the finger.
  const float radians_per_pixel =
      std::numbers::pi_v<float> /
      static_cast<float>(std::max(std::min(view.width, view.height), 1));
  const Vec2 turn = {-moved.x * radians_per_pixel, moved.y * radians_per_pixel};
  recent_turn_ = {recent_turn_.x + turn.x, recent_turn_.y + turn.y};
  return {.turn = turn};
}

}  // namespace reprise
