#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "reprise/mixer.h"

namespace reprise {

struct Placement {
  float gain = 1;
  float pan = 0;
};

// The listener's forward and up must be unit vectors at a right angle.
inline Placement place(const Emitter& emitter, const Listener& listener) {
  const glm::vec3 offset = emitter.position - listener.position;
  // Inside min_distance the pan narrows, so that passing through the listener is no jump.
  const float distance = std::max(glm::length(offset), emitter.min_distance);
  const float edge =
      4 * (emitter.max_distance - distance) / (emitter.max_distance - emitter.min_distance);
  const float sideways = glm::dot(offset, glm::cross(listener.forward, listener.up));
  return {emitter.min_distance / distance * std::clamp(edge, 0.0F, 1.0F),
          std::clamp(sideways / distance, -1.0F, 1.0F)};
}

// From each channel of a sound, to the left and the right of a bus.
using GainMatrix = std::array<std::array<float, 2>, 2>;

// Mono keeps its power as it pans. Stereo is untouched in the centre, and loses the far channel
// towards a side; at a point in the world it is folded to mono.
inline GainMatrix gain_matrix(int channels, Placement placement, bool is_point) {
  const auto [gain, pan] = placement;
  constexpr float kQuarterTurn = std::numbers::pi_v<float> / 2;
  if (channels == 2 && !is_point) {
    const float far = pan == 0 ? gain : gain * std::sin((1 - std::abs(pan)) * kQuarterTurn);
    return {{{pan > 0 ? far : gain, 0}, {0, pan < 0 ? far : gain}}};
  }
  const float share = gain / static_cast<float>(channels);
  const std::array sides = {share * std::sin((1 - pan) / 2 * kQuarterTurn),
                            share * std::sin((1 + pan) / 2 * kQuarterTurn)};
  return {sides, channels == 2 ? sides : std::array<float, 2>{}};
}

}  // namespace reprise
