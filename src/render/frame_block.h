#pragma once

#include "render/shader_interface.h"
#include "scene/snapshot.h"

namespace reprise::render {

// The camera, and the lights that matter most to it.
FrameBlock make_frame_block(const Snapshot& snapshot);

}  // namespace reprise::render
