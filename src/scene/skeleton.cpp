#include "scene/skeleton.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/matrix.hpp>

#include "base/one_line.h"
#include "scene/deform.h"
#include "scene/glm_bridge.h"

namespace reprise {
namespace {

std::string_view without_namespace(std::string_view name) {
  return name.substr(name.rfind(':') + 1);
}

std::vector<bool> joints_of(const ModelData& model) {
  std::vector<bool> is_joint(model.nodes.size());
  for (const Skin& skin : model.skins) {
    for (const std::uint32_t joint : skin.joints) is_joint[joint] = true;
  }
  return is_joint;
}

// Where the two rest alike, any difference of a joint's frames is one of axes or units. Where one
// is posed, the frames must be the same.
Result<std::vector<GarmentJoint>> match_frames(const ModelData& garment, const ModelData& body,
                                               const std::vector<std::uint32_t>& follows) {
  const std::vector<Affine> ours = rest_worlds(garment);
  const std::vector<Affine> theirs = rest_worlds(body);
  bool rest_alike = true;
  std::uint32_t other_units = kNone;
  for (std::uint32_t i = 0; i < follows.size(); ++i) {
    if (follows[i] == kNone) continue;
    const Affine& joint = theirs[follows[i]];
    rest_alike &= length(ours[i].column(3) - joint.column(3)) <= length(body.bounds.size()) / 200;
    const float ratio = scale_of(ours[i]) / scale_of(joint);
    if (ratio < 0.5F || ratio > 2) other_units = i;
  }
  if (!rest_alike && other_units != kNone) {
    return Error{
        ErrorCode::BadData,
        one_line(fmt::format("{}: it is for another skeleton; joint '{}' has another scale in {}",
                             garment.name, garment.nodes[other_units].name, body.name))};
  }
  std::vector<GarmentJoint> joints(follows.size());
  for (std::uint32_t i = 0; i < follows.size(); ++i) {
    joints[i].follows = follows[i];
    if (follows[i] == kNone || !rest_alike) continue;
    const Affine& joint = theirs[follows[i]];
    if (joint == ours[i] || determinant(joint) == 0) continue;
    joints[i].offset = to_affine(from_glm(glm::inverse(to_glm(to_mat4(joint))))) * ours[i];
  }
  return joints;
}

}  // namespace

NodeNames::NodeNames(const ModelData& model) {
  for (std::uint32_t i = 1; i < model.nodes.size(); ++i) nodes_.emplace(model.nodes[i].name, i);
  for (std::uint32_t i = 1; i < model.nodes.size(); ++i) {
    nodes_.emplace(without_namespace(model.nodes[i].name), i);
  }
}

std::uint32_t NodeNames::find(std::string_view name) const {
  auto found = nodes_.find(name);
  if (found == nodes_.end()) found = nodes_.find(without_namespace(name));
  return found == nodes_.end() ? kNone : found->second;
}

std::uint32_t find_node(const ModelData& model, std::string_view name) {
  std::uint32_t loose = kNone;
  for (std::uint32_t i = 1; i < model.nodes.size(); ++i) {
    if (model.nodes[i].name == name) return i;
    if (loose == kNone && without_namespace(model.nodes[i].name) == without_namespace(name)) {
      loose = i;
    }
  }
  return loose;
}

Error no_such_node(const ModelData& model, std::string_view name) {
  constexpr std::size_t kMostListed = 8;
  const std::size_t count = model.nodes.size() - 1;
  std::string known = count == 0 ? "none" : "";
  for (std::size_t i = 1; i <= std::min(count, kMostListed); ++i) {
    known += fmt::format("{}'{}'", i == 1 ? "" : ", ", model.nodes[i].name);
  }
  if (count > kMostListed) known += fmt::format(" and {} more", count - kMostListed);
  return {ErrorCode::NotFound,
          one_line(fmt::format("{}: no node is named '{}'; it has {}", model.name, name, known))};
}

std::vector<Affine> rest_worlds(const ModelData& model) {
  std::vector<Affine> worlds;
  for (const ModelNode& node : model.nodes) {
    const Affine local = rest_matrix(model, node);
    worlds.push_back(node.parent == kNone ? local : worlds[node.parent] * local);
  }
  return worlds;
}

Result<std::vector<GarmentJoint>> fit_garment(const ModelData& garment, const ModelData& body) {
  if (garment.skins.empty()) {
    return Error{ErrorCode::InvalidArgument,
                 one_line(garment.name + ": it has no skin to wear; hang it on a joint instead")};
  }
  const NodeNames names(body);
  const std::vector<bool> is_joint = joints_of(garment);
  // A skin lists only the joints that move a vertex, and a skirt's may all be its own.
  std::vector<bool> in_skeleton = joints_of(body);
  const std::ptrdiff_t body_joints = std::ranges::count(in_skeleton, true);
  for (std::uint32_t i = 1; i < body.nodes.size(); ++i) {
    if (in_skeleton[body.nodes[i].parent]) in_skeleton[i] = true;
  }
  std::vector<std::uint32_t> follows(garment.nodes.size(), kNone);
  std::vector<bool> carried(garment.nodes.size());  // It follows, or a node above it does.
  std::uint32_t stranger = kNone;
  std::ptrdiff_t shared = 0;
  for (std::uint32_t i = 1; i < garment.nodes.size(); ++i) {
    const std::uint32_t match = names.find(garment.nodes[i].name);
    if (match != kNone && (is_joint[i] || in_skeleton[match])) {
      follows[i] = match;
      ++shared;
    } else if (is_joint[i] && stranger == kNone) {
      stranger = i;
    }
    carried[i] = follows[i] != kNone || carried[garment.nodes[i].parent];
  }
  // Joints of its own are fine if they hang from the body's, but one shared root is not enough.
  bool fits = 2 * shared >= std::ranges::count(is_joint, true) ||
              2 * shared >= std::max<std::ptrdiff_t>(body_joints, 1);
  for (const ModelNode& node : garment.nodes) {
    if (node.mesh == kNone || node.skin == kNone) continue;
    const std::vector<Bounds>& moved = garment.meshes[node.mesh].joint_bounds;
    for (std::size_t i = 0; i < moved.size(); ++i) {
      fits &= moved[i].empty() || carried[garment.skins[node.skin].joints[i]];
    }
  }
  if (fits) return match_frames(garment, body, follows);
  return Error{ErrorCode::BadData,
               one_line(fmt::format("{}: it is for another skeleton; {} has no joint '{}'",
                                    garment.name, body.name, garment.nodes[stranger].name))};
}

}  // namespace reprise
