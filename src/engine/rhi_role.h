#pragma once

#include <memory>
#include <vector>

#include "engine/frame.h"
#include "engine/host.h"
#include "engine/link.h"
#include "rhi/device.h"

namespace reprise {

class Core;

// The GPU device, and a surface for each leased window. Thread: the RHI role.
class RhiRole {
 public:
  RhiRole(Core& core, Link& link) : core_(core), link_(link) {}

  Result<> start(const rhi::DeviceDesc& desc);
  void stop();

  void draw(Frame& frame);
  void release_revoked();
  void release_windows();
  void trim();
  // Does nothing for a game without a renderer of its own.
  void make_current_for_game();
  void release_context();

 private:
  struct Surface {
    LeaseId lease = 0;
    rhi::SurfaceHandle handle;  // Null until it is made, and after it is lost.
    bool skipped_for_size = false;
    int failures = 0;  // In a row.
    Clock::time_point retry_at;
  };

  void draw(Pass& pass);
  bool prepare(const Pass& pass);
  Result<Image> capture(const Pass& pass);
  void show(const Pass& pass, Surface& surface, rhi::Window& window);
  void recover(const Pass& pass, Surface& surface, const Error& cause);
  void destroy_surface(Surface& surface);
  void destroy_surfaces();
  void publish_memory();

  Core& core_;
  Link& link_;
  std::unique_ptr<rhi::Device> device_;
  bool has_game_renderer_ = false;
  std::vector<Surface> surfaces_;
};

}  // namespace reprise
