#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "reprise/input.h"
#include "reprise/math.h"
#include "reprise/size.h"

namespace reprise {

// One finger turns the camera around the model, and two pinch and pan. Further fingers are ignored.
class OrbitGesture {
 public:
  // What one touch asks for.
  struct Step {
    Vec2 turn;  // Yaw and pitch.
    float zoom = 1;
    Vec2 pan;   // In pixels.
    Vec2 spin;  // As the last finger lifts: how fast it was turning, in a second.
  };

  Step follow(const Touch& touch, Size view);

 private:
  struct Finger {
    int id = 0;
    Vec2 at;
    std::int64_t time_ns = 0;
  };

  std::array<std::optional<Finger>, 2> fingers_;
  // The recent turns and the time that they took. Both fade, so the ratio is the present speed.
  Vec2 recent_turn_;
  float recent_seconds_ = 0;
};

}  // namespace reprise
