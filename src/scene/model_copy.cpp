// What a scene does to one copy of a model: clips, morphs, materials and garments.

#include <fmt/core.h>

#include <cstring>

#include "base/one_line.h"
#include "reprise/scene.h"
#include "scene/copy_names.h"
#include "scene/framing.h"
#include "scene/scene_state.h"
#include "scene/skeleton.h"
#include "scene/viewer_access.h"

namespace reprise {

Error not_a_copy() {
  return {ErrorCode::InvalidArgument, "the node is gone, or did not come from a model"};
}

Result<std::uint32_t> find_name(const ModelData& model, const std::vector<std::string>& names,
                                const char* kind, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<std::uint32_t>(found - names.begin());
  constexpr std::size_t kMostListed = 8;
  std::string known = names.empty() ? "none" : "";
  for (std::size_t i = 0; i < std::min(names.size(), kMostListed); ++i) {
    known += fmt::format("{}'{}'", i == 0 ? "" : ", ", names[i]);
  }
  if (names.size() > kMostListed) known += fmt::format(" and {} more", names.size() - kMostListed);
  return Error{ErrorCode::NotFound, one_line(fmt::format("{}: no {} is named '{}'; it has {}",
                                                         model.name, kind, name, known))};
}

namespace {

std::uint32_t layer_of(const ModelCopy& copy, std::string_view name) {
  return name.empty() ? 0 : find_node(*copy.data, name);
}

template <class Visit>
Result<> for_each_weight(ModelCopy* copy, std::string_view morph, const Visit& visit) {
  if (copy == nullptr) return not_a_copy();
  const ModelData& model = *copy->data;
  const auto name = find_name(model, model.morph_names, "morph", morph);
  if (!name) return name.error();
  for (const ModelNode& node : model.nodes) {
    const std::span weights = weights_of(model, node, copy->weights);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (model.meshes[node.mesh].targets[i].name == *name) visit(weights[i]);
    }
  }
  return {};
}

std::vector<Material>& own_materials(ModelCopy& copy) {
  if (copy.materials.empty()) {
    for (const MaterialData& original : copy.data->materials)
      copy.materials.push_back(original.factors);
  }
  return copy.materials;
}

void set_property(SceneState& scene, ModelCopy& copy, const AnimatedProperty& property,
                  std::array<float, 4> value) {
  const auto write = [&](void* object) {
    std::memcpy(static_cast<char*>(object) + property.offset, value.data(),
                property.width * sizeof(float));
  };
  // The game may have removed a node, or taken its light or camera away.
  const auto write_attached = [&](auto& attachments) {
    for (const std::uint32_t node : property.nodes) {
      const auto found = attachments.find(copy.nodes[node].slot);
      if (scene.tree.holds(copy.nodes[node]) && found != attachments.end()) write(&found->second);
    }
  };
  using Target = AnimatedProperty::Target;
  switch (property.target) {
    case Target::Material:
      return write(&own_materials(copy)[property.index]);
    case Target::Uv:
      return write(&copy.animated_uvs[property.index]);
    case Target::Weight:
      return write(&copy.weights[property.index]);
    case Target::Light:
      return write_attached(scene.lights);
    case Target::Camera:
      if (property.offset == offsetof(Camera, ortho_height)) value[0] = 2 * std::abs(value[0]);
      return write_attached(scene.cameras);
    case Target::Visibility:
      if (const Node node = copy.nodes[property.index]; scene.tree.holds(node)) {
        scene.tree[node.slot].visible = value[0] >= 0.5F;
        scene.note_move();
      }
  }
}

bool stop_clips(SceneState& scene, ModelCopy* copy, std::uint32_t layer, float fade_seconds) {
  if (copy == nullptr || !std::isfinite(fade_seconds)) return false;
  if (!copy->animator) return true;
  copy->animator->stop(fade_seconds, layer);
  scene.animate(*copy, 0);
  if (layer == 0 || layer == kNone) copy->latest_clip = {};
  reframe_if_needed(scene, *copy);
  return true;
}

}  // namespace

void SceneState::follow_body(const ModelCopy& garment) {
  tree.for_each(garment.nodes.front().slot, [&](Slot slot) {
    const NodeContent& content = contents[slot];
    if (content.copy != &garment) return tree.place(slot);
    const auto& [joint, offset] = garment.follows[content.source - garment.data->nodes.data()];
    if (!tree.holds(joint)) return tree.place(slot);
    tree[slot].world = tree[joint.slot].world * offset;
  });
}

Deformation SceneState::deformation_of(Slot slot, std::vector<Affine>& joints) const {
  const ModelCopy& copy = *contents[slot].copy;
  const ModelNode& node = *contents[slot].source;
  const std::size_t first = joints.size();
  if (node.skin != kNone) {
    const Skin& skin = copy.data->skins[node.skin];
    for (std::size_t i = 0; i < mesh_of(slot).joint_bounds.size(); ++i) {
      // The vertices of a removed joint follow the mesh's node.
      const Node joint = copy.nodes[skin.joints[i]];
      joints.push_back(tree.holds(joint) ? tree[joint.slot].world * skin.inverse_binds[i]
                                         : tree[slot].world);
    }
  }
  return {tree[slot].world, std::span(joints).subspan(first),
          weights_of(*copy.data, node, copy.weights)};
}

void SceneState::animate(ModelCopy& copy, float seconds) {
  const auto poses = copy.animator->advance(seconds, copy.weights);
  changed = true;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const Animator::Pose& pose = poses[i];
    if (!tree.holds(copy.nodes[i])) continue;
    const Slot slot = copy.nodes[i].slot;
    if (pose.drives(Property::Position)) edit_transform(slot).position = pose.transform.position;
    if (pose.drives(Property::Rotation)) edit_transform(slot).rotation = pose.transform.rotation;
    if (pose.drives(Property::Scale)) edit_transform(slot).scale = pose.transform.scale;
  }
  const auto values = copy.animator->values();
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i].driven) set_property(*this, copy, copy.data->properties[i], values[i].floats);
  }
}

Result<> Scene::play(Node copy, std::string_view animation, const AnimationOptions& options) {
  return play(copy, model(copy), animation, options);
}

Result<> Scene::play(Node copy, std::shared_ptr<const Model> source, std::string_view animation,
                     const AnimationOptions& options) {
  ModelCopy* target = state_->copy_of(copy);
  if (target == nullptr) return not_a_copy();
  if (!source) return Error{ErrorCode::InvalidArgument, "the model with the animation is null"};
  if (!std::isfinite(options.speed + options.fade_seconds + options.start_seconds)) {
    return Error{ErrorCode::InvalidArgument, "an animation's speed and times must be finite"};
  }
  const ModelData& data = ModelData::of(*source);
  const auto index = find_name(data, data.clip_names, "animation", animation);
  if (!index) return index.error();
  const std::uint32_t layer = layer_of(*target, options.layer);
  if (layer == kNone) return no_such_node(*target->data, options.layer);
  if (!target->animator) {
    target->animator = std::make_unique<Animator>(*target->data);
    state_->animated[target->nodes.front().slot] = target;
  }
  ClipRef played{source, &data.clips[*index]};
  if (!target->animator->play(std::move(source), data.clips[*index], options, layer)) {
    return Error{ErrorCode::NotFound,
                 one_line(fmt::format("{}: animation '{}' moves no node whose name is in {}{}",
                                      data.name, animation, target->data->name,
                                      layer == 0 ? "" : ", from " + options.layer + " down"))};
  }
  state_->animate(*target, 0);
  // A clip that is added to others seldom moves the whole model.
  if (layer == 0 && (!options.keep_others || target->latest_clip.clip == nullptr)) {
    target->latest_clip = std::move(played);
    reframe_if_needed(*state_, *target);
  }
  return {};
}

bool Scene::stop(Node copy, float fade_seconds) {
  return stop_clips(*state_, state_->copy_of(copy), kNone, fade_seconds);
}

bool Scene::stop_layer(Node copy, std::string_view layer, float fade_seconds) {
  ModelCopy* target = state_->copy_of(copy);
  const std::uint32_t node = target == nullptr ? kNone : layer_of(*target, layer);
  return node != kNone && stop_clips(*state_, target, node, fade_seconds);
}

bool Scene::seek(Node copy, float seconds, std::string_view layer) {
  ModelCopy* target = state_->copy_of(copy);
  if (target == nullptr || !target->animator || !std::isfinite(seconds) ||
      !target->animator->seek(seconds, layer_of(*target, layer))) {
    return false;
  }
  state_->animate(*target, 0);
  return true;
}

std::optional<ClipState> Scene::clip(Node copy, std::string_view layer) const {
  const ModelCopy* target = state_->copy_of(copy);
  if (target == nullptr || !target->animator) return std::nullopt;
  return target->animator->state(layer_of(*target, layer));
}

bool Scene::set_speed(Node copy, float speed) {
  const ModelCopy* target = state_->copy_of(copy);
  if (target == nullptr || !std::isfinite(speed)) return false;
  if (target->animator) target->animator->set_speed(speed);
  return true;
}

bool Scene::playing(Node copy) const {
  const ModelCopy* target = state_->copy_of(copy);
  return target != nullptr && target->animator && target->animator->playing();
}

Result<> Scene::set_morph(Node copy, std::string_view morph, float weight) {
  if (!std::isfinite(weight))
    return Error{ErrorCode::InvalidArgument, "a morph's weight must be finite"};
  return for_each_weight(state_->copy_of(copy), morph, [&](float& own) {
    state_->changed |= std::exchange(own, weight) != weight;
  });
}

Result<float> Scene::morph(Node copy, std::string_view morph) const {
  std::optional<float> first;
  const Result<> found = for_each_weight(state_->copy_of(copy), morph,
                                         [&](float own) { first = first.value_or(own); });
  if (!found) return found.error();
  return first.value_or(0);
}

Result<> Scene::set_material(Node copy, std::string_view name, const Material& material) {
  ModelCopy* target = state_->copy_of(copy);
  if (target == nullptr) return not_a_copy();
  const ModelData& data = *target->data;
  const auto index = find_name(data, data.material_names, "material", name);
  if (!index) return index.error();
  std::vector<Material>& materials = own_materials(*target);
  // A made model's parts may share a name.
  for (std::size_t i = *index; i < data.materials.size(); ++i) {
    if (data.material_names[i] == name)
      state_->changed |= std::exchange(materials[i], material) != material;
  }
  return {};
}

Result<> Scene::set_variant(Node copy, std::string_view variant) {
  ModelCopy* target = state_->copy_of(copy);
  if (target == nullptr) return not_a_copy();
  const ModelData& data = *target->data;
  const auto index =
      variant.empty() ? kNone : find_name(data, data.variant_names, "variant", variant);
  if (!index) return index.error();
  state_->changed |= std::exchange(target->variant, *index) != *index;
  return {};
}

Result<Material> Scene::material(Node copy, std::string_view name) const {
  const ModelCopy* target = state_->copy_of(copy);
  if (target == nullptr) return not_a_copy();
  const ModelData& data = *target->data;
  const auto index = find_name(data, data.material_names, "material", name);
  if (!index) return index.error();
  return target->materials.empty() ? data.materials[*index].factors : target->materials[*index];
}

Result<> Scene::wear(Node garment, Node body) {
  ModelCopy* worn = state_->copy_of(garment);
  const ModelCopy* wearer = state_->copy_of(body);
  if (worn == nullptr || wearer == nullptr) return not_a_copy();
  const Result<std::vector<GarmentJoint>> joints = fit_garment(*worn->data, *wearer->data);
  if (!joints) return joints.error();
  const Node root = worn->nodes.front();
  if (!wearer->follows.empty() || !set_parent(root, wearer->nodes.front())) {
    return Error{ErrorCode::InvalidArgument, "wear: the body is a garment, or lies in this one"};
  }
  for (const auto& [joint, offset] : *joints) {
    worn->follows.emplace_back(joint == kNone ? Node{} : wearer->nodes[joint], offset);
  }
  state_->worn[root.slot] = worn;
  state_->framed.reset();
  return {};
}

void reframe(Scene& scene) {
  SceneState& state = SceneState::of(scene);
  state.framed.reset();
  state.changed = true;
}

void request_frame(Scene& scene) { SceneState::of(scene).changed = true; }

bool is_shown(Scene& scene, Node node) {
  SceneState& state = SceneState::of(scene);
  state.update();
  return state.tree.holds(node) && state.tree[node.slot].shown;
}

Bounds part_bounds(Scene& scene, Node part) {
  Bounds all = scene.bounds(part);
  SceneState& state = SceneState::of(scene);
  const ModelCopy* copy = state.copy_of(part);
  if (copy == nullptr) return all;
  state.update();
  const ModelData& data = *copy->data;
  std::vector<bool> within(data.nodes.size());
  for (std::size_t i = 0; i < within.size(); ++i) {
    within[i] = copy->nodes[i] == part || (i > 0 && within[data.nodes[i].parent]);
  }
  for (const ModelNode& node : data.nodes) {
    if (node.mesh == kNone || node.skin == kNone) continue;
    const Skin& skin = data.skins[node.skin];
    const std::vector<Bounds>& moved = data.meshes[node.mesh].joint_bounds;
    for (std::size_t i = 0; i < moved.size(); ++i) {
      const Node joint = copy->nodes[skin.joints[i]];
      if (!within[skin.joints[i]] || !state.tree.holds(joint)) continue;
      grow(all, state.tree[joint.slot].world * skin.inverse_binds[i] * moved[i]);
    }
  }
  return all;
}

Result<Node> find_part(const Scene& scene, Node copy, std::string_view name) {
  const ModelCopy* target = SceneState::of(scene).copy_of(copy);
  if (target == nullptr) return not_a_copy();
  const std::uint32_t node = find_node(*target->data, name);
  if (node == kNone) return no_such_node(*target->data, name);
  return target->nodes[node];
}

Result<> replace_texture(Scene& scene, Node copy, std::string_view material, TextureSlot slot,
                         std::shared_ptr<const Model> image) {
  SceneState& state = SceneState::of(scene);
  ModelCopy* target = state.copy_of(copy);
  if (target == nullptr) return not_a_copy();
  const ModelData& data = *target->data;
  const auto index = find_name(data, data.material_names, "material", material);
  if (!index) return index.error();
  if (data.materials[*index].textures[slot].texture == kNone) {
    return Error{ErrorCode::NotFound,
                 one_line(fmt::format("{}: material '{}' has no {} to replace", data.name, material,
                                      kTextureInputs[slot].path))};
  }
  std::erase_if(target->textures, [&](const ReplacedTexture& it) {
    return it.material == *index && it.slot == slot;
  });
  if (image) {
    const ModelData* pixels = &ModelData::of(*image);
    target->textures.push_back({*index, slot, {std::move(image), pixels}});
  }
  state.changed = true;
  return {};
}

}  // namespace reprise
