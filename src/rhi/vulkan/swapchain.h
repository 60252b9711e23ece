#pragma once

#include <optional>
#include <vector>

#include "rhi/vulkan/pass.h"

namespace reprise::rhi::vulkan {

// The images that a target draws to in turn.
struct Pictures {
  std::vector<VkImage> images;
  VkExtent2D extent{};
  int quarter_turns = 0;  // Clockwise, of what is drawn on them.
  bool readable = true;
};

// A window's surface and its swapchain. The GPU is idle when it is rebuilt or destroyed.
class Swapchain {
 public:
  Swapchain(const Gpu& gpu, const Pass& pass, void* native_window);

  Pictures rebuild(Size size, bool vsync);
  // Whether it must be rebuilt before the next acquire.
  bool stale() const { return stale_ || acquired_; }

  // Signals `ready` once the image may be drawn to. None if the swapchain is out of date.
  std::optional<std::uint32_t> acquire(VkSemaphore ready);
  // What the acquired image's presentation waits for.
  VkSemaphore drawn() const { return *drawn_[*acquired_]; }
  void present(PresentTime earliest);

 private:
  struct OwnedSurface {
    ~OwnedSurface() { gpu.vk.DestroySurfaceKHR(gpu.instance, handle, nullptr); }

    const Gpu& gpu;
    VkSurfaceKHR handle = VK_NULL_HANDLE;
  };

  VkPresentModeKHR choose_mode(bool vsync) const;

  const Gpu& gpu_;
  VkFormat format_;
  OwnedSurface surface_;
  std::vector<Owned<VkSemaphore>> drawn_;  // By image: only its return shows that the wait is over.
  Owned<VkSwapchainKHR> handle_;
  std::optional<std::uint32_t> acquired_;
  bool stale_ = true;
};

Owned<VkSemaphore> make_semaphore(const Gpu& gpu);

}  // namespace reprise::rhi::vulkan
