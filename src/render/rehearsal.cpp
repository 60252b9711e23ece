#include "render/rehearsal.h"

#include <algorithm>
#include <vector>

namespace reprise::render {

void add_rehearsal_items(std::uint32_t model, Snapshot& snapshot) {
  const ModelData& data = *snapshot.models[model];
  std::vector<bool> mirrors;
  std::vector<bool> added(4 * data.meshes.size());
  for (const ModelNode& node : data.nodes) {
    const Affine local =
        node.matrix == kNone ? to_affine(node.transform) : data.matrices[node.matrix];
    const bool mirrored =
        (determinant(local) < 0) != (node.parent != kNone && mirrors[node.parent]);
    mirrors.push_back(mirrored);
    if (node.mesh == kNone) continue;
    const Mesh& mesh = data.meshes[node.mesh];
    const bool skinned = node.skin != kNone && !mesh.joint_bounds.empty();
    const std::size_t way = 4 * node.mesh + (skinned ? 2 : 0) + (mirrored ? 1 : 0);
    if (added[way]) continue;
    added[way] = true;
    DrawItem& item = snapshot.items.emplace_back(
        DrawItem{.bounds = kRehearsalBounds, .model = model, .mesh = node.mesh});
    item.mirrored = mirrored;
    if (!skinned) continue;
    item.first_joint = snapshot.joints.size();
    snapshot.joints.resize(snapshot.joints.size() + mesh.joint_bounds.size());
  }
}

}  // namespace reprise::render
