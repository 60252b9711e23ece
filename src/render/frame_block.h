#pragma once

#include "render/shader_interface.h"
#include "scene/snapshot.h"

namespace reprise::render {

// What a pass's target holds.
enum class Holds {
  Encoded,   // Tone mapped, in sRGB.
  Linear,    // Tone mapped.
  Radiance,  // Only exposed.
};

float exposure_of(const Snapshot& snapshot);

// The camera and the surroundings, with no lights or shadows.
FrameBlock make_frame_block(const Snapshot& snapshot);

void set_target(const Snapshot& snapshot, Holds target, FrameBlock& frame);
// Premultiplied.
std::array<float, 4> clear_color(const Snapshot& snapshot, Holds target);

}  // namespace reprise::render
