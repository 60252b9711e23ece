#include "render/renderer.h"

#include <algorithm>

#include "render/frame_block.h"
#include "render/pipelines.h"
#include "render/resources.h"
#include "render/scene_passes.h"
#include "render/targets.h"
#include "rhi/command_list.h"
#include "scene/snapshot.h"

namespace reprise {
namespace {

void record_overlay(const Snapshot& snapshot, render::Resources& resources,
                    render::Pipelines& pipelines, rhi::CommandList& list) {
  const OverlayData& overlay = snapshot.overlay;
  const auto room = list.add_vertices<OverlayVertex>(overlay.vertices.size());
  std::transform(overlay.vertices.begin(), overlay.vertices.end(), room.items.begin(),
                 [size = snapshot.size](OverlayVertex vertex) {
                   vertex.x = 2 * vertex.x / size.width - 1;
                   vertex.y = 1 - 2 * vertex.y / size.height;
                   return vertex;
                 });
  std::uint32_t offset = room.offset;
  for (const OverlayBatch& batch : overlay.batches) {
    rhi::Draw draw{.count = batch.vertex_count};
    std::uint32_t variant = render::kPlainQuads;
    if (batch.texture) {
      variant = batch.texture->coverage ? render::kGlyphs : render::kSprites;
      draw.textures[0] = {
          resources.texture(batch.texture, list),
          {.mip = batch.texture->levels > 1 ? rhi::MipFilter::Linear : rhi::MipFilter::None,
           .wrap_u = rhi::Wrap::Clamp,
           .wrap_v = rhi::Wrap::Clamp}};
    }
    draw.pipeline = pipelines.overlay(variant, list);
    draw.streams[0] = {.offset = offset};
    list.draw(draw);
    offset += batch.vertex_count * sizeof(OverlayVertex);
  }
}

}  // namespace

struct Renderer::Parts {
  explicit Parts(const GpuSettings& settings) : scene(resources, targets, pipelines, settings) {}

  void record(const Snapshot& snapshot, rhi::CommandList& list);

  render::Resources resources;
  render::Targets targets{resources.texture_handles()};
  render::Pipelines pipelines;
  render::ScenePasses scene;
};

void Renderer::Parts::record(const Snapshot& snapshot, rhi::CommandList& list) {
  list.set_clear_color(render::clear_color(snapshot, render::Holds::Encoded));
  if (snapshot.size.width <= 0 || snapshot.size.height <= 0) return;
  scene.record(snapshot, list);
  record_overlay(snapshot, resources, pipelines, list);
}

Renderer::Renderer(const GpuSettings& settings)
    : settings_(settings), parts_(std::make_unique<Parts>(settings)) {}
Renderer::~Renderer() = default;

bool Renderer::has_orphans() const {
  return parts_ && (parts_->resources.has_orphans() || parts_->targets.has_orphans());
}

void Renderer::forget_views(const std::function<bool(std::uint32_t)>& is_gone) {
  if (parts_) parts_->targets.forget(is_gone);
}

void Renderer::record(const Snapshot& snapshot, rhi::CommandList& list, bool once) {
  list.clear();
  try {
    if (!parts_) {
      list.destroy_all();
      parts_ = std::make_unique<Parts>(settings_);
    }
    parts_->resources.sweep(list);
    parts_->record(snapshot, list);
    parts_->targets.end_list(list, once);
  } catch (...) {
    // The parts now count on commands that the device will never see.
    parts_.reset();
    list.clear();
    throw;
  }
}

}  // namespace reprise
