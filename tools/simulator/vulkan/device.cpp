#include <map>

#include "simulator/extension.h"
#include "simulator/ndk/gpu_stalls.h"
#include "simulator/vulkan/driver.h"

namespace reprise::sim::vulkan {
namespace {

struct Devices {
  std::mutex mutex;
  std::map<void*, Device> by_key;
};

// Never destroyed: a game's threads may outlive the process's static objects.
Devices& devices() {
  static auto* const all = new Devices;
  return *all;
}

// The loader starts a device and all of its queues with one pointer, to their table of functions.
void* key_of(void* dispatchable) { return *static_cast<void**>(dispatchable); }

// The real device lives on, so its work must end before a game may destroy what that work uses.
VkResult report_loss(Device& device) {
  const std::lock_guard lock(device.queue_mutex);
  SYSTEM_VULKAN(vkDeviceWaitIdle)(device.handle);
  return VK_ERROR_DEVICE_LOST;
}

template <class Call>
VkResult unless_lost(Device& device, const Call& call) {
  return device.lost() ? report_loss(device) : call();
}

template <class Call>
VkResult on_queue(Device& device, const Call& call) {
  return unless_lost(device, [&] {
    const std::lock_guard lock(device.queue_mutex);
    return call();
  });
}

}  // namespace

bool Device::lost() const { return context_losses() != losses_at_birth; }

Device& device_of(void* dispatchable) {
  const std::lock_guard lock(devices().mutex);
  return devices().by_key[key_of(dispatchable)];
}

}  // namespace reprise::sim::vulkan

using namespace reprise::sim::vulkan;

extern "C" {

VkResult vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                        const VkAllocationCallbacks* allocator, VkDevice* handle) {
  const VkResult result = SYSTEM_VULKAN(vkCreateDevice)(physical, info, allocator, handle);
  if (result != VK_SUCCESS) return result;
  Device& device = device_of(*handle);
  device.handle = *handle;
  device.physical = physical;
  device.queue_family = info->pQueueCreateInfos[0].queueFamilyIndex;
  device.losses_at_birth = reprise::sim::context_losses();
  vkGetDeviceQueue(*handle, device.queue_family, 0, &device.queue);
  return VK_SUCCESS;
}

void vkDestroyDevice(VkDevice device, const VkAllocationCallbacks* allocator) {
  if (device == VK_NULL_HANDLE) return;
  {
    const std::lock_guard lock(devices().mutex);
    devices().by_key.erase(key_of(device));
  }
  SYSTEM_VULKAN(vkDestroyDevice)(device, allocator);
}

VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo* submits, VkFence fence) {
  return on_queue(device_of(queue),
                  [&] { return SYSTEM_VULKAN(vkQueueSubmit)(queue, count, submits, fence); });
}

VkResult vkCreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                   const VkGraphicsPipelineCreateInfo* infos,
                                   const VkAllocationCallbacks* allocator, VkPipeline* pipelines) {
  reprise::sim::note_gpu_stall(__func__);
  return SYSTEM_VULKAN(vkCreateGraphicsPipelines)(device, cache, count, infos, allocator,
                                                  pipelines);
}

VkResult vkQueueWaitIdle(VkQueue queue) {
  reprise::sim::note_gpu_stall(__func__);
  return on_queue(device_of(queue), [&] { return SYSTEM_VULKAN(vkQueueWaitIdle)(queue); });
}

VkResult vkDeviceWaitIdle(VkDevice device) {
  reprise::sim::note_gpu_stall(__func__);
  return on_queue(device_of(device), [&] { return SYSTEM_VULKAN(vkDeviceWaitIdle)(device); });
}

VkResult vkWaitForFences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all,
                         uint64_t timeout) {
  return unless_lost(device_of(device), [&] {
    return SYSTEM_VULKAN(vkWaitForFences)(device, count, fences, all, timeout);
  });
}

VkResult vkGetFenceStatus(VkDevice device, VkFence fence) {
  return unless_lost(device_of(device),
                     [&] { return SYSTEM_VULKAN(vkGetFenceStatus)(device, fence); });
}

}  // extern "C"
