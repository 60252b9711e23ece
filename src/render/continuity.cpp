#include "render/continuity.h"

#include <algorithm>

namespace reprise::render {
namespace {

template <class Primitive>
auto* find_rehearsed(Primitive& primitive, const DrawItem& item, const Style& style,
                     std::uint32_t staging) {
  const auto found = std::ranges::find_if(primitive.styles, [&](const StyleRehearsal& it) {
    return it.staging == staging && it.style == style && it.mirrored == item.mirrored &&
           it.skinned == (item.first_joint != kNone);
  });
  return found == primitive.styles.end() ? nullptr : &*found;
}

}  // namespace

void Continuity::drop_map(std::uint32_t view) {
  if (const auto found = looks_.find(view); found != looks_.end()) {
    found->second.environment.map.reset();
  }
}

void Continuity::forget(const std::function<bool(std::uint32_t)>& is_gone) {
  std::erase_if(looks_, [&](const auto& entry) { return is_gone(entry.first); });
}

void Continuity::begin(const Snapshot& snapshot, std::span<GpuModel* const> models,
                       const rhi::CommandList& list) {
  const auto found = list.in_play() ? looks_.find(list.view()) : looks_.end();
  last_ = found == looks_.end() ? nullptr : &found->second;
  styled_.clear();
  // A model that is new to the view has no earlier look.
  const auto is_new = [&](const GpuModel* model) {
    return model != nullptr && find_rehearsal(*model, last_->staging) == nullptr;
  };
  if (last_ != nullptr && std::ranges::any_of(models, is_new) &&
      std::ranges::any_of(snapshot.items,
                          [&](const DrawItem& item) { return is_new(models[item.model]); })) {
    last_ = nullptr;
  }
  const auto has_variants = [](const GpuModel* model) { return model && model->has_variants; };
  if (snapshot.materials.empty() && std::ranges::none_of(models, has_variants)) return;

  for (const DrawItem& item : snapshot.items) {
    GpuModel& model = *models[item.model];
    if (item.first_material == kNone && !model.has_variants) continue;
    for (GpuPrimitive& primitive : model.meshes[item.mesh]) {
      const std::uint32_t material = primitive.data->material_in(item.variant);
      const Style style = style_of(model.materials, material,
                                   factors_of(snapshot, item, model.materials, material));
      if (style == model.materials[primitive.data->material].style) continue;
      styled_.push_back({&item, &primitive, style});
      model.has_blended |= style.alpha_mode == AlphaMode::Blend;
      model.has_glass |= (style.layers & kGlass) != 0;
    }
  }
}

std::vector<DrawItem> Continuity::take_new_items(std::uint32_t staging, rhi::CommandList& list) {
  std::vector<DrawItem> items;
  const DrawItem* taken = nullptr;
  styles_are_ready_ = true;
  for (const auto& [item, primitive, style] : styled_) {
    StyleRehearsal* known = find_rehearsed(*primitive, *item, style, staging);
    if (known == nullptr) {
      known = &primitive->styles.emplace_back(StyleRehearsal{
          staging, style, item->mirrored, item->first_joint != kNone, list.take_ticket()});
      if (taken != item) items.push_back(*item);
      taken = item;
    }
    if (last_ == nullptr) known->ticket.reset();
    styles_are_ready_ &= known->ticket.expired();
  }
  return items;
}

const Look* Continuity::look_to_keep(const Snapshot& snapshot, std::span<GpuModel* const> models,
                                     std::uint32_t staging, const GpuModel* map) const {
  if (last_ == nullptr) return nullptr;
  const auto is_ready = [&](const GpuModel* model) {
    const Rehearsal* rehearsal = model ? find_rehearsal(*model, staging) : nullptr;
    return rehearsal == nullptr || rehearsal->ticket.expired();
  };
  const bool map_is_ready = map == nullptr || snapshot.environment.map == last_->environment.map ||
                            map->environment_ticket.expired();
  const bool ready = styles_are_ready_ && map_is_ready &&
                     (staging == last_->staging || std::ranges::all_of(models, is_ready));
  return ready ? nullptr : last_;
}

void Continuity::remember(std::uint32_t view, const Snapshot& shown, std::uint32_t staging) {
  looks_[view] = {staging, shown.environment, shown.ground_height, shown.lights.size(),
                  shown.lights.empty() ? PlacedLight{} : shown.lights.front()};
}

const Rehearsal* find_rehearsal(const GpuModel& model, std::uint32_t staging) {
  const auto found = std::ranges::find(model.rehearsals, staging, &Rehearsal::staging);
  return found == model.rehearsals.end() ? nullptr : &*found;
}

Style style_in_hand(const Snapshot& snapshot, const DrawItem& item, const GpuModel& model,
                    const GpuPrimitive& primitive, const Style& wanted, std::uint32_t staging) {
  const std::uint32_t shown = primitive.data->material_in(item.earlier_variant);
  for (const Style& style :
       {wanted, model.materials[wanted.material].style,
        style_of(model.materials, shown, factors_of(snapshot, item, model.materials, shown)),
        model.materials[shown].style}) {
    const StyleRehearsal* known = find_rehearsed(primitive, item, style, staging);
    if (known != nullptr ? known->ticket.expired()
                         : style == model.materials[primitive.data->material].style) {
      return style;
    }
  }
  return wanted;  // A stall is better than a look that this copy never had.
}

std::optional<Snapshot> with_look(const Snapshot& snapshot, std::uint32_t staging,
                                  const Look& look) {
  if (((staging ^ look.staging) & ~(kMayBeLinear | kMayHaveGlass)) == 0 &&
      snapshot.environment.map == look.environment.map) {
    return std::nullopt;
  }
  Snapshot kept = snapshot;
  kept.environment = look.environment;
  kept.environment.background = snapshot.environment.background;
  kept.environment.exposure = snapshot.environment.exposure;
  kept.ground_height = look.ground_height;
  // A map takes the default light's place.
  if (((staging ^ look.staging) & kEnvironmentMap) != 0 &&
      look.light_count + snapshot.lights.size() == 1) {
    kept.lights.assign(look.light_count, look.first_light);
  }
  return kept;
}

}  // namespace reprise::render
