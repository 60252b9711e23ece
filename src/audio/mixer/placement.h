#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "reprise/mixer.h"

namespace reprise {

struct Placement {
  float gain = 1;
  float pan = 0;
};

// All that matters of a listener to two speakers.
struct Ears {
  Vec3 position;
  Vec3 right{1, 0, 0};  // Of unit length.
  bool operator==(const Ears&) const = default;
};

// `right` is not finite if the listener's forward and up lie on one line.
inline Ears ears_of(const Listener& listener) {
  const Vec3 a = listener.forward;
  const Vec3 b = listener.up;
  const Vec3 right{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  return {listener.position, right * (1 / std::hypot(right.x, right.y, right.z))};
}

inline Placement place(const Emitter& emitter, const Ears& ears) {
  const auto dot = [](Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; };
  const Vec3 offset = emitter.position - ears.position;
  // Inside min_distance the pan narrows, so that passing through the listener is no jump.
  const float distance = std::max(std::sqrt(dot(offset, offset)), emitter.min_distance);
  const float edge =
      4 * (emitter.max_distance - distance) / (emitter.max_distance - emitter.min_distance);
  return {emitter.min_distance / distance * std::clamp(edge, 0.0F, 1.0F),
          std::clamp(dot(offset, ears.right) / distance, -1.0F, 1.0F)};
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
