#include "scene/replace_model.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "scene/environment/environment_access.h"
#include "scene/scene_state.h"

namespace reprise {
namespace {

using Slot = NodeTree::Slot;

// For each of the fresh nodes, the old one or kNone. Those of one name are matched in their order.
std::vector<std::uint32_t> match_nodes(const ModelData& old, const ModelData& fresh) {
  std::multimap<std::string_view, std::uint32_t> unmatched;
  for (std::uint32_t i = 1; i < old.nodes.size(); ++i) unmatched.emplace(old.nodes[i].name, i);
  std::vector<std::uint32_t> matches(fresh.nodes.size(), kNone);
  matches[0] = 0;
  for (std::size_t i = 1; i < matches.size(); ++i) {
    const auto found = unmatched.lower_bound(fresh.nodes[i].name);
    if (found == unmatched.end() || found->first != fresh.nodes[i].name) continue;
    matches[i] = found->second;
    unmatched.erase(found);
  }
  return matches;
}

template <class T>
void take_attachment(std::map<Slot, T>& all, Slot kept, Slot spare, const T* as_loaded) {
  const auto own = all.find(kept);
  const bool is_untouched =
      own == all.end() ? as_loaded == nullptr : as_loaded != nullptr && own->second == *as_loaded;
  if (!is_untouched) return;
  all.erase(kept);
  if (const auto fresh = all.find(spare); fresh != all.end()) all[kept] = fresh->second;
}

// The fresh node moves into the old one's slot, and brings whatever the game has not changed there.
void take_slot(SceneState& scene, Slot kept, Slot spare) {
  const ModelData& data = *scene.contents[kept].copy->data;
  const ModelNode& old = *scene.contents[kept].source;
  NodeTree::Entry& entry = scene.tree[kept];
  if (entry.matrix != nullptr || entry.local == old.transform) {
    entry.local = scene.tree[spare].local;
    entry.matrix = scene.tree[spare].matrix;
  }
  if (entry.visible == old.visible) entry.visible = scene.tree[spare].visible;
  take_attachment(scene.cameras, kept, spare,
                  old.camera == kNone ? nullptr : &data.cameras[old.camera]);
  take_attachment(scene.lights, kept, spare,
                  old.light == kNone ? nullptr : &data.lights[old.light]);
  std::swap(scene.contents[kept], scene.contents[spare]);
}

// Afterwards the old copy's handles name only nodes that are to go.
void trade_nodes(Scene& scene, ModelCopy& old, ModelCopy& fresh) {
  SceneState& state = SceneState::of(scene);
  const std::vector<std::uint32_t> matches = match_nodes(*old.data, *fresh.data);
  std::vector<Node> removed;  // By the game, in the old copy.
  for (std::size_t i = 0; i < matches.size(); ++i) {
    if (matches[i] != kNone) {
      Node& kept = old.nodes[matches[i]];
      if (state.tree.holds(kept)) {
        take_slot(state, kept.slot, fresh.nodes[i].slot);
        std::swap(kept, fresh.nodes[i]);
      } else {
        removed.push_back(fresh.nodes[i]);
      }
    }
    if (i > 0) state.tree.move(fresh.nodes[i].slot, fresh.nodes[fresh.data->nodes[i].parent].slot);
  }
  // What the game has hung on a node that is going stays with the model.
  const auto rescue_children = [&](Node node) {
    if (!state.tree.holds(node)) return;
    for (const Node child : scene.children(node)) {
      const ModelCopy* owner = state.contents[child.slot].copy;
      if (owner != &old && owner != &fresh) state.tree.move(child.slot, fresh.nodes[0].slot);
    }
  };
  std::ranges::for_each(old.nodes, rescue_children);
  for (const Node node : removed) scene.remove(node);
  state.note_move();
}

void carry_looks(Scene& scene, const ModelCopy& old, Node root) {
  const ModelData& data = *old.data;
  // Each is refused if the fresh model has nothing of that name.
  for (std::size_t i = 0; i < std::min(old.materials.size(), data.material_names.size()); ++i) {
    if (old.materials[i] == data.materials[i].factors) continue;
    (void)scene.set_material(root, data.material_names[i], old.materials[i]);
  }
  if (old.drawing) {
    for (const auto& [index, own] : old.drawing->materials) {
      (void)scene.set_texture(root, data.material_names[index], own.base_color);
      (void)scene.set_shader(root, data.material_names[index], own.code);
    }
  }
  if (old.variant != kNone) (void)scene.set_variant(root, data.variant_names[old.variant]);
  for (const ModelNode& node : data.nodes) {
    if (node.first_weight == kNone || node.mesh == kNone) continue;
    std::uint32_t at = node.first_weight;
    for (const auto& target : data.meshes[node.mesh].targets) {
      if (old.weights[at] != data.weights[at]) {
        (void)scene.set_morph(root, data.morph_names[target.name], old.weights[at]);
      }
      ++at;
    }
  }
}

void replace_copy(Scene& scene, Node root, const std::shared_ptr<const Model>& model) {
  SceneState& state = SceneState::of(scene);
  const Node spare = scene.spawn(model);
  if (!spare) return;  // Scene::status says why.
  ModelCopy& old = *state.copy_of(root);
  ModelCopy& fresh = *state.copy_of(spare);
  const std::shared_ptr<const Model> old_model = scene.model(root);
  auto clips = old.animator ? old.animator->clips() : std::vector<Animator::Playing>();
  scene.stop(root);  // So that only what the game has set differs from the file.
  state.animated.erase(root.slot);
  const bool was_worn = state.worn.erase(root.slot) > 0;

  trade_nodes(scene, old, fresh);
  carry_looks(scene, old, root);
  for (Animator::Playing& playing : clips) {
    const ModelData& source = ModelData::of(*playing.source);
    if (playing.layer != 0) playing.options.layer = old.data->nodes[playing.layer].name;
    (void)scene.play(root, playing.source == old_model ? model : playing.source,
                     source.clip_names[playing.clip - source.clips.data()], playing.options);
  }
  const std::vector<Node> going = old.nodes;
  std::for_each(going.rbegin(), going.rend(), [&](Node node) { scene.remove(node); });

  if (was_worn) (void)scene.wear(root, scene.parent(root));
  for (const Node child : scene.children(root)) {
    if (state.worn.contains(child.slot)) (void)scene.wear(child, root);
  }
}

}  // namespace

void replace_model(Scene& scene, const Model& old, const std::shared_ptr<const Model>& fresh) {
  SceneState& state = SceneState::of(scene);
  if (state.environment.map && EnvironmentAccess::model_of(*state.environment.map) == &old) {
    state.environment.map = EnvironmentAccess::wrap(fresh);
    state.changed = true;
  }
  if (!state.model_places.contains(&old)) return;
  std::vector<Node> roots;
  for (const NodeContent& content : state.contents) {
    const ModelCopy* copy = content.owned_copy.get();
    if (copy != nullptr && copy->data == &ModelData::of(old)) roots.push_back(copy->nodes[0]);
  }
  for (const Node root : roots) replace_copy(scene, root, fresh);
}

}  // namespace reprise
