#include <cstring>
#include <deque>
#include <utility>
#include <vector>

#include "simulator/extension.h"
#include "simulator/link/screen.h"
#include "simulator/vulkan/driver.h"

namespace reprise::sim::vulkan {
namespace {

VkResult misuse(const char* message) {
  report_violation("vulkan_misuse", message);
  return VK_ERROR_SURFACE_LOST_KHR;
}

// Plain images, each of which a present copies to the screen before it returns.
class Swapchain {
 public:
  Swapchain(Device& device, const VkSwapchainCreateInfoKHR& info)
      : device_(device), surface_(surface_of(info.surface)), info_(info) {}

  ~Swapchain() {
    if (!retired_) surface_.swapchain = VK_NULL_HANDLE;
    VkDevice device = device_.handle;
    vkDestroyFence(device, copied_, nullptr);
    vkDestroyCommandPool(device, pool_, nullptr);
    vkDestroyBuffer(device, copy_, nullptr);
    for (VkImage image : images_) vkDestroyImage(device, image, nullptr);
    for (VkDeviceMemory memory : memories_) vkFreeMemory(device, memory, nullptr);
  }

  static Swapchain& of(VkSwapchainKHR handle) { return *reinterpret_cast<Swapchain*>(handle); }
  VkSwapchainKHR handle() { return reinterpret_cast<VkSwapchainKHR>(this); }
  std::span<const VkImage> images() const { return images_; }
  void retire() { retired_ = true; }

  bool build() {
    while (images_.size() < info_.minImageCount) {
      if (!add_image()) return false;
    }
    return make_copier();
  }

  VkResult acquire(VkSemaphore semaphore, VkFence fence, std::uint32_t* index) {
    if (device_.lost()) return vkQueueWaitIdle(device_.queue);
    if (retired_) return VK_ERROR_OUT_OF_DATE_KHR;
    if (is_abandoned(surface_.window)) return VK_ERROR_SURFACE_LOST_KHR;
    if (free_.empty()) return misuse("vkAcquireNextImageKHR was called with every image acquired");
    begin_frame();
    *index = free_.front();
    free_.pop_front();
    const VkSubmitInfo signal{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              .signalSemaphoreCount = semaphore != VK_NULL_HANDLE ? 1U : 0U,
                              .pSignalSemaphores = &semaphore};
    return vkQueueSubmit(device_.queue, 1, &signal, fence);
  }

  VkResult present(VkQueue queue, std::uint32_t index, std::span<const VkSemaphore> waits) {
    if (device_.lost()) return vkQueueWaitIdle(queue);
    if (index >= images_.size() || std::ranges::count(free_, index) != 0) {
      return misuse("vkQueuePresentKHR was called for an image that is not acquired");
    }
    free_.push_back(index);
    if (retired_) {
      copy(queue, index, waits);
      return VK_ERROR_OUT_OF_DATE_KHR;
    }
    Size size{static_cast<int>(info_.imageExtent.width),
              static_cast<int>(info_.imageExtent.height)};
    if (rotated()) std::swap(size.width, size.height);
    VkResult copied = VK_SUCCESS;
    const bool shown =
        present_frame(surface_.window, "vkQueuePresentKHR", {size},
                      info_.presentMode == VK_PRESENT_MODE_FIFO_KHR, [&](std::uint8_t* pixels) {
                        copied = copy(queue, index, waits);
                        show_upright(size, pixels);
                      });
    if (!shown) copied = copy(queue, index, waits);  // A failed present still takes its semaphores.
    if (copied != VK_SUCCESS) return copied;
    if (!shown) return VK_ERROR_SURFACE_LOST_KHR;
    return info_.preTransform == display_transform() ? VK_SUCCESS : VK_SUBOPTIMAL_KHR;
  }

 private:
  bool rotated() const { return info_.preTransform == VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR; }

  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties types{};
    vkGetPhysicalDeviceMemoryProperties(device_.physical, &types);
    for (std::uint32_t type = 0; type < types.memoryTypeCount; ++type) {
      const bool fits = (needs.memoryTypeBits >> type & 1U) &&
                        (types.memoryTypes[type].propertyFlags & flags) == flags;
      const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                                      type};
      VkDeviceMemory memory = VK_NULL_HANDLE;
      if (fits && vkAllocateMemory(device_.handle, &info, nullptr, &memory) == VK_SUCCESS) {
        return memories_.emplace_back(memory);
      }
    }
    return VK_NULL_HANDLE;
  }

  bool add_image() {
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = info_.imageFormat,
                                 .extent = {info_.imageExtent.width, info_.imageExtent.height, 1},
                                 .mipLevels = 1,
                                 .arrayLayers = 1,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = info_.imageUsage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    VkImage image = VK_NULL_HANDLE;
    if (vkCreateImage(device_.handle, &info, nullptr, &image) != VK_SUCCESS) return false;
    free_.push_back(static_cast<std::uint32_t>(images_.size()));
    images_.push_back(image);
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device_.handle, image, &needs);
    VkDeviceMemory memory = allocate(needs, 0);
    return memory != VK_NULL_HANDLE &&
           vkBindImageMemory(device_.handle, image, memory, 0) == VK_SUCCESS;
  }

  bool make_copier() {
    VkDevice device = device_.handle;
    const VkBufferCreateInfo buffer{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = VkDeviceSize{4} * info_.imageExtent.width * info_.imageExtent.height,
        .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = device_.queue_family};
    const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    if (vkCreateBuffer(device, &buffer, nullptr, &copy_) != VK_SUCCESS ||
        vkCreateCommandPool(device, &pool, nullptr, &pool_) != VK_SUCCESS ||
        vkCreateFence(device, &fence, nullptr, &copied_) != VK_SUCCESS) {
      return false;
    }
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device, copy_, &needs);
    VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    const VkCommandBufferAllocateInfo commands{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool_,
        .commandBufferCount = 1};
    return memory != VK_NULL_HANDLE && vkBindBufferMemory(device, copy_, memory, 0) == VK_SUCCESS &&
           vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &pixels_) == VK_SUCCESS &&
           vkAllocateCommandBuffers(device, &commands, &commands_) == VK_SUCCESS;
  }

  void record_copy(VkImage image) {
    vkResetCommandPool(device_.handle, pool_, 0);
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    vkBeginCommandBuffer(commands_, &begin);
    // The first barrier makes no write visible: that is for the game's semaphores to do.
    VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                 .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT,
                                 .oldLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
                                 .newLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                 .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                 .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                 .image = image,
                                 .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    constexpr VkPipelineStageFlags kAll = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    vkCmdPipelineBarrier(commands_, kAll, kAll, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    const VkBufferImageCopy region{
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .imageExtent = {info_.imageExtent.width, info_.imageExtent.height, 1}};
    vkCmdCopyImageToBuffer(commands_, image, barrier.newLayout, copy_, 1, &region);
    std::swap(barrier.oldLayout, barrier.newLayout);
    barrier.dstAccessMask = 0;
    const VkMemoryBarrier to_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                  VK_ACCESS_TRANSFER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands_, kAll, kAll | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         nullptr, 1, &barrier);
    vkEndCommandBuffer(commands_);
  }

  VkResult copy(VkQueue queue, std::uint32_t index, std::span<const VkSemaphore> waits) {
    record_copy(images_[index]);
    const std::vector<VkPipelineStageFlags> stages(waits.size(),
                                                   VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .waitSemaphoreCount = static_cast<std::uint32_t>(waits.size()),
                            .pWaitSemaphores = waits.data(),
                            .pWaitDstStageMask = stages.data(),
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands_};
    VkResult result = vkQueueSubmit(queue, 1, &info, copied_);
    if (result == VK_SUCCESS) result = vkWaitForFences(device_.handle, 1, &copied_, 1, UINT64_MAX);
    vkResetFences(device_.handle, 1, &copied_);
    return result;
  }

  // A game that pre-rotates has turned its picture clockwise, as the panel is turned.
  void show_upright(Size size, std::uint8_t* screen) const {
    const auto* image = static_cast<const std::uint32_t*>(pixels_);
    if (!rotated()) {
      std::memcpy(screen, image, std::size_t{4} * size.width * size.height);
      return;
    }
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x, screen += 4) {
        std::memcpy(screen, &image[x * size.height + (size.height - 1 - y)], 4);
      }
    }
  }

  Device& device_;
  Surface& surface_;  // May be gone once this is retired.
  VkSwapchainCreateInfoKHR info_;
  bool retired_ = false;
  std::vector<VkDeviceMemory> memories_;
  std::vector<VkImage> images_;
  std::deque<std::uint32_t> free_;
  VkBuffer copy_ = VK_NULL_HANDLE;
  void* pixels_ = nullptr;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  VkFence copied_ = VK_NULL_HANDLE;
};

bool is_supported(const VkSwapchainCreateInfoKHR& info) {
  const auto [width, height] = info.imageExtent;
  return offers(info.imageFormat) && std::min(width, height) > 0 &&
         std::max(width, height) <= Screen::max_side && info.minImageCount >= 2 &&
         info.minImageCount <= 64 &&
         (info.preTransform == VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR ||
          info.preTransform == VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR);
}

}  // namespace
}  // namespace reprise::sim::vulkan

using namespace reprise::sim::vulkan;

extern "C" {

VkResult vkCreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR* info,
                              const VkAllocationCallbacks* /*allocator*/, VkSwapchainKHR* handle) {
  Surface& surface = surface_of(info->surface);
  if (surface.swapchain != info->oldSwapchain) return VK_ERROR_NATIVE_WINDOW_IN_USE_KHR;
  if (surface.swapchain != VK_NULL_HANDLE) Swapchain::of(surface.swapchain).retire();
  surface.swapchain = VK_NULL_HANDLE;
  if (!is_supported(*info)) return misuse("vkCreateSwapchainKHR asked for what the surface lacks");
  if (reprise::sim::is_abandoned(surface.window)) return VK_ERROR_SURFACE_LOST_KHR;
  auto swapchain = std::make_unique<Swapchain>(device_of(device), *info);
  if (!swapchain->build()) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  *handle = surface.swapchain = swapchain.release()->handle();
  return VK_SUCCESS;
}

void vkDestroySwapchainKHR(VkDevice /*device*/, VkSwapchainKHR swapchain,
                           const VkAllocationCallbacks* /*allocator*/) {
  if (swapchain != VK_NULL_HANDLE) delete &Swapchain::of(swapchain);
}

VkResult vkGetSwapchainImagesKHR(VkDevice /*device*/, VkSwapchainKHR swapchain, uint32_t* count,
                                 VkImage* images) {
  return list(Swapchain::of(swapchain).images(), count, images);
}

VkResult vkAcquireNextImageKHR(VkDevice /*device*/, VkSwapchainKHR swapchain, uint64_t /*timeout*/,
                               VkSemaphore semaphore, VkFence fence, uint32_t* index) {
  return Swapchain::of(swapchain).acquire(semaphore, fence, index);
}

VkResult vkAcquireNextImage2KHR(VkDevice /*device*/, const VkAcquireNextImageInfoKHR* info,
                                uint32_t* index) {
  return Swapchain::of(info->swapchain).acquire(info->semaphore, info->fence, index);
}

VkResult vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR* info) {
  std::span waits(info->pWaitSemaphores, info->waitSemaphoreCount);
  VkResult worst = VK_SUCCESS;
  for (uint32_t i = 0; i < info->swapchainCount; ++i) {
    const VkResult result = Swapchain::of(info->pSwapchains[i])
                                .present(queue, info->pImageIndices[i], std::exchange(waits, {}));
    if (info->pResults != nullptr) info->pResults[i] = result;
    if (worst >= 0 && result != VK_SUCCESS) worst = result;
  }
  return worst;
}

}  // extern "C"
