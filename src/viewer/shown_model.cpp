#include "viewer/shown_model.h"

#include "scene/affine.h"
#include "scene/viewer_access.h"

namespace reprise {
namespace {

Result<> change_material(Scene& scene, Node copy, const std::string& name,
                         const MaterialChange& change) {
  Result<Material> material = scene.material(copy, name);
  if (!material) return material.error();
  material->base_color = change.base_color.value_or(material->base_color);
  material->emissive = change.emissive.value_or(material->emissive);
  material->metallic = change.metallic.value_or(material->metallic);
  material->roughness = change.roughness.value_or(material->roughness);
  return scene.set_material(copy, name, *material);
}

// By the cofactors, which is right under any scale.
Vec3 turn_normal(const Affine& world, Vec3 normal) {
  const Vec3 x = world.column(0);
  const Vec3 y = world.column(1);
  const Vec3 z = world.column(2);
  const Vec3 turned = cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z;
  return determinant(world) < 0 ? turned * -1 : turned;
}

}  // namespace

template <class Change>
void ShownModel::amend(DescribedView& view, const Change& change) const {
  view.amend(id_, [&](ViewDescription& description) {
    if (ModelDescription* kept = description.model.find(request_)) change(*kept);
  });
}

// Applies the entries that have changed. One that is refused goes back to what it was, or every
// reenter would report it again.
template <class Value, class Apply>
void ShownModel::follow_names(DescribedView& view, const ModelDescription& wanted,
                              std::map<std::string, Value> ModelDescription::* names,
                              const Apply& apply) {
  std::map<std::string, Value>& applied = applied_.*names;
  for (const auto& entry : wanted.*names) {
    const auto before = applied.find(entry.first);
    if (before != applied.end() && before->second == entry.second) continue;
    const Result<> done = apply(entry.first, entry.second);
    if (done) {
      applied.insert_or_assign(entry.first, entry.second);
      continue;
    }
    refuse(view, id_, done.error(), entry.first);
    amend(view, [&](ModelDescription& kept) {
      const auto refused = (kept.*names).find(entry.first);
      if (refused == (kept.*names).end() || refused->second != entry.second) return;
      before == applied.end() ? void((kept.*names).erase(refused))
                              : void(refused->second = before->second);
    });
  }
}

bool ShownModel::follow(DescribedView& view, const ModelDescription& wanted) {
  Scene& scene = view.scene();
  const bool has_clips = clips_.follow(view, wanted.layers);
  follow_variant(view, wanted.variant);
  follow_names(view, wanted, &ModelDescription::morphs, [&](const std::string& name, float weight) {
    return scene.set_morph(copy_, name, weight);
  });
  follow_names(view, wanted, &ModelDescription::materials,
               [&](const std::string& name, const MaterialChange& change) {
                 return change_material(scene, copy_, name, change);
               });
  follow_names(view, wanted, &ModelDescription::parts,
               [&](const std::string& name, bool visible) -> Result<> {
                 const Result<Node> part = find_part(scene, copy_, name);
                 if (!part) return part.error();
                 scene.set_visible(*part, visible);
                 return {};
               });
  // The host hears of anchors with a frame, so each change asks for one.
  const auto is_gone = [&](const auto& entry) { return !wanted.anchors.contains(entry.first); };
  if (std::erase_if(applied_.anchors, is_gone) > 0) request_frame(scene);
  std::erase_if(anchor_nodes_, is_gone);
  follow_names(view, wanted, &ModelDescription::anchors,
               [&](const std::string& name, const Anchor& anchor) -> Result<> {
                 const Result<Node> node =
                     anchor.node.empty() ? copy_ : find_part(scene, copy_, anchor.node);
                 if (!node) return node.error();
                 anchor_nodes_[name] = *node;
                 request_frame(scene);
                 return {};
               });
  return follow_textures(view, wanted) && has_clips;
}

void ShownModel::follow_variant(DescribedView& view, const std::string& wanted) {
  if (wanted == applied_.variant) return;
  const Result<> varied = view.scene().set_variant(copy_, wanted);
  if (varied) {
    applied_.variant = wanted;
    return;
  }
  refuse(view, id_, varied.error(), wanted);
  amend(view, [&](ModelDescription& kept) {
    if (kept.variant == wanted) kept.variant = applied_.variant;
  });
}

bool ShownModel::follow_textures(DescribedView& view, const ModelDescription& wanted) {
  bool is_whole = true;
  for (const auto& entry : wanted.textures) {
    const std::pair<std::string, TextureSlot>& key = entry.first;
    const auto use = [&](std::shared_ptr<const Model> image) {
      return replace_texture(view.scene(), copy_, key.first, key.second, std::move(image));
    };
    const auto find = [&](ViewDescription& description) {
      ModelDescription* kept = description.model.find(request_);
      return kept == nullptr ? nullptr : &kept->textures[key];
    };
    is_whole &= textures_[key].follow(view, id_, entry.second, use, find);
  }
  return is_whole;
}

float ShownModel::morph(const std::string& name) const {
  const auto found = applied_.morphs.find(name);
  return found == applied_.morphs.end() ? 0 : found->second;
}

void ShownModel::locate_anchors(DescribedView& view, std::vector<ViewEvent>& anchors) const {
  Scene& scene = view.scene();
  const Size size = view.size();
  for (const auto& [name, anchor] : applied_.anchors) {
    const Node node = anchor_nodes_.at(name);
    const Affine world = to_affine(scene.world_matrix(node));
    const std::optional<Vec2> at = scene.project(world * anchor.position, size);
    const bool visible =
        at && is_shown(scene, node) && at->x >= 0 && at->x <= static_cast<float>(size.width) &&
        at->y >= 0 && at->y <= static_cast<float>(size.height) &&
        dot(turn_normal(world, anchor.normal), scene.ray_through(*at, size).direction) <= 0;
    anchors.push_back(
        {ViewEvent::Type::AnchorMoved, id_, request_, name, at.value_or(Vec2{}), visible});
  }
}

}  // namespace reprise
