#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "render/materials.h"
#include "render/residency.h"
#include "render/shared_content.h"
#include "rhi/command_list.h"
#include "scene/drawing_data.h"
#include "scene/model_data.h"
#include "scene/overlay/overlay_data.h"

namespace reprise::render {

// Draws that have been warmed in a staging: a whole model's, or a primitive's in another style.
struct Rehearsal {
  std::uint32_t staging = 0;
  rhi::Ticket ticket;
};
struct StyleRehearsal {
  std::uint32_t staging = 0;
  Style style;
  bool mirrored = false;
  bool skinned = false;
  rhi::Ticket ticket;
};

struct ShaderRehearsal {
  std::uint32_t staging = 0;
  std::uint32_t mesh = 0;
  const Shader* shader = nullptr;

  bool operator==(const ShaderRehearsal&) const = default;
};

struct GpuPrimitive {
  const Primitive* data = nullptr;
  rhi::BufferHandle positions;
  rhi::BufferHandle attributes;
  rhi::BufferHandle indices;
  rhi::BufferHandle skin_vertices;
  rhi::TextureHandle morph_deltas;
  std::uint32_t newest_batch = kNone;  // For DrawList, while it builds.
  std::vector<StyleRehearsal> styles;  // Continuity's.
};

// Its pointers are valid for as long as someone holds the model.
struct GpuModel {
  std::weak_ptr<const ModelData> owner;
  std::vector<std::vector<GpuPrimitive>> meshes;
  std::vector<GpuMaterial> materials;
  std::vector<rhi::TextureHandle> images;  // Of the model's textures, in their order.
  rhi::TextureHandle environment;
  rhi::Ticket environment_ticket;
  bool has_variants = false;
  bool has_blended = false;
  bool has_glass = false;
  int shadow_casters = 0;  // Among its own lights.
  std::vector<Rehearsal> rehearsals;
  std::vector<ShaderRehearsal> shaders;
};

// Gives models and overlay images their handles, once for all views, and once for all models
// that have the same content. Thread: the Render role.
class Resources {
 public:
  explicit Resources(Residency& residency) : residency_(residency) {}

  // Destroys what nobody holds any more. It must come first in a frame, because a new model may
  // lie at the address of one that has gone.
  void sweep(rhi::CommandList& list);
  bool has_orphans() const;
  GpuModel& model(const std::shared_ptr<const ModelData>& data, rhi::CommandList& list);
  rhi::TextureHandle texture(const std::shared_ptr<const OverlayTexture>& image,
                             rhi::CommandList& list);
  // Null reads as white.
  rhi::TextureBinding texture(const TextureVersion* version, rhi::CommandList& list);
  rhi::HandlePool<rhi::TextureTag>& texture_handles() { return texture_handles_; }

 private:
  struct GpuImage {
    std::weak_ptr<const void> owner;  // The image, or the page of which it is a copy.
    rhi::TextureHandle texture;
    int glyphs = 0;
    int settled_rows = 0;
    std::uint64_t version = 0;  // Of a DynamicTexture.
  };

  void create(const ModelData& data, GpuModel& model, rhi::CommandList& list);
  rhi::TextureHandle create(rhi::TextureDesc desc, rhi::CommandList& list);
  void destroy(rhi::TextureHandle texture, rhi::CommandList& list);

  Residency& residency_;
  rhi::HandlePool<rhi::BufferTag> buffer_handles_;
  rhi::HandlePool<rhi::TextureTag> texture_handles_;
  SharedContent shared_;
  std::unordered_map<const ModelData*, GpuModel> models_;
  std::unordered_map<const void*, GpuImage> images_;
};

}  // namespace reprise::render
