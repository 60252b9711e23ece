#include <dlfcn.h>

#include <string_view>
#include <vector>

#include "simulator/vulkan/driver.h"

namespace reprise::sim::vulkan {
namespace {

// Ours if the simulator has one by that name.
PFN_vkVoidFunction replacement(std::string_view name) {
#define REPLACE(function) \
  if (name == #function) return reinterpret_cast<PFN_vkVoidFunction>(function)
  REPLACE(vkAcquireNextImage2KHR);
  REPLACE(vkAcquireNextImageKHR);
  REPLACE(vkCreateAndroidSurfaceKHR);
  REPLACE(vkCreateDevice);
  REPLACE(vkCreateGraphicsPipelines);
  REPLACE(vkCreateInstance);
  REPLACE(vkCreateSwapchainKHR);
  REPLACE(vkDestroyDevice);
  REPLACE(vkDestroySurfaceKHR);
  REPLACE(vkDestroySwapchainKHR);
  REPLACE(vkDeviceWaitIdle);
  REPLACE(vkEnumerateInstanceExtensionProperties);
  REPLACE(vkGetDeviceProcAddr);
  REPLACE(vkGetFenceStatus);
  REPLACE(vkGetInstanceProcAddr);
  REPLACE(vkGetPhysicalDeviceSurfaceCapabilitiesKHR);
  REPLACE(vkGetPhysicalDeviceSurfaceFormatsKHR);
  REPLACE(vkGetPhysicalDeviceSurfacePresentModesKHR);
  REPLACE(vkGetPhysicalDeviceSurfaceSupportKHR);
  REPLACE(vkGetSwapchainImagesKHR);
  REPLACE(vkQueuePresentKHR);
  REPLACE(vkQueueSubmit);
  REPLACE(vkQueueWaitIdle);
  REPLACE(vkWaitForFences);
#undef REPLACE
  return nullptr;
}

// Those of the system's window extensions that would be handed our surfaces, or that Android lacks.
bool is_hidden(std::string_view extension) {
  const auto has = [&](std::string_view word) { return extension.find(word) != extension.npos; };
  return extension != VK_KHR_SURFACE_EXTENSION_NAME && (has("surface") || has("display"));
}

}  // namespace

void* system_function(const char* name) {
  static void* const loader = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  return dlsym(loader, name);
}

}  // namespace reprise::sim::vulkan

using namespace reprise::sim::vulkan;

extern "C" {

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char* name) {
  const PFN_vkVoidFunction system = SYSTEM_VULKAN(vkGetInstanceProcAddr)(instance, name);
  const PFN_vkVoidFunction ours = replacement(name);
  // The system knows which extensions are enabled, except for the one that it lacks.
  const bool available =
      system != nullptr ||
      (instance != nullptr && std::string_view(name) == "vkCreateAndroidSurfaceKHR");
  return available && ours != nullptr ? ours : system;
}

PFN_vkVoidFunction vkGetDeviceProcAddr(VkDevice device, const char* name) {
  const PFN_vkVoidFunction system = SYSTEM_VULKAN(vkGetDeviceProcAddr)(device, name);
  const PFN_vkVoidFunction ours = replacement(name);
  return system != nullptr && ours != nullptr ? ours : system;
}

VkResult vkEnumerateInstanceExtensionProperties(const char* layer, uint32_t* count,
                                                VkExtensionProperties* extensions) {
  const auto system = SYSTEM_VULKAN(vkEnumerateInstanceExtensionProperties);
  if (layer != nullptr) return system(layer, count, extensions);
  uint32_t total = 0;
  system(nullptr, &total, nullptr);
  std::vector<VkExtensionProperties> all(total);
  if (const VkResult result = system(nullptr, &total, all.data()); result < 0) return result;
  std::erase_if(all, [](const auto& extension) { return is_hidden(extension.extensionName); });
  all.push_back({VK_KHR_ANDROID_SURFACE_EXTENSION_NAME, VK_KHR_ANDROID_SURFACE_SPEC_VERSION});
  return list(all, count, extensions);
}

VkResult vkCreateInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                          VkInstance* instance) {
  std::vector<const char*> extensions;
  for (const char* name : std::span(info->ppEnabledExtensionNames, info->enabledExtensionCount)) {
    if (std::string_view(name) == VK_KHR_ANDROID_SURFACE_EXTENSION_NAME) continue;
    if (is_hidden(name)) return VK_ERROR_EXTENSION_NOT_PRESENT;
    extensions.push_back(name);
  }
  VkInstanceCreateInfo passed = *info;
  passed.enabledExtensionCount = static_cast<uint32_t>(extensions.size());
  passed.ppEnabledExtensionNames = extensions.data();
  const VkResult result = SYSTEM_VULKAN(vkCreateInstance)(&passed, allocator, instance);
  // As on Android, the driver then stays: unloading it leaks, and a game would get the blame.
  if (void* driver = dlopen("libvulkan_lvp.so", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE)) {
    dlclose(driver);
  }
  return result;
}

}  // extern "C"
