#include "scene/retarget.h"

#include <algorithm>
#include <cmath>

#include "scene/deform.h"
#include "scene/packing.h"
#include "scene/skeleton.h"

namespace reprise {
namespace {

// Bones that differ by less than 15 degrees do so by the figure's build, and not by its pose.
constexpr float kSamePoseCosine = 0.966F;
// How far a joint's frame may differ at rest and still be taken for the same one, posed a little:
// as the dot product of quaternions, 20 degrees if the figures stand alike, and otherwise 45.
constexpr float kSameFrameInSamePose = 0.985F;
constexpr float kSameFrame = 0.924F;

// The shortest turn between two directions, or none if they are close.
Quat swing(Vec3 from, Vec3 to) {
  const float cosine = dot(normalize(from), normalize(to));
  if (cosine > kSamePoseCosine || !(length(from) > 1e-6F && length(to) > 1e-6F)) return {};
  Vec3 axis = cross(normalize(from), normalize(to));
  if (length(axis) < 1e-4F) axis = cross(from, {from.y + from.z, -from.x, 2 * from.x});
  return axis_angle(axis, std::acos(std::max(cosine, -1.0F)));
}

// A node at rest, in its model's space.
struct Place {
  Vec3 position;
  Quat rotation;
  float scale = 1;
};

std::vector<Place> rest_places(const ModelData& model) {
  std::vector<Place> places;
  for (const Affine& matrix : rest_worlds(model)) {
    const Transform world = decompose(matrix);
    const float scale = scale_of(matrix);
    places.push_back({world.position, world.rotation, scale > 0 ? scale : 1});
  }
  return places;
}

// A node that the clip moves, or carries along, and that the target has too.
struct Pair {
  std::uint32_t source = 0;
  std::uint32_t target = 0;
  std::uint32_t above = kNone;  // The nearest pair, if it is that in both models.
  int bones = 0;                // To the pairs just below.
  Vec3 source_bone;             // The last of those, in each joint's own frame.
  Vec3 target_bone;
  Quat offset;  // The target's turn in its model is the source's times this.
  bool same_frame = false;
};

// How the source stands at rest.
struct Stance {
  float ratio = 1;  // Of the target's height to its own.
  std::uint32_t hips = kNone;
  float height = 0;  // Of those above the floor.
  float floor = 0;
};

class Skeletons {
 public:
  Skeletons(const ModelData& source, const Clip& clip, const ModelData& target,
            const NodeNames& names)
      : source_(source), target_(target), from_(rest_places(source)), to_(rest_places(target)) {
    pair_up(clip, names);
    measure_bones();
    face_alike();
    for (const Pair& end : pairs_) {
      if (end.above == kNone) continue;
      const Pair& joint = pairs_[end.above];
      same_pose_ &= swing(from_[end.source].position - from_[joint.source].position,
                          to_[end.target].position - to_[joint.target].position) == Quat{};
    }
    for (Pair& pair : pairs_) find_offset(pair);
  }

  // Whether a clip's values serve as they are. Without bones there is no skeleton to fit.
  bool are_same() const {
    const auto agrees = [this](const Pair& pair) {
      return (pair.above != kNone || stands_alike(pair)) && (pair.same_frame || !same_pose_);
    };
    return !has_bones_ || (same_bones_ && std::ranges::all_of(pairs_, agrees));
  }
  const std::vector<Pair>& pairs() const { return pairs_; }

  Retargeting::Joint joint(const Pair& pair, float height_ratio) const {
    const Place& source_parent = from_[source_.nodes[pair.source].parent];
    const Place& target_parent = to_[target_.nodes[pair.target].parent];
    Quat between;  // From the source's model space to the target's, where the parents are.
    if (pair.above != kNone) {
      const Pair& above = pairs_[pair.above];
      between = to_[above.target].rotation * inverse(above.offset) *
                inverse(from_[above.source].rotation);
    }
    return {.before = inverse(target_parent.rotation) * between * source_parent.rotation,
            .after = pair.offset,
            .source = source_.nodes[pair.source].transform,
            .target = target_.nodes[pair.target].transform,
            .stride = height_ratio * source_parent.scale / target_parent.scale};
  }

  // By the hips above the feet, so that feet neither slide nor sink; or else by all the bones.
  Stance stance() const {
    float source_floor = Bounds::kFar;
    float target_floor = Bounds::kFar;
    float source_top = -Bounds::kFar;
    for (const Pair& pair : pairs_) {
      source_floor = std::min(source_floor, from_[pair.source].position.y);
      source_top = std::max(source_top, from_[pair.source].position.y);
      target_floor = std::min(target_floor, to_[pair.target].position.y);
    }
    for (const Pair& pair : pairs_) {
      const float theirs = from_[pair.source].position.y - source_floor;
      const float ours = to_[pair.target].position.y - target_floor;
      if (theirs > 0.2F * (source_top - source_floor) && ours > 0) {
        return {ours / theirs, pair.source, theirs, source_floor};
      }
    }
    return {target_length_ / source_length_};
  }

  // Some files rest with their hips at the origin, though their clips stand on the ground.
  Vec3 standing_hips(const Stance& stance, const Channel& channel) const {
    const Place& parent = from_[source_.nodes[stance.hips].parent];
    const Vec3 rest = source_.nodes[stance.hips].transform.position;
    const auto keys = view_as<Vec3>(channel.values);
    const Vec3 first = keys[channel.interpolation == Interpolation::CubicSpline ? 1 : 0];
    const float rise = (parent.rotation * (first - rest)).y * parent.scale;
    if (stance.floor > -stance.height / 4 || rise < -stance.floor / 2) return rest;
    return rest + inverse(parent.rotation) * Vec3{0, -stance.floor / parent.scale, 0};
  }

 private:
  void pair_up(const Clip& clip, const NodeNames& names) {
    std::vector<bool> moves(source_.nodes.size());
    for (const Channel& channel : clip.channels) {
      if (channel.property != Property::Pointer && channel.property != Property::Weights) {
        moves[channel.node] = true;
      }
    }
    // For each node, the pair that it is or else the nearest above it.
    std::vector<std::uint32_t> source_pair(source_.nodes.size(), kNone);
    std::vector<std::uint32_t> target_pair(target_.nodes.size(), kNone);
    for (std::uint32_t i = 1; i < source_.nodes.size(); ++i) {
      const ModelNode& node = source_.nodes[i];
      moves[i] = moves[i] || moves[node.parent];
      source_pair[i] = source_pair[node.parent];
      const std::uint32_t match = moves[i] ? names.find(node.name) : kNone;
      if (match == kNone || target_pair[match] != kNone) continue;
      pairs_.push_back({.source = i, .target = match, .above = source_pair[i]});
      source_pair[i] = target_pair[match] = pairs_.size() - 1;
    }
    for (std::uint32_t i = 1; i < target_.nodes.size(); ++i) {
      const std::uint32_t above = target_pair[target_.nodes[i].parent];
      if (target_pair[i] == kNone) {
        target_pair[i] = above;
      } else if (pairs_[target_pair[i]].above != above) {
        pairs_[target_pair[i]].above = kNone;
      }
    }
  }

  void measure_bones() {
    const auto bone = [](const Place& joint, const Place& end) {
      return inverse(joint.rotation) * (end.position - joint.position);
    };
    for (const Pair& end : pairs_) {
      if (end.above == kNone) continue;
      Pair& joint = pairs_[end.above];
      const Vec3 theirs = bone(from_[joint.source], from_[end.source]);
      const Vec3 ours = bone(to_[joint.target], to_[end.target]);
      const Vec3 unscaled = ours * (from_[joint.source].scale / to_[joint.target].scale);
      same_bones_ &= length(unscaled - theirs) <= 1e-3F * length(theirs) + 1e-6F;
      if (!(length(theirs) > 1e-6F && length(ours) > 1e-6F)) continue;
      has_bones_ = true;
      ++joint.bones;
      joint.source_bone = theirs;
      joint.target_bone = ours;
      source_length_ += length(theirs);
      target_length_ += length(ours);
    }
  }

  // Then the two differ above it only by how each file places its figure.
  bool stands_alike(const Pair& pair) const {
    return std::abs(dot(source_.nodes[pair.source].transform.rotation,
                        target_.nodes[pair.target].transform.rotation)) > kSameFrame;
  }

  // A figure that its file turns as a whole keeps that turn.
  void face_alike() {
    if (pairs_.empty()) return;
    const Pair& top = pairs_.front();
    if (!stands_alike(top) || swing(top.source_bone, top.target_bone) != Quat{}) return;
    const Quat turn = to_[target_.nodes[top.target].parent].rotation *
                      inverse(from_[source_.nodes[top.source].parent].rotation);
    for (Place& place : from_) place = {turn * place.position, turn * place.rotation, place.scale};
  }

  void find_offset(Pair& pair) const {
    Quat posed;  // What the joints above do to bring the target into the source's rest pose.
    bool may_be_same = true;
    if (pair.above != kNone) {
      const Pair& above = pairs_[pair.above];
      posed = from_[above.source].rotation * above.offset * inverse(to_[above.target].rotation);
      may_be_same = above.same_frame;
    }
    Quat offset = inverse(from_[pair.source].rotation) * posed * to_[pair.target].rotation;
    if (pair.bones == 1) {
      offset = swing(offset * pair.target_bone, pair.source_bone) * offset;
      may_be_same &= swing(pair.target_bone, pair.source_bone) == Quat{};
    }
    // A clip's file often rests in one of its frames, which must not become a lasting twist.
    pair.same_frame =
        may_be_same && std::abs(offset.w) > (same_pose_ ? kSameFrameInSamePose : kSameFrame);
    pair.offset = pair.same_frame ? Quat{} : normalize(offset);
  }

  const ModelData& source_;
  const ModelData& target_;
  std::vector<Place> from_;
  const std::vector<Place> to_;
  std::vector<Pair> pairs_;  // Parents first.
  bool has_bones_ = false;
  bool same_bones_ = true;
  bool same_pose_ = true;
  float source_length_ = 0;
  float target_length_ = 0;
};

std::uint32_t node_for(const Channel& channel, const ModelData& source, const ModelData& target,
                       const NodeNames& names) {
  if (channel.property == Property::Pointer) return kNone;
  const std::uint32_t node = names.find(source.nodes[channel.node].name);
  if (node == kNone || channel.property != Property::Weights) return node;
  return weights_of(target, target.nodes[node], target.weights).size() == channel.width ? node
                                                                                        : kNone;
}

}  // namespace

void Retargeting::Joint::apply(Property property, std::span<float> value) const {
  const auto put = [&](Vec3 v) { std::ranges::copy(std::array{v.x, v.y, v.z}, value.begin()); };
  const auto ratio = [](float ours, float theirs) { return theirs == 0 ? 1 : ours / theirs; };
  if (property == Property::Rotation) {
    const Quat q = before * normalize(Quat{value[0], value[1], value[2], value[3]}) * after;
    std::ranges::copy(std::array{q.x, q.y, q.z, q.w}, value.begin());
  } else if (property == Property::Position) {
    put(target.position + before * (Vec3{value[0], value[1], value[2]} - source.position) * stride);
  } else if (property == Property::Scale) {
    put({value[0] * ratio(target.scale.x, source.scale.x),
         value[1] * ratio(target.scale.y, source.scale.y),
         value[2] * ratio(target.scale.z, source.scale.z)});
  }
}

Retargeting retarget(const ModelData& source, const Clip& clip, const ModelData& target) {
  Retargeting plan;
  if (&source == &target) {
    for (const Channel& channel : clip.channels) plan.nodes.push_back(channel.node);
    return plan;
  }
  const NodeNames names(target);
  for (const Channel& channel : clip.channels) {
    plan.nodes.push_back(node_for(channel, source, target, names));
  }
  const Skeletons skeletons(source, clip, target, names);
  if (skeletons.are_same()) return plan;

  const Stance stance = skeletons.stance();
  std::vector<Retargeting::Joint> joints(source.nodes.size());
  for (const Pair& pair : skeletons.pairs()) {
    joints[pair.source] = skeletons.joint(pair, stance.ratio);
  }
  std::vector<bool> turns(source.nodes.size());
  for (std::size_t i = 0; i < clip.channels.size(); ++i) {
    const Channel& channel = clip.channels[i];
    plan.joints.push_back(plan.nodes[i] == kNone ? Retargeting::Joint{} : joints[channel.node]);
    if (channel.property == Property::Position && channel.node == stance.hips) {
      plan.joints.back().source.position = skeletons.standing_hips(stance, channel);
    }
    if (channel.property == Property::Rotation) turns[channel.node] = true;
  }
  for (const Pair& pair : skeletons.pairs()) {
    const Retargeting::Joint& joint = joints[pair.source];
    const Quat rotation = normalize(joint.before * joint.source.rotation * joint.after);
    if (!turns[pair.source] && std::abs(dot(rotation, joint.target.rotation)) < 0.99999F) {
      plan.held.push_back({pair.target, rotation});
    }
  }
  return plan;
}

}  // namespace reprise
