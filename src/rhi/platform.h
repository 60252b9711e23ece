#pragma once

#include <cstdint>
#include <memory>

#include "reprise/result.h"

namespace reprise::rhi {

// An initialised EGL display, for as long as this lives.
class EglConnection {
 public:
  virtual ~EglConnection() = default;

  virtual void* display() const = 0;
  virtual bool has_windows() const = 0;
  // An EGLSurface, or null: with EGL's error set, unless the window has gone.
  virtual void* create_window_surface(void* config, void* native_window,
                                      const std::int32_t* attributes) = 0;
};

class VulkanConnection;

// How a system's GPU and windows are reached. Thread: any; connections are the RHI role's.
class Platform {
 public:
  virtual ~Platform() = default;

  virtual Result<std::unique_ptr<EglConnection>> connect_egl() = 0;
  virtual Result<std::unique_ptr<VulkanConnection>> connect_vulkan() = 0;
};

}  // namespace reprise::rhi
