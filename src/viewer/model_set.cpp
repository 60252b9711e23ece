#include "viewer/model_set.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/affine.h"
#include "scene/viewer_access.h"

namespace reprise {
namespace {

using Kind = Placement::Kind;

float scale_at(const Scene& scene, Node node) {
  return scale_of(to_affine(scene.world_matrix(node)));
}

// Changes nothing if it fails.
Result<> put(Scene& scene, Node copy, Node body, const Placement& placement) {
  Transform transform = placement.transform;
  if (placement.kind == Kind::Worn) {
    if (Result<> worn = scene.wear(copy, body); !worn) return worn;
    transform = {};
  } else if (placement.kind == Kind::Hung) {
    const Result<Node> joint = find_part(scene, body, placement.joint);
    if (!joint) return joint.error();
    scene.set_parent(copy, *joint);
    // Many skeletons are in centimetres, and what hangs on one is still in metres.
    const float units = scale_at(scene, body) / scale_at(scene, *joint);
    if (std::isfinite(units) && units > 0) {
      transform.position = transform.position * units;
      transform.scale = transform.scale * units;
    }
  } else {
    scene.set_parent(copy, {});
  }
  scene.set_transform(copy, transform);
  reframe(scene);
  return {};
}

}  // namespace

void ModelSet::follow(DescribedView& view) {
  Scene& scene = view.scene();
  const std::span<const LoadedModel> models = view.models();
  std::erase_if(entries_, [&](const auto& entry) {
    const bool stays = std::ranges::binary_search(models, entry.first, {}, &LoadedModel::id);
    if (!stays && entry.second.shown) scene.remove(entry.second.shown->copy());
    return !stays;
  });
  const ShownModel* before = own(view);
  if (before == nullptr || before->copy() != view.model()) undressed_ = view.model();

  bool is_dressed = true;
  for (const LoadedModel& model : models) {
    Entry& entry = entries_[model.id];
    spawn(view, model, entry);
    place(view, model, entry);
    const ModelDescription* settings = model.description->model.find(model.request);
    const bool is_whole =
        !entry.shown || settings == nullptr || entry.shown->follow(view, *settings);
    const bool is_worn = model.description->placement.kind == Kind::Worn;
    if (is_worn || model.id == view.id()) is_dressed &= is_whole && (entry.shown || !model.loading);
  }
  scene.set_visible(undressed_, is_dressed);
  if (is_dressed) undressed_ = {};
}

void ModelSet::spawn(DescribedView& view, const LoadedModel& model, Entry& entry) {
  Scene& scene = view.scene();
  const Placement& placement = model.description->placement;
  const bool is_own = model.id == view.id();
  const bool needs_body = placement.kind == Kind::Hung || placement.kind == Kind::Worn;
  const bool is_seen =
      model.model && placement.kind != Kind::Unseen && (!needs_body || view.model());
  if (entry.request != model.request || entry.body != view.model()) entry.refused.reset();
  entry.request = model.request;
  entry.body = view.model();
  if (entry.shown && is_seen && scene.contains(entry.shown->copy()) &&
      entry.shown->request() == model.request) {
    return;
  }
  if (entry.shown && !is_own) scene.remove(entry.shown->copy());
  entry.shown.reset();
  entry.placement.reset();
  if (!is_seen || entry.refused == placement) return;
  if (const Node copy = is_own ? view.model() : scene.spawn(model.model)) {
    entry.shown.emplace(model.id, model.request, copy);
  } else if (const Result<> status = scene.status(); !status) {
    entry.refused = placement;
    view.report(model.id, status.error());
  }
}

void ModelSet::place(DescribedView& view, const LoadedModel& model, Entry& entry) {
  const Placement& wanted = model.description->placement;
  if (!entry.shown || entry.placement == wanted) return;
  const Result<> placed = put(view.scene(), entry.shown->copy(), view.model(), wanted);
  if (placed) {
    entry.placement = wanted;
    return;
  }
  if (entry.placement) {
    refuse(view, model.id, placed.error(), wanted.joint);
    return view.amend(model.id, [&](ViewDescription& description) {
      if (description.placement == wanted) description.placement = *entry.placement;
    });
  }
  view.report(model.id, placed.error());
  // It has no other place, and may yet fit the next body.
  view.scene().remove(entry.shown->copy());
  entry.shown.reset();
  entry.refused = wanted;
}

const ShownModel* ModelSet::own(const DescribedView& view) const {
  const auto found = entries_.find(view.id());
  if (found == entries_.end()) return nullptr;
  const std::optional<ShownModel>& shown = found->second.shown;
  return shown ? &*shown : nullptr;
}

void ModelSet::advance(DescribedView& view) {
  for (auto& [id, entry] : entries_) {
    if (entry.shown) entry.shown->clips().advance(view);
  }
}

void ModelSet::note_status(DescribedView& view, const PlayStatus& sound) {
  for (auto& [id, entry] : entries_) {
    PlayStatus status = id == view.id() ? sound : PlayStatus{};
    if (entry.shown) entry.shown->clips().describe(view, status);
    if (std::exchange(entry.status, status) != status) view.note(id, status);
  }
}

void ModelSet::locate_anchors(DescribedView& view, std::vector<ViewEvent>& anchors) const {
  for (const auto& [id, entry] : entries_) {
    if (entry.shown) entry.shown->locate_anchors(view, anchors);
  }
}

void ModelSet::hold_last_poses(DescribedView& view) {
  for (auto& [id, entry] : entries_) {
    if (entry.shown) entry.shown->clips().hold_last_poses(view);
  }
}

}  // namespace reprise
