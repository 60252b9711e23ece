#pragma once

#include <vulkan/vulkan_core.h>

#define REPRISE_VULKAN_INSTANCE_FUNCTIONS(EACH) \
  EACH(CreateDevice)                            \
  EACH(DestroyDevice)                           \
  EACH(DestroyInstance)                         \
  EACH(DestroySurfaceKHR)                       \
  EACH(EnumerateDeviceExtensionProperties)      \
  EACH(EnumeratePhysicalDevices)                \
  EACH(GetDeviceProcAddr)                       \
  EACH(GetPhysicalDeviceFeatures2)              \
  EACH(GetPhysicalDeviceFormatProperties)       \
  EACH(GetPhysicalDeviceMemoryProperties)       \
  EACH(GetPhysicalDeviceProperties)             \
  EACH(GetPhysicalDeviceQueueFamilyProperties)  \
  EACH(GetPhysicalDeviceSurfaceCapabilitiesKHR) \
  EACH(GetPhysicalDeviceSurfaceFormatsKHR)      \
  EACH(GetPhysicalDeviceSurfacePresentModesKHR) \
  EACH(GetPhysicalDeviceSurfaceSupportKHR)

#define REPRISE_VULKAN_DEVICE_FUNCTIONS(EACH) \
  EACH(AcquireNextImageKHR)                   \
  EACH(AllocateCommandBuffers)                \
  EACH(AllocateDescriptorSets)                \
  EACH(AllocateMemory)                        \
  EACH(BeginCommandBuffer)                    \
  EACH(BindBufferMemory)                      \
  EACH(BindImageMemory)                       \
  EACH(CmdBeginRenderPass)                    \
  EACH(CmdBindDescriptorSets)                 \
  EACH(CmdBindIndexBuffer)                    \
  EACH(CmdBindPipeline)                       \
  EACH(CmdBindVertexBuffers)                  \
  EACH(CmdBlitImage)                          \
  EACH(CmdCopyBufferToImage)                  \
  EACH(CmdCopyImageToBuffer)                  \
  EACH(CmdDraw)                               \
  EACH(CmdDrawIndexed)                        \
  EACH(CmdEndRenderPass)                      \
  EACH(CmdPipelineBarrier)                    \
  EACH(CmdPushConstants)                      \
  EACH(CmdSetScissor)                         \
  EACH(CmdSetViewport)                        \
  EACH(CreateBuffer)                          \
  EACH(CreateCommandPool)                     \
  EACH(CreateDescriptorPool)                  \
  EACH(CreateDescriptorSetLayout)             \
  EACH(CreateFence)                           \
  EACH(CreateFramebuffer)                     \
  EACH(CreateGraphicsPipelines)               \
  EACH(CreateImage)                           \
  EACH(CreateImageView)                       \
  EACH(CreatePipelineCache)                   \
  EACH(CreatePipelineLayout)                  \
  EACH(CreateRenderPass)                      \
  EACH(CreateSampler)                         \
  EACH(CreateSemaphore)                       \
  EACH(CreateShaderModule)                    \
  EACH(CreateSwapchainKHR)                    \
  EACH(DestroyBuffer)                         \
  EACH(DestroyCommandPool)                    \
  EACH(DestroyDescriptorPool)                 \
  EACH(DestroyDescriptorSetLayout)            \
  EACH(DestroyFence)                          \
  EACH(DestroyFramebuffer)                    \
  EACH(DestroyImage)                          \
  EACH(DestroyImageView)                      \
  EACH(DestroyPipeline)                       \
  EACH(DestroyPipelineCache)                  \
  EACH(DestroyPipelineLayout)                 \
  EACH(DestroyRenderPass)                     \
  EACH(DestroySampler)                        \
  EACH(DestroySemaphore)                      \
  EACH(DestroyShaderModule)                   \
  EACH(DestroySwapchainKHR)                   \
  EACH(EndCommandBuffer)                      \
  EACH(FreeMemory)                            \
  EACH(GetBufferMemoryRequirements)           \
  EACH(GetDeviceQueue)                        \
  EACH(GetFenceStatus)                        \
  EACH(GetImageMemoryRequirements)            \
  EACH(GetPipelineCacheData)                  \
  EACH(GetSwapchainImagesKHR)                 \
  EACH(MapMemory)                             \
  EACH(QueuePresentKHR)                       \
  EACH(QueueSubmit)                           \
  EACH(QueueWaitIdle)                         \
  EACH(ResetCommandPool)                      \
  EACH(ResetDescriptorPool)                   \
  EACH(ResetFences)                           \
  EACH(UpdateDescriptorSets)                  \
  EACH(WaitForFences)

namespace reprise::rhi::vulkan {

// Those of an extension that is not enabled are null.
struct Functions {
#define REPRISE_DECLARE(name) PFN_vk##name name = nullptr;
  REPRISE_VULKAN_INSTANCE_FUNCTIONS(REPRISE_DECLARE)
  REPRISE_VULKAN_DEVICE_FUNCTIONS(REPRISE_DECLARE)
#undef REPRISE_DECLARE
};

}  // namespace reprise::rhi::vulkan
