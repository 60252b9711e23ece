#include "reprise/scene.h"

#include <fmt/core.h>

#include "scene/packing.h"
#include "scene/scene_state.h"

namespace reprise {
namespace {

using Slot = NodeTree::Slot;
constexpr Slot kTop = NodeTree::kTop;

constexpr std::uint64_t kMaxFrameBytes = 512U << 20U;

std::uint64_t frame_bytes_of(const ModelData& model) {
  std::uint64_t bytes = 0;
  for (const ModelNode& node : model.nodes) {
    if (node.mesh != kNone) bytes += model.meshes[node.mesh].frame_bytes();
  }
  return bytes;
}

bool has_room(SceneState& scene, std::size_t nodes, std::uint64_t frame_bytes) {
  const bool has_nodes = scene.tree.node_count() + nodes <= Scene::kMaxNodes;
  if (has_nodes && scene.frame_bytes + frame_bytes <= kMaxFrameBytes) return true;
  scene.passed = has_nodes ? SceneState::Limit::FrameBytes : SceneState::Limit::Nodes;
  return false;
}

Slot add_slot(SceneState& scene, Slot parent, const Transform& transform) {
  const Slot slot = scene.tree.add(parent, transform);
  if (slot == scene.contents.size()) scene.contents.emplace_back();
  scene.note_move();
  return slot;
}

std::uint32_t retain_model(SceneState& scene, std::shared_ptr<const Model> model) {
  const auto [entry, is_new] = scene.model_places.try_emplace(model.get(), scene.models.size());
  if (is_new && scene.free_model_places.empty()) {
    scene.models.emplace_back();
  } else if (is_new) {
    entry->second = scene.free_model_places.back();
    scene.free_model_places.pop_back();
  }
  SceneState::ModelUse& use = scene.models[entry->second];
  use.model = std::move(model);
  ++use.copies;
  return entry->second;
}

void release_model(SceneState& scene, std::uint32_t place) {
  SceneState::ModelUse& use = scene.models[place];
  if (--use.copies > 0) return;
  scene.model_places.erase(use.model.get());
  scene.free_model_places.push_back(place);
  use = {};
}

void remove_leaf(SceneState& scene, Slot slot) {
  scene.names.erase(slot);
  scene.cameras.erase(slot);
  scene.lights.erase(slot);
  scene.drawing.remove(slot);
  if (const auto copy = std::exchange(scene.contents[slot], {}).owned_copy) {
    scene.animated.erase(slot);
    scene.worn.erase(slot);
    scene.frame_bytes -= frame_bytes_of(*copy->data);
    release_model(scene, copy->model);
    scene.framed.reset();
  }
  scene.tree.remove_leaf(slot);
  scene.changed = true;
}

// Last first, so that the freed slots are handed out again in their old order.
void remove_below(SceneState& scene, Slot root) {
  for (Slot slot = root; scene.tree[root].last_child != kTop;) {
    while (scene.tree[slot].last_child != kTop) slot = scene.tree[slot].last_child;
    remove_leaf(scene, std::exchange(slot, scene.tree[slot].parent));
  }
}

std::string_view name_of(const SceneState& scene, Slot slot) {
  if (const ModelNode* source = scene.contents[slot].source) return source->name;
  const auto found = scene.names.find(slot);
  return found == scene.names.end() ? std::string_view() : found->second;
}

template <class T>
bool set_part(SceneState& scene, Node node, T Transform::* part, const T& value) {
  if (!scene.tree.holds(node)) return false;
  if (scene.tree[node.slot].local.*part != value) scene.edit_transform(node.slot).*part = value;
  return true;
}

template <class T>
std::optional<T> attachment(const SceneState& scene, const std::map<Slot, T>& all, Node node) {
  const auto found = scene.tree.holds(node) ? all.find(node.slot) : all.end();
  return found == all.end() ? std::nullopt : std::optional(found->second);
}

template <class T>
bool set_attachment(SceneState& scene, std::map<Slot, T>& all, Node node,
                    const std::optional<T>& value) {
  if (!scene.tree.holds(node)) return false;
  scene.changed |= attachment(scene, all, node) != value;
  if (value) {
    all[node.slot] = *value;
  } else {
    all.erase(node.slot);
  }
  return true;
}

template <class T>
std::vector<Node> nodes_with(const SceneState& scene, const std::map<Slot, T>& all) {
  std::vector<Node> nodes;
  scene.tree.for_each(kTop, [&](Slot slot) {
    if (all.contains(slot)) nodes.push_back(scene.tree.handle(slot));
  });
  return nodes;
}

std::vector<Node> children_of(const NodeTree& tree, Slot parent) {
  std::vector<Node> nodes;
  for (Slot slot = tree[parent].first_child; slot != kTop; slot = tree[slot].next)
    nodes.push_back(tree.handle(slot));
  return nodes;
}

}  // namespace

Scene::Scene() : state_(std::make_unique<SceneState>()) {}
Scene::~Scene() = default;

void Scene::clear() {
  remove_below(*state_, kTop);
  state_->passed = SceneState::Limit::None;
  state_->last_pick = {};
}

Result<> Scene::status() const {
  if (!state_->last_pick) return state_->last_pick;
  if (state_->passed == SceneState::Limit::None) return state_->overlay.status();
  const std::string limit =
      state_->passed == SceneState::Limit::Nodes
          ? fmt::format("{} nodes", kMaxNodes)
          : fmt::format("{} MiB of draws, joints and morph weights", kMaxFrameBytes >> 20U);
  return Error{ErrorCode::TooLarge, "a scene holds at most " + limit};
}

Node Scene::spawn(std::shared_ptr<const Model> model, Node parent) {
  SceneState& scene = *state_;
  if (!model || !scene.is_place(parent)) return {};
  const ModelData& data = ModelData::of(*model);
  const std::uint64_t frame_bytes = frame_bytes_of(data);
  if (!has_room(scene, data.nodes.size(), frame_bytes)) return {};
  auto copy = std::make_unique<ModelCopy>(ModelCopy{.data = &data,
                                                    .model = retain_model(scene, std::move(model)),
                                                    .weights = data.weights,
                                                    .animated_uvs = data.animated_uvs});
  copy->nodes.reserve(data.nodes.size());
  for (const ModelNode& source : data.nodes) {
    const Node above = source.parent == kNone ? parent : copy->nodes[source.parent];
    const Slot slot = add_slot(scene, SceneState::slot_of(above), source.transform);
    scene.contents[slot] = {copy.get(), &source};
    scene.tree[slot].visible = source.visible;
    if (source.matrix != kNone) scene.tree[slot].matrix = &data.matrices[source.matrix];
    if (source.camera != kNone) scene.cameras[slot] = data.cameras[source.camera];
    if (source.light != kNone) scene.lights[slot] = data.lights[source.light];
    copy->nodes.push_back(scene.tree.handle(slot));
  }
  const Node root = copy->nodes.front();
  scene.contents[root.slot].owned_copy = std::move(copy);
  scene.frame_bytes += frame_bytes;
  scene.framed.reset();
  return root;
}

Node Scene::add_node(std::string name, const Transform& transform, Node parent) {
  if (!state_->is_place(parent) || !has_room(*state_, 1, 0)) return {};
  const Slot slot = add_slot(*state_, SceneState::slot_of(parent), transform);
  if (!name.empty()) state_->names[slot] = std::move(name);
  return state_->tree.handle(slot);
}

bool Scene::remove(Node node) {
  if (!contains(node)) return false;
  remove_below(*state_, node.slot);
  remove_leaf(*state_, node.slot);
  return true;
}

bool Scene::set_parent(Node node, Node parent) {
  if (!contains(node) || !state_->is_place(parent)) return false;
  const NodeContent& content = state_->contents[node.slot];
  if (content.copy != nullptr && !content.owned_copy) return false;
  if (!state_->tree.move(node.slot, SceneState::slot_of(parent))) return false;
  if (state_->worn.erase(node.slot) > 0) {
    content.copy->follows.clear();
    state_->framed.reset();
  }
  state_->note_move();
  return true;
}

bool Scene::contains(Node node) const { return state_->tree.holds(node); }
std::vector<Node> Scene::roots() const { return children_of(state_->tree, kTop); }

std::vector<Node> Scene::children(Node node) const {
  return contains(node) ? children_of(state_->tree, node.slot) : std::vector<Node>();
}

Node Scene::parent(Node node) const {
  return contains(node) ? state_->tree.handle(state_->tree[node.slot].parent) : Node{};
}

std::string Scene::name(Node node) const {
  return contains(node) ? std::string(name_of(*state_, node.slot)) : std::string();
}

Node Scene::find(std::string_view name, Node under) const {
  if (!state_->is_place(under)) return {};
  const NodeTree& tree = state_->tree;
  const Slot root = SceneState::slot_of(under);
  Slot slot = under ? root : tree[kTop].first_child;
  while (slot != kTop && name_of(*state_, slot) != name) slot = tree.next_within(slot, root);
  return tree.handle(slot);
}

std::shared_ptr<const Model> Scene::model(Node node) const {
  const ModelCopy* copy = state_->copy_of(node);
  return copy == nullptr ? nullptr : state_->models[copy->model].model;
}

Transform Scene::transform(Node node) const {
  return contains(node) ? state_->tree[node.slot].local : Transform{};
}

bool Scene::set_transform(Node node, const Transform& transform) {
  if (!contains(node)) return false;
  if (state_->tree[node.slot].local != transform) state_->edit_transform(node.slot) = transform;
  return true;
}

bool Scene::set_position(Node node, Vec3 position) {
  return set_part(*state_, node, &Transform::position, position);
}
bool Scene::set_rotation(Node node, Quat rotation) {
  return set_part(*state_, node, &Transform::rotation, rotation);
}
bool Scene::set_scale(Node node, Vec3 scale) {
  return set_part(*state_, node, &Transform::scale, scale);
}

Mat4 Scene::world_matrix(Node node) const {
  if (!contains(node)) return {};
  if (state_->worn.empty()) return to_mat4(state_->tree.world_now(node.slot));
  state_->update();
  return to_mat4(state_->tree[node.slot].world);
}

bool Scene::set_visible(Node node, bool visible) {
  if (!contains(node)) return false;
  if (std::exchange(state_->tree[node.slot].visible, visible) != visible) state_->note_move();
  return true;
}

Bounds Scene::bounds(Node under) const {
  SceneState& scene = *state_;
  if (!scene.is_place(under)) return {};
  // No more is updated than is needed, so that moving and measuring each of many nodes is linear.
  // A skin's joints may lie anywhere in its copy.
  const ModelCopy* copy = scene.copy_of(under);
  const Slot root = SceneState::slot_of(under);
  if (!scene.worn.empty()) scene.update();
  if (scene.moved)
    scene.tree.update(copy != nullptr && !copy->data->skins.empty() ? copy->nodes.front().slot
                                                                    : root);
  Bounds all;
  std::vector<Affine> joints;
  scene.tree.for_each(root, [&](Slot slot) {
    if (!scene.shows_mesh(slot)) return;
    joints.clear();
    const Bounds bounds = deformed_bounds(scene.mesh_of(slot), scene.deformation_of(slot, joints));
    if (is_finite(bounds.max - bounds.min)) grow(all, bounds);
  });
  return all;
}

bool Scene::set_camera(Node node, const std::optional<Camera>& camera) {
  return set_attachment(*state_, state_->cameras, node, camera);
}

bool Scene::set_light(Node node, const std::optional<Light>& light) {
  return set_attachment(*state_, state_->lights, node, light);
}

std::optional<Camera> Scene::camera(Node node) const {
  return attachment(*state_, state_->cameras, node);
}
std::optional<Light> Scene::light(Node node) const {
  return attachment(*state_, state_->lights, node);
}
std::vector<Node> Scene::cameras() const { return nodes_with(*state_, state_->cameras); }
std::vector<Node> Scene::lights() const { return nodes_with(*state_, state_->lights); }

bool Scene::use_camera(Node node) {
  if (node && !camera(node)) return false;
  state_->changed |= std::exchange(state_->camera_in_use, node) != node;
  return true;
}

const Orbit& Scene::orbit() const { return state_->orbit; }
void Scene::set_orbit(const Orbit& orbit) {
  state_->changed |= std::exchange(state_->orbit, orbit) != orbit;
}

const Environment& Scene::environment() const { return state_->environment; }

void Scene::set_environment(const Environment& environment) {
  state_->changed |= std::exchange(state_->environment, environment) != environment;
}

void Scene::set_background(Color color) {
  state_->changed |= std::exchange(state_->environment.background, color) != color;
}

Overlay& Scene::overlay() { return state_->overlay; }

}  // namespace reprise
