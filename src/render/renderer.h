#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "render/audience.h"
#include "render/recorded.h"
#include "reprise/gpu_settings.h"

namespace reprise {

struct Snapshot;
namespace rhi {
class CommandList;
}

// Turns snapshots into RHI commands, for all of an engine's views. It never calls the device.
// Thread: the Render role. Another may call the last three while that one is known to be idle.
class Renderer {
 public:
  enum class Use {
    Once,    // No frame like it is expected, and its own targets go with the next list.
    Ahead,   // The same, but it is not drawn: it readies its view's models.
    Exact,   // It shows the snapshot, whatever must first be built for that.
    InPlay,  // It may lag, rather than wait.
  };

  // With `has_hooks`, each frame has a pass that calls the game's.
  explicit Renderer(const GpuSettings& settings, bool has_hooks = false);
  ~Renderer();

  // Replaces the list's contents: first what to create for models seen for the first time and to
  // destroy for those that no scene holds any more, then the draws. In steady state it allocates
  // nothing. The snapshot may be reused as soon as the list has been drawn or dropped.
  // If it throws std::bad_alloc, the list is empty, and the next one creates everything anew.
  Recorded record(const Snapshot& snapshot, rhi::CommandList& list, Use use = Use::Exact);
  // The next `record` destroys what only such views have drawn to or with.
  void forget_views(const std::function<bool(std::uint32_t view)>& is_gone);
  // Without it, every view counts as shown.
  void follow(const Audience& audience);
  // Whether the next `record` would free something. Ask only when no frame is due, since it gives
  // up the detail that was kept in case of one.
  bool has_orphans();

 private:
  struct Parts;
  GpuSettings settings_;
  bool has_hooks_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace reprise
