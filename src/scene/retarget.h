#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/model_data.h"

namespace reprise {

// How one model's clip moves another, whose bones may have other lengths, axes and rest poses.
// Joints keep their own offsets, and turn so that each bone points as the clip's does.
struct Retargeting {
  // Turns a channel's value into the target's.
  struct Joint {
    void apply(Property property, std::span<float> value) const;

    Quat before;
    Quat after;
    Transform source;  // At rest, as is the next.
    Transform target;
    float stride = 1;  // The target's units of motion for each of the source's.
  };
  // A joint that the clip leaves at its own rest, which is not the target's.
  struct Held {
    std::uint32_t node = 0;
    Quat rotation;
  };

  std::vector<std::uint32_t> nodes;  // For each channel; may be kNone.
  std::vector<Joint> joints;         // For each channel, or empty if the skeletons are the same.
  std::vector<Held> held;
};

Retargeting retarget(const ModelData& source, const Clip& clip, const ModelData& target);

}  // namespace reprise
