#pragma once

#include "render/shader_interface.h"
#include "scene/snapshot.h"

namespace reprise::render {

bool casts_shadow(const Snapshot& snapshot, const PlacedLight& light);

// The camera, the surroundings, and the lights that matter most. `caster` is set to the one among
// them whose shadow is to be drawn, which comes first, or to null.
FrameBlock make_frame_block(const Snapshot& snapshot, const PlacedLight*& caster);

// Within 0 and 1. As radiance, it is what tone mapping would turn into that colour.
glm::vec4 shown_color(const Color& color, bool as_radiance);
// Premultiplied, for a target that holds kEncoded, kLinear or kRadiance.
std::array<float, 4> clear_color(const Color& background, int target);

}  // namespace reprise::render
