#pragma once

#include <memory>

#include "scene/gltf/accessor.h"
#include "scene/gltf/meshopt.h"

namespace draco {
class Mesh;
}

// The optional decoders. Each is defined only in a build that has it.

namespace reprise::gltf {

inline constexpr bool kWithDraco = REPRISE_WITH_DRACO;
inline constexpr bool kWithKtx2 = REPRISE_WITH_KTX2;
inline constexpr bool kWithMeshopt = REPRISE_WITH_MESHOPT;
inline constexpr bool kWithWebp = REPRISE_WITH_WEBP;

// A primitive's KHR_draco_mesh_compression.
std::shared_ptr<const draco::Mesh> decode_draco(Document& document, const Json& extension);
Accessor draco_indices(Job& job, const draco::Mesh& mesh);
// `declared` is the accessor that the primitive names for the attribute with this id.
Accessor draco_attribute(Job& job, const draco::Mesh& mesh, const Json& id,
                         const Accessor& declared);

}  // namespace reprise::gltf
