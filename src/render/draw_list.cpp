#include "render/draw_list.h"

#include <algorithm>
#include <bit>

#include "render/continuity.h"

namespace reprise::render {
namespace {

// How many of a primitive's batches a copy is tried against. It keeps the cost linear when every
// copy has factors of its own.
constexpr int kBatchesTried = 16;

bool is_deformed(const Snapshot& snapshot, const DrawItem& item) {
  if (item.first_joint != kNone) return true;
  if (item.first_weight == kNone) return false;
  const std::size_t count = snapshot.models[item.model]->meshes[item.mesh].targets.size();
  const auto first = snapshot.weights.begin() + item.first_weight;
  return std::any_of(first, first + count, [](float weight) { return weight != 0; });
}

bool can_join(const Batch& batch, const Batch& copy) {
  if (batch.primitive != copy.primitive || batch.material != copy.material || batch.deformed ||
      copy.deformed || batch.item->mirrored != copy.item->mirrored ||
      batch.item->first_uv != copy.item->first_uv ||
      batch.item->first_texture != copy.item->first_texture) {
    return false;
  }
  if (batch.overrides != copy.overrides &&
      (batch.overrides == nullptr || copy.overrides == nullptr ||
       *batch.overrides != *copy.overrides)) {
    return false;
  }
  if (batch.factors == copy.factors) return true;
  Material recolored = *copy.factors;
  recolored.base_color = batch.factors->base_color;
  return batch.style == copy.style && recolored == *batch.factors;
}

// Gives a copy its own factors, and a style that is ready. False if it is best left out.
bool restyle(const Snapshot& snapshot, const GpuModel& model, std::optional<std::uint32_t> staging,
             Batch& copy) {
  copy.factors = &factors_of(snapshot, *copy.item, model.materials, copy.style.material);
  copy.style = style_of(model.materials, copy.style.material, *copy.factors);
  if (!staging) return true;
  // What fades in should not first flash up solid.
  const bool is_faint = copy.is_blended() && copy.factors->base_color.a < 0.5F;
  copy.style = style_in_hand(snapshot, *copy.item, model, *copy.primitive, copy.style, *staging);
  copy.material = &model.materials[copy.style.material];
  copy.factors = &factors_of(snapshot, *copy.item, model.materials, copy.style.material);
  return copy.is_blended() || !is_faint;
}

// Ordered as the floats are, and still in some order if one is not a number.
std::uint64_t sort_bits(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  return bits >> 31 != 0 ? ~bits : bits | 1U << 31;
}

std::uint32_t index_of(std::uint64_t key) { return static_cast<std::uint32_t>(key); }

}  // namespace

Batches DrawList::build(const Snapshot& snapshot, std::span<GpuModel* const> models,
                        const Frustum& frustum, rhi::CommandList& list,
                        std::optional<std::uint32_t> staging) {
  groups_.clear();
  members_.clear();
  blended_.clear();
  blended_order_.clear();
  members_.reserve(snapshot.items.size());
  const auto depth_of = [&camera = snapshot.camera](Vec3 point) {
    return dot(point - camera.position, camera.forward);
  };

  for (const DrawItem& item : snapshot.items) {
    if (!frustum.may_see(item.bounds)) continue;
    const bool deformed = is_deformed(snapshot, item);
    const float depth = depth_of(item.bounds.center());
    GpuModel& model = *models[item.model];
    GpuModel& geometry =
        item.overrides == kNone ? model : resources_.model(snapshot.geometry_of(item), list);
    for (GpuPrimitive& primitive : geometry.meshes[item.mesh]) {
      const GpuMaterial& material = model.materials[primitive.data->material_in(item.variant)];
      Batch copy{&primitive, &material, &material.data->factors, &item, deformed, material.style};
      if ((item.first_material != kNone || staging) && !restyle(snapshot, model, staging, copy)) {
        continue;
      }
      copy.overrides = snapshot.drawing.find(item.overrides, copy.style.material);
      if (copy.game_code() != nullptr) copy.style.layers = 0;
      if (!copy.is_blended() && !copy.is_glass()) {
        add_solid(copy, depth);
        continue;
      }
      const float own_depth =
          deformed ? depth : depth_of(item.world * primitive.data->bounds.center());
      blended_order_.push_back(sort_bits(-own_depth) << 32 | blended_.size());
      blended_.push_back(copy);
    }
  }
  order_solids();
  const std::size_t solids = groups_.size();
  add_blended();
  if (snapshot.lights.size() > kFewLights) find_bounds();
  write_instances(list);
  return {std::span(batches_).first(solids), std::span(batches_).subspan(solids)};
}

void DrawList::add_solid(const Batch& copy, float depth) {
  std::uint32_t index = copy.deformed ? kNone : copy.primitive->newest_batch;
  for (int tries = 1; index != kNone && !can_join(groups_[index].batch, copy); ++tries) {
    index = tries < kBatchesTried ? groups_[index].older : kNone;
  }
  if (index == kNone) {
    index = groups_.size();
    groups_.push_back({.batch = copy, .older = copy.primitive->newest_batch, .nearest = depth});
    if (!copy.deformed) copy.primitive->newest_batch = index;
  }
  Group& group = groups_[index];
  ++group.batch.count;
  group.nearest = std::min(group.nearest, depth);
  members_.push_back({copy.item, copy.factors, index});
}

void DrawList::order_solids() {
  group_order_.clear();
  for (const Group& group : groups_) {
    group.batch.primitive->newest_batch = kNone;
    // Discarding shaders go last, because they defeat a tiler's early depth test. Depth counts only
    // by octave; within one, batches with the same maps go together, and otherwise as in the file.
    const std::uint64_t masked = group.batch.style.alpha_mode == AlphaMode::Mask ? 1 : 0;
    const std::uint64_t octave = sort_bits(group.nearest) >> 23;
    const std::uint64_t key = masked << 31 | octave << 22 | group.batch.material->variant;
    group_order_.push_back(key << 32 | group_order_.size());
  }
  std::sort(group_order_.begin(), group_order_.end());
}

void DrawList::add_blended() {
  std::sort(blended_order_.begin(), blended_order_.end());
  for (const std::uint64_t key : blended_order_) {
    const Batch& copy = blended_[index_of(key)];
    // Instances are drawn in order, so neighbours may share a draw, unless each needs two. The
    // first copy's alpha decides whether the batch has solid parts.
    if (groups_.empty() || copy.has_two_layers() || !can_join(groups_.back().batch, copy) ||
        (copy.may_hide_itself() &&
         (copy.factors->base_color.a < 1) != (groups_.back().batch.factors->base_color.a < 1))) {
      group_order_.push_back(groups_.size());
      groups_.push_back({.batch = copy});
    }
    ++groups_.back().batch.count;
    members_.push_back({copy.item, copy.factors, static_cast<std::uint32_t>(groups_.size() - 1)});
  }
}

void DrawList::find_bounds() {
  bounds_.assign(groups_.size(), {});
  for (const Member& member : members_) {
    grow(bounds_[member.group], member.item->bounds);
    groups_[member.group].batch.bounds = &bounds_[member.group];
  }
}

void DrawList::write_instances(rhi::CommandList& list) {
  const auto room = list.add_vertices<Instance>(members_.size());
  batches_.clear();
  std::uint32_t next = 0;
  for (const std::uint64_t key : group_order_) {
    Group& group = groups_[index_of(key)];
    group.next_instance = next;
    group.batch.instances = room.offset + next * sizeof(Instance);
    next += group.batch.count;
    batches_.push_back(group.batch);
  }
  for (const Member& member : members_) {
    room.items[groups_[member.group].next_instance++] = {member.item->world,
                                                         member.factors->base_color};
  }
}

}  // namespace reprise::render
