#pragma once

#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

#include "reprise/result.h"
#include "reprise/vulkan_renderer.h"
#include "rhi/vulkan/connection.h"
#include "rhi/vulkan/functions.h"

namespace reprise::rhi::vulkan {

// Thrown inside this back end, and caught by Gpu::attempt before it can leave.
struct Failure {
  VkResult result;
  const char* doing;  // Follows "cannot".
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
  bool bresenham_lines = false;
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

// One command buffer, used again and again.
class Commands {
 public:
  explicit Commands(const Gpu& gpu);

  // Waits for what was submitted last.
  void wait();
  VkCommandBuffer begin();
  // Colour output waits for `ready`. Either may be null.
  void submit(VkSemaphore ready = VK_NULL_HANDLE, VkSemaphore done = VK_NULL_HANDLE);

 private:
  const Gpu& gpu_;
  Owned<VkCommandPool> pool_;
  Owned<VkFence> fence_;
  VkCommandBuffer buffer_ = VK_NULL_HANDLE;
  bool submitted_ = false;
};

// How an image was used, or is about to be.
struct Use {
  VkImageLayout layout;
  VkPipelineStageFlags stages;
  VkAccessFlags access = 0;
};
void transition(const Gpu& gpu, VkCommandBuffer commands, VkImage color, Use before, Use after);

}  // namespace reprise::rhi::vulkan
