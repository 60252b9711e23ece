#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/pipelines.h"
#include "render/resources.h"
#include "rhi/command_list.h"
#include "scene/snapshot.h"

namespace reprise::render {

struct ParticleDraw {
  float depth = 0;  // Of the middle of its particles.
  rhi::Draw draw;   // It lacks the pass's FrameBlock.
};

// Makes one draw of each group of particles. Thread: the Render role.
class ParticleDraws {
 public:
  // From far to near, and valid until the next call. Writes the particles into the frame data.
  std::span<const ParticleDraw> build(const Snapshot& snapshot, Pipelines& pipelines,
                                      Resources& resources, rhi::CommandList& list);

 private:
  struct Depth;

  void copy_far_to_near(std::span<const Particle> particles, const Depth& depth_of,
                        std::span<Particle> into);

  // Members only so that they keep their capacity.
  std::vector<std::uint64_t> order_;  // A sort key above an index, as is the next.
  std::vector<std::uint64_t> keys_;
  std::vector<std::uint32_t> starts_;
  std::vector<ParticleDraw> draws_;
};

}  // namespace reprise::render
