#pragma once

#include <array>
#include <optional>

#include "reprise/input.h"
#include "reprise/scene.h"

namespace reprise {

// One finger turns the camera around the model, and two pinch. Further fingers are ignored.
class OrbitGesture {
 public:
  // Returns `orbit` as this touch leaves it.
  Orbit follow(const Touch& touch, Size view, Orbit orbit);

 private:
  struct Finger {
    int id = 0;
    Vec2 at;
  };

  std::array<std::optional<Finger>, 2> fingers_;
};

}  // namespace reprise
