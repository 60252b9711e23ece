#include "scene/skeleton.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/one_line.h"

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

Result<std::vector<std::uint32_t>> fit_garment(const ModelData& garment, const ModelData& body) {
  if (garment.skins.empty()) {
    return Error{ErrorCode::InvalidArgument,
                 one_line(garment.name + ": it has no skin to wear; hang it on a joint instead")};
  }
  const NodeNames names(body);
  const std::vector<bool> is_joint = joints_of(garment);
  std::vector<std::uint32_t> follows(garment.nodes.size(), kNone);
  std::vector<bool> carried(garment.nodes.size());  // It follows, or a node above it does.
  std::uint32_t stranger = kNone;
  std::ptrdiff_t shared = 0;
  for (std::uint32_t i = 1; i < garment.nodes.size(); ++i) {
    if (is_joint[i]) follows[i] = names.find(garment.nodes[i].name);
    carried[i] = follows[i] != kNone || carried[garment.nodes[i].parent];
    if (follows[i] != kNone) ++shared;
    if (is_joint[i] && follows[i] == kNone && stranger == kNone) stranger = i;
  }
  // Joints of its own are fine, as a skirt has, if they hang from the body's.
  bool fits = 2 * shared >= std::ranges::count(is_joint, true) ||
              2 * shared >= std::max<std::ptrdiff_t>(std::ranges::count(joints_of(body), true), 1);
  for (const ModelNode& node : garment.nodes) {
    if (node.mesh == kNone || node.skin == kNone) continue;
    const std::vector<Bounds>& moved = garment.meshes[node.mesh].joint_bounds;
    for (std::size_t i = 0; i < moved.size(); ++i) {
      fits &= moved[i].empty() || carried[garment.skins[node.skin].joints[i]];
    }
  }
  if (fits) return follows;
  return Error{ErrorCode::BadData,
               one_line(fmt::format("{}: it is for another skeleton; {} has no joint '{}'",
                                    garment.name, body.name, garment.nodes[stranger].name))};
}

}  // namespace reprise
