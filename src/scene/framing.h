#pragma once

#include "reprise/math.h"

namespace reprise {

struct ModelCopy;
struct SceneState;

// What the default camera frames: of each copy, all that its latest clip shows from start to end,
// or its rest pose if that serves. It is kept until models come or go, since a camera that followed
// each frame's bounds would never stand still.
Bounds framed_bounds(SceneState& scene);
// After a copy's clip has changed. It frames anew only if the new one would leave the view, or be
// lost in it.
void reframe_if_needed(SceneState& scene, const ModelCopy& copy);

}  // namespace reprise
