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
bool casts_shadow(const Snapshot& snapshot, const PlacedLight& light);

// The camera, the surroundings, and the lights that matter most. `caster` is set to the one among
// them whose shadow is to be drawn, which comes first, or to null.
FrameBlock make_frame_block(const Snapshot& snapshot, const PlacedLight*& caster);

void set_target(const Snapshot& snapshot, Holds target, FrameBlock& frame);
// Premultiplied.
std::array<float, 4> clear_color(const Snapshot& snapshot, Holds target);

}  // namespace reprise::render
