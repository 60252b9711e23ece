#include "scene/framing.h"

#include <algorithm>
#include <cmath>

#include "scene/packing.h"
#include "scene/scene_state.h"

namespace reprise {
namespace {

// Poses are sampled at about the rate at which they are drawn, as far as this many nodes, joints
// and channels in all allow: a few milliseconds.
constexpr std::size_t kWorkBudget = 100'000;
constexpr float kPosesPerSecond = 60;

std::size_t steps_for(const ModelData& model, const Clip& clip) {
  std::size_t work = model.nodes.size() + clip.channels.size();
  for (const ModelNode& node : model.nodes) {
    if (node.skin != kNone) work += model.skins[node.skin].joints.size();
  }
  const float wanted = std::min(std::ceil(clip.seconds * kPosesPerSecond), 1000.0F);
  return std::max<std::size_t>(std::min(static_cast<std::size_t>(wanted), kWorkBudget / work), 4);
}

Bounds clip_bounds(const ModelData& model, std::shared_ptr<const Model> source, const Clip& clip) {
  Animator animator(model);
  animator.play(std::move(source), clip, {.loop = false});
  std::vector<float> weights = model.weights;
  std::vector<Affine> locals(model.nodes.size());
  const std::size_t steps = steps_for(model, clip);
  Bounds all;
  for (std::size_t step = 0; step <= steps; ++step) {
    // The last goes past the end, so that rounding cannot leave it short of the last key.
    const float stride = step == steps ? clip.seconds : clip.seconds / static_cast<float>(steps);
    const auto poses = animator.advance(step == 0 ? 0 : stride, weights);
    for (std::size_t i = 0; i < locals.size(); ++i) {
      const Animator::Pose& pose = poses[i];
      Transform moved = model.nodes[i].transform;
      if (pose.drives(Property::Position)) moved.position = pose.transform.position;
      if (pose.drives(Property::Rotation)) moved.rotation = pose.transform.rotation;
      if (pose.drives(Property::Scale)) moved.scale = pose.transform.scale;
      const bool rests = moved == model.nodes[i].transform;
      locals[i] = rests ? rest_matrix(model, model.nodes[i]) : to_affine(moved);
    }
    grow(all, pose_bounds(model, locals, weights));
  }
  return all;
}

// Whether a clip stays near the rest pose and fills it well enough.
bool suits(const Bounds& rest, const Bounds& clip) {
  Bounds both = rest;
  grow(both, clip);
  const float size = length(rest.size());
  return length(both.size()) <= 1.3F * size && length(clip.size()) >= size / 4;
}

// In the model's own space. It depends on no earlier clip, so a reenter frames the same.
Bounds shown_bounds(SceneState& scene, const ModelCopy& copy) {
  std::shared_ptr<const Model> source = copy.latest_clip.source.lock();
  if (!source) return copy.data->bounds;
  auto& known = scene.models[copy.model].clip_bounds;
  std::erase_if(known, [](const auto& entry) { return entry.first.source.expired(); });
  const Clip* clip = copy.latest_clip.clip;
  const auto found =
      std::ranges::find_if(known, [&](const auto& entry) { return entry.first.clip == clip; });
  if (found != known.end()) return found->second;
  Bounds bounds = clip_bounds(*copy.data, std::move(source), *clip);
  if (!(length(bounds.size()) > 0) || suits(copy.data->bounds, bounds)) bounds = copy.data->bounds;
  return known.emplace_back(copy.latest_clip, bounds).second;
}

}  // namespace

Bounds framed_bounds(SceneState& scene) {
  if (scene.framed) return *scene.framed;
  scene.update();
  Bounds all;
  for (NodeTree::Slot slot = 0; slot < scene.contents.size(); ++slot) {
    const auto& copy = scene.contents[slot].owned_copy;
    if (!copy || !copy->follows.empty()) continue;
    copy->framed = shown_bounds(scene, *copy);
    const Bounds bounds = scene.tree[slot].world * copy->framed;
    if (is_finite(bounds.max - bounds.min)) grow(all, bounds);
  }
  return *(scene.framed = all);
}

void reframe_if_needed(SceneState& scene, const ModelCopy& copy) {
  if (!scene.framed) return;
  if (scene.tree.holds(scene.camera_in_use)) return scene.framed.reset();  // At no cost for now.
  if (shown_bounds(scene, copy) != copy.framed) scene.framed.reset();
}

}  // namespace reprise
