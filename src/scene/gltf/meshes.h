#pragma once

#include <map>
#include <string>
#include <vector>

#include "scene/gltf/accessor.h"
#include "scene/gltf/materials.h"

namespace reprise::gltf {

// Imports each mesh when a node first uses it.
class Meshes {
 public:
  // From a joint's index in a skin to its index in a mesh's vertices.
  using JointPlaces = std::map<std::uint16_t, std::uint16_t>;

  Meshes(Document& document, Accessors& accessors, Materials& materials, ModelData& model)
      : document_(document), accessors_(accessors), materials_(materials), model_(model) {}

  // Returns its place in the model.
  std::uint32_t use(const Json& index);
  const JointPlaces& joints_of(std::uint32_t place) const { return joints_[place]; }

 private:
  Mesh read_mesh(const Json& json);
  void name_targets(const Json& json, Mesh& mesh);

  Document& document_;
  Accessors& accessors_;
  Materials& materials_;
  ModelData& model_;
  std::map<std::uint32_t, std::uint32_t> used_;
  std::vector<JointPlaces> joints_;  // For each mesh of the model.
  std::map<std::string, std::uint32_t> morph_names_;
};

}  // namespace reprise::gltf
