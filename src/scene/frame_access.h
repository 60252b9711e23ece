#pragma once

#include "reprise/math.h"
#include "reprise/size.h"

namespace reprise {

class Scene;
struct Snapshot;

// What the frame loop does with a scene, and games do not. Thread: the Game role.
// In steady state none of these allocates.

void advance(Scene& scene, float seconds);
// Replaces the snapshot's contents with all that the Render role needs; it shares no mutable state.
void capture(Scene& scene, Size size, Snapshot& snapshot);
// Whether a frame now would differ from the last capture, or an animation plays.
bool needs_frame(const Scene& scene);
// What the default camera frames. The first call after a change of models or clips allocates.
Bounds framed_bounds(Scene& scene);
// Drops the snapshot's references to models, and keeps its capacity.
void release(Snapshot& snapshot);

}  // namespace reprise
