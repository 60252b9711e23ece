#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <vector>

#include "host/platform_services.h"
#include "rhi/device.h"
#include "session/frame.h"
#include "session/run_flags.h"
#include "session/view_source.h"

namespace reprise {

// The GPU device, and a surface for each leased window. Thread: the RHI role.
class RhiRole {
 public:
  // `report` tells the host that the GPU cannot draw; the role goes on trying.
  RhiRole(WindowLeases& leases, ViewSource& views, const RunFlags& flags,
          PlatformServices& services, std::function<void(const Error&)> report)
      : leases_(leases),
        views_(views),
        flags_(flags),
        services_(services),
        report_(std::move(report)) {}

  Result<> start(const rhi::DeviceDesc& desc);
  void stop();

  void draw(Frame& frame);
  void rest();
  void release_revoked();
  void release_windows();
  void trim();
  // Does nothing for a game without a renderer of its own.
  void make_current_for_game();
  void release_context();
  // Any thread.
  rhi::DeviceMemory memory() const { return {textures_, buffers_, targets_}; }

 private:
  struct Surface {
    LeaseId lease = 0;
    rhi::SurfaceHandle handle;  // Null until it is made, and after it is lost.
    float frame_rate = 0;
    bool skipped_for_size = false;
    int failures = 0;  // In a row.
    Clock::time_point retry_at;
  };

  void draw(Pass& pass, FrameTimes& times);
  bool prepare(const Pass& pass);
  Result<Image> capture(const Pass& pass);
  void show(Pass& pass, FrameTimes& times, Surface& surface, rhi::Window& window);
  void recover(const Pass& pass, Surface& surface, const Error& cause);
  void destroy_surface(Surface& surface);
  void destroy_surfaces();
  void publish_memory();

  WindowLeases& leases_;
  ViewSource& views_;
  const RunFlags& flags_;
  PlatformServices& services_;
  const std::function<void(const Error&)> report_;
  Log log_;
  TraceSink* trace_ = nullptr;
  std::atomic<std::uint64_t> textures_ = 0, buffers_ = 0, targets_ = 0;
  std::uint64_t freed_ = 0;  // Of those, since the heap was last purged at rest.
  std::unique_ptr<rhi::Device> device_;
  bool has_game_renderer_ = false;
  std::vector<Surface> surfaces_;
};

}  // namespace reprise
