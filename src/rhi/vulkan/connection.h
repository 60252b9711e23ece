#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

namespace reprise::rhi {

// A system's Vulkan loader and window system, for as long as this lives.
class VulkanConnection {
 public:
  virtual ~VulkanConnection() = default;

  virtual PFN_vkGetInstanceProcAddr entry_point() const = 0;
  // The instance extension that create_surface needs; null if there are no windows.
  virtual const char* surface_extension() const = 0;
  virtual VkResult create_surface(VkInstance instance, void* native_window,
                                  VkSurfaceKHR* surface) = 0;
  // Whether its windows take BGRA rather than RGBA.
  virtual bool blue_first() const { return false; }
  // How long a window may take to give an image. Android must have no limit: it logs any other
  // with each frame and, from API 30, lets a TextureView's queue block for it.
  virtual std::uint64_t acquire_limit_ns() const { return UINT64_MAX; }
  // Called once an instance has loaded the drivers.
  virtual void drivers_loaded() {}
};

}  // namespace reprise::rhi
