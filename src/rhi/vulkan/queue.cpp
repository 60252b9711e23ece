#include "rhi/vulkan/queue.h"

#include <algorithm>

namespace reprise::rhi::vulkan {

Queue::Batch::Batch(const Gpu& gpu)
    : pool(gpu.make(gpu.vk.CreateCommandPool, gpu.vk.DestroyCommandPool,
                    {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                     .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                     .queueFamilyIndex = gpu.queue_family})),
      fence(gpu.make(gpu.vk.CreateFence, gpu.vk.DestroyFence,
                     {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO})) {
  const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                         .commandPool = *pool,
                                         .commandBufferCount = 1};
  check(gpu.vk.AllocateCommandBuffers(gpu.device, &info, &commands), "make a command buffer");
}

Queue::~Queue() { wait_for_all(); }

VkCommandBuffer Queue::commands() {
  if (open_ != nullptr) return open_->commands;
  constexpr const char* kDoing = "record commands";
  const auto is_free = [&](const Batch& batch) { return batch.number <= finished_; };
  auto batch = std::ranges::find_if(batches_, is_free);
  if (batch == batches_.end()) batch = batches_.emplace(batch, gpu_);
  check(gpu_.vk.ResetFences(gpu_.device, 1, &*batch->fence), kDoing);
  check(gpu_.vk.ResetCommandPool(gpu_.device, *batch->pool, 0), kDoing);
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(gpu_.vk.BeginCommandBuffer(batch->commands, &info), kDoing);
  open_ = &*batch;
  return open_->commands;
}

void Queue::submit(VkSemaphore ready, VkSemaphore done) {
  Batch& batch = *std::exchange(open_, nullptr);
  check(gpu_.vk.EndCommandBuffer(batch.commands), "record commands");
  const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
  const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .waitSemaphoreCount = ready != VK_NULL_HANDLE ? 1U : 0U,
                          .pWaitSemaphores = &ready,
                          .pWaitDstStageMask = &stage,
                          .commandBufferCount = 1,
                          .pCommandBuffers = &batch.commands,
                          .signalSemaphoreCount = done != VK_NULL_HANDLE ? 1U : 0U,
                          .pSignalSemaphores = &done};
  check(gpu_.vk.QueueSubmit(gpu_.queue, 1, &info, *batch.fence), "submit commands");
  batch.number = ++submitted_;
}

void Queue::flush() {
  if (open_ == nullptr) return;
  try {
    submit();
  } catch (const Failure& failure) {
    // Textures that count as built have gone unfilled, which only a rebuild can mend.
    throw Failure{VK_ERROR_DEVICE_LOST, failure.doing};
  }
}

const Queue::Batch* Queue::find(std::uint64_t number) const {
  return &*std::ranges::find(batches_, number, &Batch::number);
}

void Queue::lose() noexcept {
  gpu_.wait_until_idle();
  gpu_.lost = true;
  finished_ = submitted_;
}

std::uint64_t Queue::poll() noexcept {
  while (finished_ < submitted_) {
    const VkResult state = gpu_.vk.GetFenceStatus(gpu_.device, *find(finished_ + 1)->fence);
    if (state == VK_NOT_READY) break;
    ++finished_;
    if (state != VK_SUCCESS) lose();
  }
  std::erase_if(retired_, [&](const Retired& it) { return it.last_user <= finished_; });
  return finished_;
}

void Queue::wait(std::uint64_t number) noexcept {
  if (number > poll()) {
    const VkFence fence = *find(number)->fence;
    if (gpu_.vk.WaitForFences(gpu_.device, 1, &fence, VK_TRUE, UINT64_MAX) != VK_SUCCESS) lose();
    poll();
  }
}

void Queue::drain() noexcept {
  try {
    if (!gpu_.lost) flush();
  } catch (const Failure&) {
    lose();
  }
  abandon();
  wait_for_all();
  retired_.clear();
}

}  // namespace reprise::rhi::vulkan
