#pragma once

#include <span>

#include "scene/gltf/accessor.h"

namespace reprise::gltf {

// `places` is what import_nodes returned. Channels for nodes outside the scene are left out.
void import_clips(Document& document, Accessors& accessors, std::span<const std::uint32_t> places,
                  ModelData& model);

}  // namespace reprise::gltf
