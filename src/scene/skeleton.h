#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "scene/model_data.h"

// What joins the nodes of two files: their names.

namespace reprise {

// "mixamorig:Hips" also answers to "Hips", and the other way round. The model must outlive it.
class NodeNames {
 public:
  explicit NodeNames(const ModelData& model);

  // kNone if there is none. The root, which no file has, is never found.
  std::uint32_t find(std::string_view name) const;

 private:
  std::map<std::string_view, std::uint32_t> nodes_;
};

// The same for one name, without allocating.
std::uint32_t find_node(const ModelData& model, std::string_view name);
// An error that lists some of the names that there are.
Error no_such_node(const ModelData& model, std::string_view name);

// Of each node, in its model's space.
std::vector<Affine> rest_worlds(const ModelData& model);

struct GarmentJoint {
  std::uint32_t follows = kNone;  // The body's node.
  Affine offset;                  // From that one's axes and units to its own.
};

// One for each of the garment's nodes.
Result<std::vector<GarmentJoint>> fit_garment(const ModelData& garment, const ModelData& body);

}  // namespace reprise
