#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "reprise/overlay.h"
#include "reprise/scene.h"
#include "scene/animator.h"
#include "scene/deform.h"
#include "scene/drawing_state.h"
#include "scene/node_tree.h"
#include "scene/snapshot.h"

namespace reprise {

struct ClipRef {
  std::weak_ptr<const Model> source;
  const Clip* clip = nullptr;  // Of the source.
};

// What one spawned copy does not share with the others.
struct ModelCopy {
  const ModelData* data = nullptr;
  std::uint32_t model = 0;          // In SceneState::models.
  std::vector<Material> materials;  // Empty until one is changed.
  std::vector<float> weights;
  std::vector<UvTransform> animated_uvs;
  std::uint32_t variant = kNone;
  std::uint32_t captured_variant = kNone;
  std::uint32_t earlier_variant = kNone;  // In the captures before the last change.
  std::vector<Node> nodes;  // For each of the model's. The game may have removed some.
  std::unique_ptr<Animator> animator;
  ClipRef latest_clip;  // None after a stop.
  Bounds framed;        // Its part of SceneState::framed, in its own space.
  // Of a garment: for each of its nodes, the body's or null, and where it lies from that.
  std::vector<std::pair<Node, Affine>> follows;
  std::vector<ReplacedTexture> textures;
  std::unique_ptr<CopyDrawing> drawing;
  // Where a capture put `materials`, `animated_uvs` and `textures`, and which capture that was.
  std::uint32_t first_material = kNone;
  std::uint32_t first_uv = kNone;
  std::uint32_t first_texture = kNone;
  std::uint64_t captured_in = 0;
};

// What a node is, beside a transform. All of a copy's nodes lie under its root, which owns it.
struct NodeContent {
  ModelCopy* copy = nullptr;
  const ModelNode* source = nullptr;
  std::unique_ptr<ModelCopy> owned_copy;
};

struct SceneState {
  using Slot = NodeTree::Slot;

  static SceneState& of(const Scene& scene) { return *scene.state_; }

  // A null node is the top.
  bool is_place(Node node) const { return !node || tree.holds(node); }
  static Slot slot_of(Node place) { return place ? place.slot : NodeTree::kTop; }
  ModelCopy* copy_of(Node node) const {
    return tree.holds(node) ? contents[node.slot].copy : nullptr;
  }
  void note_move() { changed = moved = true; }
  // For a caller that changes it.
  Transform& edit_transform(Slot slot) {
    note_move();
    tree[slot].matrix = nullptr;
    return tree[slot].local;
  }
  void update() {
    if (!std::exchange(moved, false)) return;
    tree.update(NodeTree::kTop);
    for (const auto& [root, garment] : worn) follow_body(*garment);
  }
  void follow_body(const ModelCopy& garment);

  bool shows_mesh(Slot slot) const {
    return contents[slot].source != nullptr && contents[slot].source->mesh != kNone &&
           !contents[slot].source->instanced && tree[slot].shown;
  }
  const Mesh& mesh_of(Slot slot) const {
    const ModelCopy& copy = *contents[slot].copy;
    const bool replaced = copy.drawing && copy.drawing->geometry;
    return (replaced ? *copy.drawing->geometry : *copy.data).meshes[contents[slot].source->mesh];
  }
  // Of a node that has a mesh, as of the last update. Its joints, if any, are added to `joints`.
  Deformation deformation_of(Slot slot, std::vector<Affine>& joints) const;
  // Moves the copy's clips on, and poses its nodes.
  void animate(ModelCopy& copy, float seconds);

  NodeTree tree;
  std::vector<NodeContent> contents = std::vector<NodeContent>(1);  // By slot.
  std::map<Slot, std::string> names;                                // That the game gave.
  std::map<Slot, Camera> cameras;
  std::map<Slot, Light> lights;
  std::map<Slot, ModelCopy*> animated;  // By root: the copies that have an animator.
  std::map<Slot, ModelCopy*> worn;      // And the garments.

  struct ModelUse {
    std::shared_ptr<const Model> model;  // Null while the entry is free.
    std::uint32_t copies = 0;
    std::vector<std::pair<ClipRef, Bounds>> clip_bounds;  // Of those that have been framed.
  };
  std::vector<ModelUse> models;
  std::map<const Model*, std::uint32_t> model_places;
  std::vector<std::uint32_t> free_model_places;

  Node camera_in_use;
  Orbit orbit;
  std::optional<Bounds> framed;  // See framed_bounds.
  Environment environment;
  Overlay overlay;
  SceneDrawing drawing;

  std::uint64_t frame_bytes = 0;  // That all copies cost.
  enum class Limit { None, Nodes, FrameBytes } passed = Limit::None;
  Result<> last_pick;

  std::uint64_t captures = 0;
  bool changed = true;  // Since the last capture.
  bool moved = false;   // Since the last update.
};

// The camera in use, or the default one, for a view of that size.
CameraView camera_view(SceneState& scene, Size size);

}  // namespace reprise
