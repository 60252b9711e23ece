#include "rhi/vulkan/target.h"

#include <algorithm>

namespace reprise::rhi::vulkan {
namespace {

constexpr Use kDrawn{VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                     VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                     VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
// Any earlier stage would keep a tiler from starting the next frame's vertices.
constexpr Use kPresented{VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT};

// By quarter turns. With y down, as Vulkan has it, these turn clockwise.
constexpr std::array<std::array<float, 4>, 4> kRotations = {
    {{1, 0, 0, 1}, {0, 1, -1, 0}, {-1, 0, 0, -1}, {0, -1, 1, 0}}};

}  // namespace

Target::Target(Studio& studio, void* native_window)
    : studio_(studio), gpu_(studio.gpu), frames_{Frame(gpu_), Frame(gpu_)} {
  if (native_window != nullptr) swapchain_.emplace(gpu_, studio.pass, native_window);
}

Target::~Target() {
  // No fence tells when a present has read its semaphore.
  if (swapchain_) gpu_.wait_until_idle();
  const std::uint64_t last = std::max(frames_[0].number, frames_[1].number);
  if (last > studio_.queue.finished()) studio_.queue.wait(last);
}

Status Target::status(const Result<>& result) const {
  if (result) return Status::Ok;
  return gpu_.lost ? Status::DeviceLost : Status::SurfaceLost;
}

void Target::finish(const Frame& frame) {
  studio_.queue.wait(frame.number);
  if (gpu_.lost) throw Failure{VK_ERROR_DEVICE_LOST, "wait for the GPU"};
}

void Target::rebuild(Size size) {
  if (framebuffers_) gpu_.wait_until_idle();
  framebuffers_.reset();
  if (swapchain_) {
    pictures_ = swapchain_->rebuild(size, wanted_vsync_);
  } else {
    pictures_.extent = to_extent(size);
    const VkPhysicalDeviceLimits& limits = gpu_.properties.limits;
    if (pictures_.extent.width > limits.maxFramebufferWidth ||
        pictures_.extent.height > limits.maxFramebufferHeight) {
      throw Failure{VK_ERROR_FEATURE_NOT_PRESENT, "draw so large a picture"};
    }
    off_screen_ = studio_.memory.make_texture(
        {studio_.pass.color_format, pictures_.extent,
         VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
    pictures_.images = {*off_screen_.image};
  }
  framebuffers_.emplace(gpu_, studio_.memory, studio_.pass, pictures_.extent, pictures_.images);
  size_ = size;
  vsync_ = wanted_vsync_;
}

std::uint32_t Target::acquire(Size size, const Frame& frame) {
  for (int attempt = 0; attempt < 3; ++attempt) {
    const bool stale = swapchain_ && (swapchain_->stale() || vsync_ != wanted_vsync_);
    if (stale || !framebuffers_ || size != size_) rebuild(size);
    if (!swapchain_) return 0;
    if (const auto index = swapchain_->acquire(*frame.ready)) return *index;
  }
  throw Failure{VK_ERROR_SURFACE_LOST_KHR, "keep up with the window"};
}

Status Target::draw(Size size, const Work& work, Image* read_back) {
  return status(gpu_.attempt([&] {
    if (broken_) throw Failure{VK_ERROR_SURFACE_LOST_KHR, "go on"};
    studio_.queue.flush();
    current_ = (current_ + 1) % frames_.size();
    try {
      record(frames_[current_], size, work, read_back);
    } catch (...) {
      studio_.queue.abandon();
      broken_ = true;
      throw;
    }
  }));
}

void Target::record(Frame& frame, Size size, const Work& work, Image* read_back) {
  Queue& queue = studio_.queue;
  finish(frame);
  const std::uint32_t index = acquire(size, frame);
  const VkImage picture = pictures_.images[index];
  if (read_back != nullptr && !pictures_.readable) {
    throw Failure{VK_ERROR_FEATURE_NOT_PRESENT, "read a window's picture"};
  }

  const VulkanFrame facts{.view = work.list.view(),
                          .size = size,
                          .extent = pictures_.extent,
                          .rotation = kRotations[pictures_.quarter_turns],
                          .commands = queue.commands(),
                          .number = queue.next_number(),
                          .finished = queue.poll()};
  if (VulkanRenderer* game = studio_.game; game != nullptr && !game->is_hooks()) {
    studio_.call_game([&] { game->before_pass(facts); });
    framebuffers_->begin_pass(facts.commands, index, {});
    studio_.call_game([&] { game->draw(facts); });
  } else {
    if (studio_.painter)
      studio_.painter->begin(facts, frame.storage, work, static_cast<VulkanHooks*>(game),
                             studio_.call_game);
    framebuffers_->begin_pass(facts.commands, index, work.list.clear_color());
    if (studio_.painter) studio_.painter->paint(facts, frame.storage, work);
  }
  gpu_.vk.CmdEndRenderPass(facts.commands);

  Buffer copy;
  if (read_back != nullptr) {
    copy = studio_.memory.make_buffer(std::size_t{4} * facts.extent.width * facts.extent.height,
                                      VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    record_copy(facts.commands, picture, copy);
  }
  if (swapchain_) {
    transition(gpu_, facts.commands, picture, copy.handle ? kCopiedFrom : kDrawn, kPresented);
    queue.submit(*frame.ready, swapchain_->drawn());
  } else {
    queue.submit();
  }
  frame.number = facts.number;
  if (read_back == nullptr) return;
  finish(frame);
  unpack(copy, *read_back);
}

Status Target::present(PresentTime earliest) {
  return status(gpu_.attempt(
      [&] { swapchain_ ? swapchain_->present(earliest) : finish(frames_[current_]); }));
}

void Target::record_copy(VkCommandBuffer commands, VkImage picture, const Buffer& copy) const {
  transition(gpu_, commands, picture, kDrawn, kCopiedFrom);
  const VkBufferImageCopy region{
      .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
      .imageExtent = {pictures_.extent.width, pictures_.extent.height, 1}};
  gpu_.vk.CmdCopyImageToBuffer(commands, picture, kCopiedFrom.layout, *copy.handle, 1, &region);
  const VkMemoryBarrier to_host{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  gpu_.vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                             0, 1, &to_host, 0, nullptr, 0, nullptr);
}

// Turns the picture back upright. A window in the middle of a resize may have given another size,
// whose edge is then repeated or cut.
void Target::unpack(const Buffer& copy, Image& image) const {
  const int turns = pictures_.quarter_turns;
  const int right = static_cast<int>(pictures_.extent.width) - 1;
  const int bottom = static_cast<int>(pictures_.extent.height) - 1;
  const int red = studio_.pass.blue_first ? 2 : 0;
  std::uint8_t* out = image.rgba.data();
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      int column = turns % 2 == 0 ? x : y;
      int row = turns % 2 == 0 ? y : x;
      if (turns == 1 || turns == 2) column = right - column;
      if (turns == 2 || turns == 3) row = bottom - row;
      const std::size_t at = std::size_t{pictures_.extent.width} * std::clamp(row, 0, bottom) +
                             std::clamp(column, 0, right);
      const auto* in = reinterpret_cast<const std::uint8_t*>(copy.data) + at * 4;
      for (const int channel : {red, 1, 2 - red, 3}) *out++ = in[channel];
    }
  }
}

}  // namespace reprise::rhi::vulkan
