#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "scene/model_data.h"

// Packs morph targets as MorphSpan describes, and reads them as the vertex shader does.

namespace reprise {

using MorphTexel = std::array<float, 4>;

// `deltas` has `streams` for each vertex in turn. Adds those of the vertices that move to `texels`,
// unless it would then have more than `most`.
std::optional<MorphSpan> pack_morph_target(std::span<const Vec3> deltas, std::uint32_t streams,
                                           std::size_t most, std::vector<MorphTexel>& texels);

// The texel of the vertex's first stream, or kNone if the target leaves it alone.
std::uint32_t find_morph_texel(const MorphSpan& span, std::uint32_t streams,
                               std::span<const MorphTexel> texels, std::uint32_t vertex);

}  // namespace reprise
