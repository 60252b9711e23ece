#pragma once

#include <cstdint>
#include <map>

#include "rhi/command_list.h"
#include "scene/model_data.h"

namespace reprise::render {

struct MeshPipelineKey {
  std::uint32_t variant = 0;
  Topology topology = Topology::Triangles;
  bool mirrored = false;
  bool double_sided = false;

  auto operator<=>(const MeshPipelineKey&) const = default;
};

// Creates each pipeline when a draw first needs it, and keeps it. Thread: the Render role.
class Pipelines {
 public:
  rhi::PipelineHandle mesh(const MeshPipelineKey& key, rhi::CommandList& list);
  rhi::PipelineHandle overlay(std::uint32_t variant, rhi::CommandList& list);

 private:
  rhi::HandlePool<rhi::PipelineTag> handles_;
  std::map<MeshPipelineKey, rhi::PipelineHandle> mesh_;
  std::map<std::uint32_t, rhi::PipelineHandle> overlay_;
};

}  // namespace reprise::render
