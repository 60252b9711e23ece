#pragma once

#include <map>
#include <string>

#include "scene/gltf/accessor.h"
#include "scene/gltf/materials.h"

namespace reprise::gltf {

// Imports each mesh when a node first uses it.
class Meshes {
 public:
  Meshes(Document& document, Accessors& accessors, Materials& materials, ModelData& model)
      : document_(document), accessors_(accessors), materials_(materials), model_(model) {}

  // Returns its place in the model.
  std::uint32_t use(const Json& index);

 private:
  Mesh read_mesh(const Json& json);
  void name_targets(const Json& json, Mesh& mesh);

  Document& document_;
  Accessors& accessors_;
  Materials& materials_;
  ModelData& model_;
  std::map<std::uint32_t, std::uint32_t> used_;
  std::map<std::string, std::uint32_t> morph_names_;
};

}  // namespace reprise::gltf
