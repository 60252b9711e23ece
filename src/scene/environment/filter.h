#pragma once

#include <cstdint>

#include "scene/environment/radiance.h"
#include "scene/model_data.h"

namespace reprise {

// The last so many levels go from a mirror's view to a matte surface's. A larger one before them is
// only for the sky. In the nth of them, roughness * (1.7 - 0.7 * roughness) is n / 5.
inline constexpr std::uint32_t kRoughnessLevels = 6;

// Makes the cube, and blurs each level by the GGX lobe of its roughness, as seen head on. A level
// has the faces +X, -X, +Y, -Y, +Z and -Z.
Texture filter_environment(const Job& job, const Panorama& panorama);

}  // namespace reprise
