#pragma once

// Android's Vulkan loader, which owns surfaces and swapchains, over the system's loader, which sees
// only plain images. So no display is needed, and a layer sees none of the window calls.

#include <android/native_window.h>
#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <span>
#include <type_traits>

// After the headers whose types it uses.
#include <vulkan/vulkan_android.h>

namespace reprise::sim::vulkan {

void* system_function(const char* name);

// The system's own version of a function that the simulator replaces.
#define SYSTEM_VULKAN(name) \
  reinterpret_cast<PFN_##name>(reprise::sim::vulkan::system_function(#name))

struct Device {
  VkDevice handle = VK_NULL_HANDLE;
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  std::uint32_t queue_family = 0;
  VkQueue queue = VK_NULL_HANDLE;  // The game's first.
  int losses_at_birth = 0;
  // An acquire submits to that queue, which a game is free to be using on another thread.
  std::mutex queue_mutex;

  bool lost() const;
};

// From a VkDevice or one of its queues.
Device& device_of(void* dispatchable);

struct Surface {
  ANativeWindow* window = nullptr;
  VkSwapchainKHR swapchain = VK_NULL_HANDLE;  // Unless it is retired.
};

inline Surface& surface_of(VkSurfaceKHR handle) { return *reinterpret_cast<Surface*>(handle); }

VkSurfaceTransformFlagBitsKHR display_transform();
bool offers(VkFormat format);

// Answers a call that is made once for the count and once for the items.
template <class T>
VkResult list(std::type_identity_t<std::span<const T>> all, std::uint32_t* count, T* items) {
  const auto total = static_cast<std::uint32_t>(all.size());
  *count = items == nullptr ? total : std::min(*count, total);
  if (items != nullptr) std::copy_n(all.begin(), *count, items);
  return *count < total ? VK_INCOMPLETE : VK_SUCCESS;
}

}  // namespace reprise::sim::vulkan
