#include "render/renderer.h"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "base/os/pages.h"
#include "render/frame_block.h"
#include "render/pipelines.h"
#include "render/resources.h"
#include "render/scene_passes.h"
#include "render/targets.h"
#include "rhi/command_list.h"
#include "scene/snapshot.h"

namespace reprise {
namespace {

std::uint64_t texture_budget(const GpuSettings& settings) {
  constexpr std::uint64_t kLeastDefault = 64U << 20U;
  if (settings.texture_budget_mb <= 0) return std::max(os::physical_memory() / 16, kLeastDefault);
  return static_cast<std::uint64_t>(settings.texture_budget_mb) << 20U;
}

// Returns its last draw with a texture, if it has one.
std::optional<rhi::Draw> record_overlay(const Snapshot& snapshot, OverlayMesher& mesher,
                                        render::Resources& resources, render::Pipelines& pipelines,
                                        rhi::CommandList& list) {
  const OverlayData& overlay = snapshot.overlay;
  std::optional<rhi::Draw> textured;
  mesher.start(overlay, snapshot.size);
  for (const OverlayBatch& batch : overlay.batches) {
    const std::span<const OverlayVertex> vertices = mesher.next(batch);
    if (vertices.empty()) continue;
    const auto room = list.add_vertices<OverlayVertex>(vertices.size());
    std::ranges::copy(vertices, room.items.begin());
    rhi::Draw draw{.count = static_cast<std::uint32_t>(vertices.size())};
    draw.streams[0] = {.offset = room.offset};
    std::uint32_t variant = render::kPlainQuads;
    if (batch.texture) {
      variant = batch.is_part ? render::kSpriteParts : render::kSprites;
      if (batch.texture->coverage) variant = render::kGlyphs;
      const rhi::Filter filter = batch.nearest ? rhi::Filter::Nearest : rhi::Filter::Linear;
      const bool has_mips = batch.texture->levels > 1 && !batch.nearest;
      draw.textures[0] = {resources.texture(batch.texture, list),
                          {.magnify = filter,
                           .minify = filter,
                           .mip = has_mips ? rhi::MipFilter::Linear : rhi::MipFilter::None,
                           .wrap_u = rhi::Wrap::Clamp,
                           .wrap_v = rhi::Wrap::Clamp}};
    }
    draw.pipeline = pipelines.overlay(variant, list);
    list.draw(draw);
    if (batch.texture) textured = draw;
  }
  return textured;
}

}  // namespace

struct Renderer::Parts {
  Parts(const GpuSettings& settings, bool has_hooks)
      : residency(texture_budget(settings)),
        scene(resources, targets, pipelines, settings, has_hooks) {}

  Recorded record(const Snapshot& snapshot, rhi::CommandList& list, bool once);
  bool record_levels(const Snapshot& snapshot, rhi::CommandList& list, Use use);
  void warm_overlay(rhi::Draw draw, rhi::CommandList& list);

  render::Residency residency;
  render::Residency::Bindings bound;
  render::Resources resources{residency};
  render::Targets targets{resources.texture_handles()};
  render::Pipelines pipelines;
  render::ScenePasses scene;
  OverlayMesher overlay_mesher;
  bool overlay_is_warm = false;
};

Recorded Renderer::Parts::record(const Snapshot& snapshot, rhi::CommandList& list, bool once) {
  list.set_clear_color(render::clear_color(snapshot, render::Holds::Encoded));
  if (snapshot.size.width <= 0 || snapshot.size.height <= 0) return {};
  const Recorded recorded = scene.record(snapshot, list, once);
  const auto textured = record_overlay(snapshot, overlay_mesher, resources, pipelines, list);
  if (textured && !overlay_is_warm) warm_overlay(*textured, list);
  return recorded;
}

// True if finer levels are on their way.
bool Renderer::Parts::record_levels(const Snapshot& snapshot, rhi::CommandList& list, Use use) {
  using enum render::Residency::Purpose;
  if (snapshot.size.width <= 0 || snapshot.size.height <= 0) return false;
  bound.models.clear();
  for (const auto& data : snapshot.models) {
    const render::GpuModel* model = data ? &resources.model(data, list) : nullptr;
    bound.models.emplace_back();
    if (model != nullptr) bound.models.back() = {model->materials, model->images};
  }
  bound.replacements.clear();
  for (const ReplacedTexture& replaced : snapshot.textures) {
    bound.replacements.push_back(resources.model(replaced.image, list).images.front());
  }
  const auto unshown = use == Use::Once ? Capture : Prepare;
  return residency.record(snapshot, bound, use == Use::Once || use == Use::Ahead ? unshown : Show,
                          list);
}

// A game that shows text or a sprite will soon show the other kinds. A loading screen has neither.
void Renderer::Parts::warm_overlay(rhi::Draw draw, rhi::CommandList& list) {
  overlay_is_warm = true;
  for (std::uint32_t variant = 0; variant < render::kOverlayVariants; ++variant) {
    draw.pipeline = pipelines.overlay(variant, list);
    list.warm(draw);
  }
}

Renderer::Renderer(const GpuSettings& settings, bool has_hooks)
    : settings_(settings),
      has_hooks_(has_hooks),
      parts_(std::make_unique<Parts>(settings, has_hooks)) {}
Renderer::~Renderer() = default;

void Renderer::follow(const Audience& audience) {
  if (parts_) parts_->residency.follow(audience);
}

bool Renderer::has_orphans() {
  if (!parts_) return false;
  parts_->residency.rest();
  return parts_->residency.has_surplus() || parts_->resources.has_orphans() ||
         parts_->targets.has_orphans();
}

void Renderer::forget_views(const std::function<bool(std::uint32_t)>& is_gone) {
  if (!parts_) return;
  parts_->targets.forget(is_gone);
  parts_->scene.continuity().forget(is_gone);
}

Recorded Renderer::record(const Snapshot& snapshot, rhi::CommandList& list, Use use) {
  list.clear();
  if (use == Use::InPlay) list.set_in_play();
  try {
    if (!parts_) {
      list.destroy_all();
      parts_ = std::make_unique<Parts>(settings_, has_hooks_);
    }
    if (use == Use::Exact) parts_->scene.continuity().drop_map(list.view());
    parts_->resources.sweep(list);
    const bool once = use == Use::Once || use == Use::Ahead;
    Recorded recorded = parts_->record(snapshot, list, once);
    recorded.lags |= parts_->record_levels(snapshot, list, use);
    parts_->targets.end_list(list, once);
    return recorded;
  } catch (...) {
    // The parts now count on commands that the device will never see.
    parts_.reset();
    list.clear();
    throw;
  }
}

}  // namespace reprise
