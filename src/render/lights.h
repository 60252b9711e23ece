#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "render/frustum.h"
#include "render/shader_interface.h"
#include "rhi/command_list.h"
#include "scene/snapshot.h"

namespace reprise::render {

bool casts_shadow(const Snapshot& snapshot, const PlacedLight& light);

// The lights of one frame. Thread: the Render role.
class Lights {
 public:
  // Takes those that reach into view, or the kMaxLights that matter most. Up to `most_casters` of
  // them cast shadows, and those come first. The snapshot must outlive the calls below.
  void choose(const Snapshot& snapshot, const Frustum& camera, int most_casters);
  bool has_dropped() const { return has_dropped_; }
  int caster_count() const { return caster_count_; }
  const PlacedLight& caster(int index) const { return *chosen_[index].light; }

  // Adds the block and all of the lights to the frame data, and returns their offset.
  std::uint32_t add_block(const FrameBlock& frame, rhi::CommandList& list) const;
  // The same, without the lights that cannot reach the box. None if that leaves out none.
  std::optional<std::uint32_t> add_block_for(const Bounds& box, const FrameBlock& frame,
                                             rhi::CommandList& list);

 private:
  struct Chosen {
    const PlacedLight* light;
    float importance;
  };

  std::vector<Chosen> chosen_;
  std::vector<LightBlock> blocks_;  // By those.
  std::vector<LightBlock> reaching_;
  int caster_count_ = 0;
  bool has_dropped_ = false;
};

}  // namespace reprise::render
