#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "reprise/gpu_settings.h"

namespace reprise {

struct Snapshot;
namespace rhi {
class CommandList;
}

// Turns snapshots into RHI commands, for all of an engine's views. It never calls the device.
// Thread: the Render role. Another may call the last two while that one is known to be idle.
class Renderer {
 public:
  explicit Renderer(const GpuSettings& settings);
  ~Renderer();

  // Replaces the list's contents: first what to create for models seen for the first time and to
  // destroy for those that no scene holds any more, then the draws. In steady state it allocates
  // nothing. The snapshot may be reused as soon as the list has been drawn or dropped.
  // With `once`, no frame like it is expected, and its own targets go with the next list.
  // If it throws std::bad_alloc, the list is empty, and the next one creates everything anew.
  void record(const Snapshot& snapshot, rhi::CommandList& list, bool once = false);
  // The next `record` destroys the targets that only such views have drawn to.
  void forget_views(const std::function<bool(std::uint32_t view)>& is_gone);
  // Whether the next `record` would destroy something.
  bool has_orphans() const;

 private:
  struct Parts;
  GpuSettings settings_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace reprise
