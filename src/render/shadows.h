#pragma once

#include <glm/mat4x4.hpp>
#include <optional>

#include "render/frustum.h"
#include "scene/snapshot.h"

// Where the cameras of the shadow passes stand.

namespace reprise::render {

struct ShadowView {
  glm::mat4 view_projection;
  float texel = 0;  // Its width in the world; for a spot light, at a distance of 1.
};

// Of one light's map. An atlas has two of them a side.
int shadow_side(Size view, bool in_atlas);
// Covers what `camera` sees, and all that may shade it. Empty if the light reaches none of that.
std::optional<ShadowView> fit_light_shadow(const Snapshot& snapshot, const PlacedLight& light,
                                           const Frustum& camera, int side);

inline constexpr int kGroundSide = 128;   // In texels.
inline constexpr int kGroundMargin = 16;  // Of those, on each side, for the blur to spread into.

// A square on the ground, and a camera that looks up from it with +X to the right and +Z up.
struct GroundView {
  glm::mat4 view_projection;
  glm::vec3 center;
  float half_side = 0;
};

// Empty if nothing is above the ground.
std::optional<GroundView> fit_ground_shadow(const Snapshot& snapshot);

}  // namespace reprise::render
