#pragma once

#include <span>
#include <vector>

#include "scene/model_data.h"

namespace reprise {

// Where a mesh stands and how it is bent: the CPU's counterpart of the vertex shader.
struct Deformation {
  const Affine& world;             // Unused if there are joints.
  std::span<const Affine> joints;  // None, or one for each of the mesh's joint_bounds.
  std::span<const float> weights;  // One for each of the mesh's targets.

  bool mirrors() const { return determinant(joints.empty() ? world : joints.front()) < 0; }
};

// A node's part of `all`, which is laid out as the model's own weights are.
template <class Weights>
auto weights_of(const ModelData& model, const ModelNode& node, Weights& all) {
  const bool none = node.first_weight == kNone;
  return std::span(all).subspan(none ? 0 : node.first_weight,
                                none ? 0 : model.meshes[node.mesh].targets.size());
}

// Holds every vertex, without visiting any.
Bounds deformed_bounds(const Mesh& mesh, const Deformation& deformation);
// A copy that has in memory what deform_positions and index_at read.
Result<Primitive> read_geometry(Primitive primitive, const Deformation& deformation);
void deform_positions(const Primitive& primitive, const Deformation& deformation,
                      std::vector<Vec3>& positions);
// Of the model's meshes in its rest pose.
Bounds rest_bounds(const ModelData& model);
// The same with each node's own matrix, and all morph weights, given.
Bounds pose_bounds(const ModelData& model, std::vector<Affine> locals,
                   std::span<const float> weights);
Affine rest_matrix(const ModelData& model, const ModelNode& node);

}  // namespace reprise
