#pragma once

#include <vector>

#include "render/draw_list.h"
#include "render/pipelines.h"
#include "render/resources.h"
#include "rhi/command_list.h"
#include "scene/snapshot.h"

namespace reprise::render {

// Records the draws of a snapshot's meshes. Thread: the Render role.
class MeshPass {
 public:
  void record(const Snapshot& snapshot, Resources& resources, Pipelines& pipelines,
              rhi::CommandList& list);

 private:
  std::uint32_t add_joints(const Snapshot& snapshot, const DrawItem& item, rhi::CommandList& list);

  DrawList draw_list_;
  std::vector<GpuModel*> models_;
  std::vector<std::uint32_t> joint_offsets_;  // In the frame data, by an item's first joint.
};

}  // namespace reprise::render
