#pragma once

#include <span>
#include <vector>

#include "render/draw_list.h"
#include "render/pipelines.h"
#include "render/resources.h"
#include "rhi/command_list.h"
#include "scene/snapshot.h"

namespace reprise::render {

// What a pass gives each of its shaded draws.
struct Lighting {
  std::uint32_t frame = 0;    // The offset of its FrameBlock.
  std::uint32_t variant = 0;  // Of kEnvironmentMap, kShadow, kMoreShadows and kFog.
  rhi::TextureBinding environment;
  rhi::TextureBinding shadow;
  rhi::TextureBinding backdrop;
};

// Makes the draws of one snapshot's batches. Thread: the Render role.
class MeshDraws {
 public:
  MeshDraws(Pipelines& pipelines, Resources& resources)
      : pipelines_(pipelines), resources_(resources) {}

  // Both must outlive the calls below.
  void begin(const Snapshot& snapshot, rhi::CommandList& list);

  rhi::Draw shaded(const Batch& batch, const Lighting& lighting, Faces faces);
  // Only of where its alpha reaches the cutoff; with a cutoff of zero, of all of it.
  rhi::Draw depth(const Batch& batch, std::uint32_t frame, MeshShader shader, float cutoff);

 private:
  rhi::Draw draw_of(const Batch& batch, const MeshPipelineKey& key, std::uint32_t frame,
                    const MaterialBlock& block);
  MaterialBlock block_of(const Batch& batch) const;
  std::uint32_t add_joints(const DrawItem& item);

  Pipelines& pipelines_;
  Resources& resources_;
  const Snapshot* snapshot_ = nullptr;
  rhi::CommandList* list_ = nullptr;
  std::vector<std::uint32_t> joint_offsets_;  // In the frame data, by an item's first joint.
};

}  // namespace reprise::render
