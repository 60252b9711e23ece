#pragma once

#include <cstdint>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "rhi/vulkan/gpu.h"

namespace reprise::rhi::vulkan {

// Records and submits batches of commands, which it numbers from 1, and keeps objects alive until
// the GPU is done with the batches that may use them.
class Queue {
 public:
  explicit Queue(Gpu& gpu) : gpu_(gpu) {}
  ~Queue();
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  // The open batch, which it begins if there is none.
  VkCommandBuffer commands();
  // Of the open batch, or else of the next.
  std::uint64_t next_number() const { return submitted_ + 1; }
  // Colour output waits for `ready`. Either may be null.
  void submit(VkSemaphore ready = VK_NULL_HANDLE, VkSemaphore done = VK_NULL_HANDLE);
  // Submits the open batch, if any, which holds uploads. If that fails, the device is lost.
  void flush();
  // Drops the open batch.
  void abandon() { open_ = nullptr; }

  // The GPU is known to be done with all batches up to this one.
  std::uint64_t finished() const { return finished_; }
  // The same, after asking it and destroying what it is done with. Never waits.
  std::uint64_t poll() noexcept;
  // For a submitted batch. A failure loses the device.
  void wait(std::uint64_t number) noexcept;
  void wait_for_all() noexcept { wait(submitted_); }

  // Takes a unique_ptr or another owner.
  template <class Owner>
  void retire(Owner owner) noexcept {
    const std::uint64_t last_user = open_ != nullptr ? next_number() : submitted_;
    if (last_user <= poll()) return;
    try {
      if (retired_.size() == retired_.capacity()) retired_.reserve(2 * retired_.size() + 16);
      retired_.push_back({last_user, std::make_shared<Owner>(std::move(owner))});
    } catch (const std::bad_alloc&) {
      drain();
    }
  }
  bool has_retired() const { return !retired_.empty(); }
  // Finishes all work, also the open batch's.
  void drain() noexcept;

 private:
  struct Batch {
    explicit Batch(const Gpu& gpu);

    Owned<VkCommandPool> pool;
    Owned<VkFence> fence;
    VkCommandBuffer commands = VK_NULL_HANDLE;
    std::uint64_t number = 0;
  };
  struct Retired {
    std::uint64_t last_user;
    std::shared_ptr<void> object;
  };

  const Batch* find(std::uint64_t number) const;
  void lose() noexcept;

  Gpu& gpu_;
  std::vector<Batch> batches_;
  Batch* open_ = nullptr;
  std::uint64_t submitted_ = 0;
  std::uint64_t finished_ = 0;
  std::vector<Retired> retired_;
};

}  // namespace reprise::rhi::vulkan
