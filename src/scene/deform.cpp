#include "scene/deform.h"

#include <algorithm>

#include "scene/packing.h"

#include "scene/morph_deltas.h"

namespace reprise {

Bounds deformed_bounds(const Mesh& mesh, const Deformation& deformation) {
  Bounds reach = {{}, {}};
  for (std::size_t i = 0; i < deformation.weights.size(); ++i) {
    const float weight = deformation.weights[i];
    const Bounds& target = mesh.targets[i].reach;
    reach.min = reach.min + (weight < 0 ? target.max : target.min) * weight;
    reach.max = reach.max + (weight < 0 ? target.min : target.max) * weight;
  }
  const auto morphed = [&](const Bounds& bounds) {
    return bounds.empty() ? bounds : Bounds{bounds.min + reach.min, bounds.max + reach.max};
  };
  if (deformation.joints.empty()) return deformation.world * morphed(mesh.bounds);
  // A skinned vertex is a weighted mean of points, each of which lies in its joint's box.
  Bounds all;
  for (std::size_t i = 0; i < deformation.joints.size(); ++i) {
    grow(all, deformation.joints[i] * morphed(mesh.joint_bounds[i]));
  }
  return all;
}

Result<Primitive> read_geometry(Primitive primitive, const Deformation& deformation) {
  if (std::ranges::all_of(deformation.weights, [](float weight) { return weight == 0; })) {
    primitive.morph_deltas = {};
  }
  for (Blob* blob : {&primitive.positions, &primitive.indices, &primitive.skin_vertices,
                     &primitive.morph_deltas}) {
    if (const Result<> loaded = blob->load(); !loaded) return loaded.error();
  }
  return primitive;
}

void deform_positions(const Primitive& primitive, const Deformation& deformation,
                      std::vector<Vec3>& positions) {
  const auto at_rest = view_as<Vec3>(primitive.positions);
  positions.assign(at_rest.begin(), at_rest.end());

  const auto deltas = view_as<MorphTexel>(primitive.morph_deltas);
  for (std::size_t target = 0; target < deformation.weights.size(); ++target) {
    const float weight = deformation.weights[target];
    if (weight == 0 || target >= primitive.morph_spans.size()) continue;
    const MorphSpan& span = primitive.morph_spans[target];
    for (std::uint32_t i = span.first_vertex; i < span.first_vertex + span.vertex_count; ++i) {
      const std::uint32_t texel = find_morph_texel(span, primitive.morph_streams, deltas, i);
      if (texel == kNone) continue;
      const MorphTexel& delta = deltas[texel];
      positions[i] = positions[i] + Vec3{delta[0], delta[1], delta[2]} * weight;
    }
  }

  if (deformation.joints.empty()) {
    for (Vec3& position : positions) position = deformation.world * position;
    return;
  }
  const auto skin = view_as<SkinVertex>(primitive.skin_vertices);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    Vec3 sum;
    for (int slot = 0; slot < 4; ++slot) {
      const float weight = static_cast<float>(skin[i].weights[slot]) / 65535;
      sum = sum + (deformation.joints[skin[i].joints[slot]] * positions[i]) * weight;
    }
    positions[i] = sum;
  }
}

Affine rest_matrix(const ModelData& model, const ModelNode& node) {
  return node.matrix == kNone ? to_affine(node.transform) : model.matrices[node.matrix];
}

Bounds rest_bounds(const ModelData& model) {
  std::vector<Affine> locals;
  locals.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) locals.push_back(rest_matrix(model, node));
  return pose_bounds(model, std::move(locals), model.weights);
}

Bounds pose_bounds(const ModelData& model, std::vector<Affine> locals,
                   std::span<const float> weights) {
  std::vector<Affine> worlds = std::move(locals);
  for (std::size_t i = 0; i < worlds.size(); ++i) {
    if (model.nodes[i].parent != kNone) worlds[i] = worlds[model.nodes[i].parent] * worlds[i];
  }
  // What is hidden counts only if a clip may show it.
  std::vector<bool> shown(model.nodes.size());
  for (const AnimatedProperty& property : model.properties) {
    if (property.target == AnimatedProperty::Target::Visibility) shown[property.index] = true;
  }
  Bounds all;
  std::vector<Affine> joints;
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const ModelNode& node = model.nodes[i];
    shown[i] = (shown[i] || node.visible) && (node.parent == kNone || shown[node.parent]);
    if (node.mesh == kNone || node.instanced || !shown[i]) continue;
    const Mesh& mesh = model.meshes[node.mesh];
    joints.clear();
    for (std::size_t joint = 0; node.skin != kNone && joint < mesh.joint_bounds.size(); ++joint) {
      const Skin& skin = model.skins[node.skin];
      joints.push_back(worlds[skin.joints[joint]] * skin.inverse_binds[joint]);
    }
    const Bounds bounds =
        deformed_bounds(mesh, {worlds[i], joints, weights_of(model, node, weights)});
    if (is_finite(bounds.size())) grow(all, bounds);
  }
  return all;
}

}  // namespace reprise
