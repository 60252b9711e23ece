#pragma once

#include <vector>

#include "scene/gltf/meshes.h"

namespace reprise::gltf {

// Imports the default scene's nodes with their meshes, skins, cameras and lights. Returns, for each
// node of the file, its place in the model or kNone.
std::vector<std::uint32_t> import_nodes(Document& document, Accessors& accessors, Meshes& meshes,
                                        ModelData& model, const Progress& progress);

}  // namespace reprise::gltf
