#pragma once

#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "reprise/result.h"
#include "reprise/vulkan_renderer.h"
#include "rhi/vulkan/connection.h"
#include "rhi/vulkan/functions.h"

namespace reprise::rhi::vulkan {

// Thrown inside this back end, and caught by Gpu::attempt before it can leave.
struct Failure {
  VkResult result;
  const char* doing;  // Follows "cannot".
  ErrorCode code = ErrorCode::Device;
};

inline void check(VkResult result, const char* doing) {
  if (result < 0) throw Failure{result, doing};
}

template <class T>
using Destroy = void(VKAPI_PTR*)(VkDevice, T, const VkAllocationCallbacks*);

// An object of a device, which must be done with it by the time this ends.
template <class T>
class Owned {
 public:
  Owned() = default;
  Owned(VkDevice device, T handle, Destroy<T> destroy)
      : device_(device), handle_(handle), destroy_(destroy) {}
  Owned(Owned&& other) noexcept { *this = std::move(other); }
  Owned& operator=(Owned&& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(handle_, other.handle_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~Owned() {
    if (handle_ != VK_NULL_HANDLE) destroy_(device_, handle_, nullptr);
  }

  const T& operator*() const { return handle_; }
  explicit operator bool() const { return handle_ != VK_NULL_HANDLE; }

 private:
  VkDevice device_ = VK_NULL_HANDLE;
  T handle_ = VK_NULL_HANDLE;
  Destroy<T> destroy_ = nullptr;
};

// An instance, a device and its one queue.
class Gpu {
 public:
  explicit Gpu(std::unique_ptr<VulkanConnection> opened) : connection(std::move(opened)) {}
  ~Gpu();
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;

  void start(const VulkanOptions& options);

  // Runs work that may throw a Failure, unless the device is lost.
  template <class Work>
  Result<> attempt(const Work& work) {
    try {
      if (lost) return describe({VK_ERROR_DEVICE_LOST, "go on"});
      work();
      return {};
    } catch (const Failure& failure) {
      if (failure.result == VK_ERROR_DEVICE_LOST) lost = true;
      return describe(failure);
    } catch (const std::bad_alloc&) {
      return describe({VK_ERROR_OUT_OF_HOST_MEMORY, "go on"});
    }
  }

  template <class T, class Info>
  Owned<T> make(VkResult(VKAPI_PTR* create)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                            T*),
                Destroy<T> destroy, const std::type_identity_t<Info>& info) const {
    T handle = VK_NULL_HANDLE;
    check(create(device, &info, nullptr, &handle), "make an object");
    return {device, handle, destroy};
  }

  void wait_until_idle();

  const std::unique_ptr<VulkanConnection> connection;
  Functions vk;
  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties{};
  VkDevice device = VK_NULL_HANDLE;
  VkQueue queue = VK_NULL_HANDLE;
  std::uint32_t queue_family = 0;
  bool has_etc2 = false;
  bool has_astc = false;
  bool bresenham_lines = false;
  bool times_presents = false;
  bool lost = false;

 private:
  static Error describe(const Failure& failure);
  void create_instance(std::uint32_t api_version);
  void choose_physical_device(std::uint32_t api_version);
  bool offers_extension(std::string_view name) const;
  void create_device(const VulkanOptions& options);
};

// Gives what `call(&count, items)` lists.
template <class T, class Call>
std::vector<T> enumerate(const Call& call, const char* doing) {
  std::uint32_t count = 0;
  check(call(&count, nullptr), doing);
  std::vector<T> items(count);
  check(call(&count, items.data()), doing);
  items.resize(count);
  return items;
}

// How an image was used, or is about to be.
struct Use {
  VkImageLayout layout;
  VkPipelineStageFlags stages;
  VkAccessFlags access = 0;
};
inline constexpr Use kCopiedFrom{VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                 VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};
inline constexpr Use kCopiedTo{VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                               VK_ACCESS_TRANSFER_WRITE_BIT};
void transition(const Gpu& gpu, VkCommandBuffer commands, VkImage image, Use before, Use after,
                const VkImageSubresourceRange& part = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1});

inline constexpr VkPipelineStageFlags kAttachmentStages =
    VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT | VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
    VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;
inline constexpr VkAccessFlags kAttachmentWrites =
    VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
inline constexpr VkAccessFlags kAttachmentReads =
    VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT;

// And the scissor.
void set_viewport(const Gpu& gpu, VkCommandBuffer commands, const VkRect2D& area);
// Also sets the viewport.
void begin_pass(const Gpu& gpu, VkCommandBuffer commands, VkRenderPass pass,
                VkFramebuffer framebuffer, VkExtent2D extent, std::span<const VkClearValue> clears);

}  // namespace reprise::rhi::vulkan
