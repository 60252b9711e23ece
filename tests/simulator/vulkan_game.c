/* Asks for a swapchain of one image, which is fewer than any Android surface allows. */

#define VK_USE_PLATFORM_ANDROID_KHR
#include <android/native_activity.h>
#include <vulkan/vulkan.h>

static void on_window_created(ANativeActivity* activity, ANativeWindow* window) {
  (void)activity;
  const char* extensions[] = {VK_KHR_SURFACE_EXTENSION_NAME, VK_KHR_ANDROID_SURFACE_EXTENSION_NAME};
  const VkInstanceCreateInfo instance_info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                              .enabledExtensionCount = 2,
                                              .ppEnabledExtensionNames = extensions};
  VkInstance instance = NULL;
  vkCreateInstance(&instance_info, NULL, &instance);
  uint32_t count = 1;
  VkPhysicalDevice physical = NULL;
  vkEnumeratePhysicalDevices(instance, &count, &physical);

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const char* swapchains = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  const VkDeviceCreateInfo device_info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                          .queueCreateInfoCount = 1,
                                          .pQueueCreateInfos = &queue,
                                          .enabledExtensionCount = 1,
                                          .ppEnabledExtensionNames = &swapchains};
  VkDevice device = NULL;
  vkCreateDevice(physical, &device_info, NULL, &device);

  const VkAndroidSurfaceCreateInfoKHR surface_info = {
      .sType = VK_STRUCTURE_TYPE_ANDROID_SURFACE_CREATE_INFO_KHR, .window = window};
  VkSwapchainCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                   .minImageCount = 1,
                                   .imageFormat = VK_FORMAT_R8G8B8A8_UNORM,
                                   .imageExtent = {64, 48},
                                   .imageArrayLayers = 1,
                                   .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                   .preTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR};
  vkCreateAndroidSurfaceKHR(instance, &surface_info, NULL, &info.surface);
  VkSwapchainKHR swapchain = VK_NULL_HANDLE;
  vkCreateSwapchainKHR(device, &info, NULL, &swapchain);
}

JNIEXPORT void ANativeActivity_onCreate(ANativeActivity* activity, void* state, size_t size) {
  (void)state, (void)size;
  activity->callbacks->onNativeWindowCreated = on_window_created;
}
