#include <array>

#include "simulator/extension.h"
#include "simulator/link/screen.h"
#include "simulator/vulkan/driver.h"

namespace reprise::sim::vulkan {
namespace {

constexpr std::array<VkSurfaceFormatKHR, 2> kFormats = {
    {{VK_FORMAT_R8G8B8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
     {VK_FORMAT_R8G8B8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR}}};

}  // namespace

VkSurfaceTransformFlagBitsKHR display_transform() {
  return display_rotation() == 1 ? VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR
                                 : VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
}

bool offers(VkFormat format) {
  return std::ranges::any_of(kFormats, [&](auto offered) { return offered.format == format; });
}

}  // namespace reprise::sim::vulkan

using namespace reprise::sim;
using namespace reprise::sim::vulkan;

extern "C" {

VkResult vkCreateAndroidSurfaceKHR(VkInstance /*instance*/,
                                   const VkAndroidSurfaceCreateInfoKHR* info,
                                   const VkAllocationCallbacks* /*allocator*/,
                                   VkSurfaceKHR* surface) {
  switch (connect_window(info->window, __func__)) {
    case Connection::InvalidWindow:
    case Connection::Abandoned:
      return VK_ERROR_SURFACE_LOST_KHR;
    case Connection::InUse:
      return VK_ERROR_NATIVE_WINDOW_IN_USE_KHR;
    case Connection::Made:
      break;
  }
  ANativeWindow_acquire(info->window);
  *surface = reinterpret_cast<VkSurfaceKHR>(new Surface{info->window});
  return VK_SUCCESS;
}

void vkDestroySurfaceKHR(VkInstance /*instance*/, VkSurfaceKHR handle,
                         const VkAllocationCallbacks* /*allocator*/) {
  if (handle == VK_NULL_HANDLE) return;
  Surface& surface = surface_of(handle);
  if (surface.swapchain != VK_NULL_HANDLE) {
    report_violation("vulkan_misuse", "vkDestroySurfaceKHR was called before its swapchain's end");
    return;
  }
  disconnect_window(surface.window);
  ANativeWindow_release(surface.window);
  delete &surface;
}

VkResult vkGetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice /*physical*/, uint32_t /*family*/,
                                              VkSurfaceKHR /*surface*/, VkBool32* supported) {
  *supported = VK_TRUE;
  return VK_SUCCESS;
}

VkResult vkGetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice /*physical*/,
                                                   VkSurfaceKHR surface,
                                                   VkSurfaceCapabilitiesKHR* capabilities) {
  ANativeWindow* window = surface_of(surface).window;
  if (is_abandoned(window)) return VK_ERROR_SURFACE_LOST_KHR;
  const reprise::Size size = buffer_size(window);
  *capabilities = {
      .minImageCount = 2,
      .maxImageCount = 64,
      .currentExtent = {static_cast<uint32_t>(size.width), static_cast<uint32_t>(size.height)},
      .minImageExtent = {1, 1},
      .maxImageExtent = {Screen::max_side, Screen::max_side},
      .maxImageArrayLayers = 1,
      .supportedTransforms =
          VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR | VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR,
      .currentTransform = display_transform(),
      .supportedCompositeAlpha = VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR,
      .supportedUsageFlags = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                             VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                             VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT};
  return VK_SUCCESS;
}

VkResult vkGetPhysicalDeviceSurfaceFormatsKHR(VkPhysicalDevice /*physical*/,
                                              VkSurfaceKHR /*surface*/, uint32_t* count,
                                              VkSurfaceFormatKHR* formats) {
  return list(kFormats, count, formats);
}

VkResult vkGetPhysicalDeviceSurfacePresentModesKHR(VkPhysicalDevice /*physical*/,
                                                   VkSurfaceKHR /*surface*/, uint32_t* count,
                                                   VkPresentModeKHR* modes) {
  return list(std::array{VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_FIFO_KHR}, count, modes);
}

}  // extern "C"
