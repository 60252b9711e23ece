#pragma once

#include <memory>
#include <optional>
#include <string>

#include "reprise/handle.h"
#include "reprise/image.h"
#include "reprise/result.h"
#include "rhi/device_types.h"
#include "rhi/window.h"

namespace reprise::rhi {

class CommandList;

using SurfaceHandle = Handle<struct SurfaceTag>;

// A GPU, with a recipe for every resource on it. Thread: the RHI role.
// Of all its functions, only create_surface, draw, present and destroy_surface touch a window.
// A call that throws std::bad_alloc leaves it usable, and a list's resource commands are not lost.
class Device {
 public:
  virtual ~Device() = default;

  // Runs the list's resource commands, builds whatever its draws need and the GPU lacks, and warms
  // new pipelines off screen. Every list is prepared once, in order, also if it is never drawn.
  virtual Status prepare(const CommandList& list) = 0;
  // Of the list that was prepared last. Its other draws are still drawn.
  virtual const std::optional<Shortfall>& shortfall() const = 0;
  // Lets the next prepare try all that has failed, however lately: for a frame that comes once.
  virtual void retry_now() = 0;
  // Whether anything that was warmed is still on its way. Each prepare brings some.
  virtual bool is_uploading() const = 0;

  // A null `native_window` makes a surface off screen.
  virtual Result<SurfaceHandle> create_surface(void* native_window, Size size) = 0;
  // Unbinds it, and lets go of the window for good.
  virtual void destroy_surface(SurfaceHandle surface) = 0;
  // Draws the list that was prepared last over the whole surface, whose window now has `size`.
  virtual Status draw(SurfaceHandle surface, Size size, const CommandList& list,
                      Image* read_back) = 0;
  // The frame is not shown before `earliest`, and from then on replaces any that still wait.
  virtual Status present(SurfaceHandle surface, PresentTime earliest = {}) = 0;

  // For when no frame follows soon. Frees what waits for the frames in flight, once they are done.
  virtual void rest() = 0;
  // Frees the GPU's memory and, unless the settings keep it, the context. No surface may exist.
  virtual void trim() = 0;
  virtual DeviceMemory memory() const = 0;
  virtual const Capabilities& capabilities() const = 0;

  // Makes our context current, without a window unless one is bound already: before game code that
  // may call GL. After a trim or a loss it builds the context first.
  virtual void make_current() = 0;
  // Leaves no context of ours current.
  virtual void release_current() = 0;
};

Result<std::unique_ptr<Device>> create_device(const DeviceDesc& desc);
// GL_RENDERER, from a context made for the purpose. Empty if there is none to be had.
std::string find_gpu_name(std::shared_ptr<Platform> platform);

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
