#pragma once

#include <cstdint>

#include "scene/snapshot.h"

namespace reprise::render {

inline constexpr Bounds kRehearsalBounds = {{-1, -1, -1}, {1, 1, 1}};

// Adds one item for each way in which the snapshot's model shows one of its meshes: skinned or not,
// and mirrored or not. All are at the origin, whether or not a copy of the model is in the scene.
void add_rehearsal_items(std::uint32_t model, Snapshot& snapshot);

}  // namespace reprise::render
