#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "base/trace.h"
#include "reprise/gpu_settings.h"
#include "reprise/handle.h"
#include "reprise/image.h"
#include "reprise/log.h"
#include "reprise/result.h"
#include "rhi/window.h"

namespace reprise {
class GameRenderer;
}

namespace reprise::rhi {

class CommandList;
class Platform;

using SurfaceHandle = Handle<struct SurfaceTag>;

enum class Status {
  Ok,
  SurfaceLost,  // Destroy the surface; its window may be dead.
  DeviceLost,   // Destroy every surface. The next prepare rebuilds the rest from the recipes.
};

struct DeviceMemory {
  std::uint64_t textures = 0;
  std::uint64_t buffers = 0;
  std::uint64_t targets = 0;
};

// A GPU, with a recipe for every resource on it. Thread: the RHI role.
// Of all its functions, only create_surface, draw, present and destroy_surface touch a window.
class Device {
 public:
  virtual ~Device() = default;

  // Runs the list's resource commands, builds whatever its draws need and the GPU lacks, and warms
  // new pipelines off screen. Every list is prepared once, in order, also if it is never drawn.
  virtual Status prepare(const CommandList& list) = 0;

  // A null `native_window` makes a surface off screen.
  virtual Result<SurfaceHandle> create_surface(void* native_window, Size size) = 0;
  // Unbinds it, and lets go of the window for good.
  virtual void destroy_surface(SurfaceHandle surface) = 0;
  // Draws the list that was prepared last over the whole surface, whose window now has `size`.
  virtual Status draw(SurfaceHandle surface, Size size, const CommandList& list,
                      Image* read_back) = 0;
  virtual Status present(SurfaceHandle surface) = 0;

  // Frees the GPU's memory and, unless the settings keep it, the context. No surface may exist.
  virtual void trim() = 0;
  virtual DeviceMemory memory() const = 0;

  // Makes our context current, without a window unless one is bound already: before game code that
  // may call GL. After a trim or a loss it builds the context first.
  virtual void make_current() = 0;
  // Leaves no context of ours current.
  virtual void release_current() = 0;
};

struct DeviceDesc {
  GpuSettings settings;
  std::shared_ptr<Platform> platform;           // Null selects the null back end.
  std::shared_ptr<GameRenderer> game_renderer;  // If set, draw calls it instead of the list.
  std::string cache_dir;
  Log log;
  TraceSink* trace = nullptr;
};

Result<std::unique_ptr<Device>> create_device(const DeviceDesc& desc);

// Puts back, as it ends, the EGL context that was current when it began.
class CallerContextGuard {
 public:
  CallerContextGuard();
  ~CallerContextGuard();
  CallerContextGuard(const CallerContextGuard&) = delete;
  CallerContextGuard& operator=(const CallerContextGuard&) = delete;

 private:
  void* display_;
  void* context_;
  void* draw_;
  void* read_;
  unsigned api_;
};

}  // namespace reprise::rhi
