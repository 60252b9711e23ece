#pragma once

#include <optional>

#include "rhi/game_call.h"
#include "rhi/vulkan/painter.h"
#include "rhi/vulkan/queue.h"
#include "rhi/vulkan/swapchain.h"
#include "rhi/vulkan/texture_pass.h"

namespace reprise::rhi::vulkan {

// What all of a back end's targets share.
struct Studio {
  Studio(Gpu& started, const DeviceDesc& desc, const TargetOptions& options)
      : gpu(started),
        memory(started),
        pass(started, options, desc.settings.msaa),
        texture_passes(started),
        call_game(desc.log),
        queue(started) {}

  Gpu& gpu;
  Memory memory;
  Pass pass;
  RenderPasses texture_passes;
  std::optional<Painter> painter;  // From the first pipeline on.
  VulkanRenderer* game = nullptr;  // It may be hooks.
  GameCaller call_game;
  Queue queue;  // Last, since its end waits for the GPU.
};

// A window or a picture off screen, with two frames in flight of its own, so that no view waits for
// another's.
class Target final : public Surface {
 public:
  // Throws a Failure. Off screen, it may be retired to the queue.
  Target(Studio& studio, void* native_window);
  ~Target() override;

  Status draw(Size size, const Work& work, Image* read_back) override;
  Status present(PresentTime earliest) override;
  void set_vsync(bool vsync) override { wanted_vsync_ = vsync; }

 private:
  struct Frame {
    explicit Frame(const Gpu& gpu) : ready(make_semaphore(gpu)) {}

    Owned<VkSemaphore> ready;
    FrameStorage storage;
    std::uint64_t number = 0;  // Of its last batch.
  };

  void finish(const Frame& frame);
  void record(Frame& frame, Size size, const Work& work, Image* read_back);
  void rebuild(Size size);
  std::uint32_t acquire(Size size, const Frame& frame);
  void record_copy(VkCommandBuffer commands, VkImage picture, const Buffer& copy) const;
  void unpack(const Buffer& copy, Image& image) const;
  Status status(const Result<>& result) const;

  Studio& studio_;
  Gpu& gpu_;
  std::optional<Swapchain> swapchain_;
  Texture off_screen_;
  Pictures pictures_;
  std::optional<Framebuffers> framebuffers_;
  std::array<Frame, 2> frames_;
  std::size_t current_ = 0;
  Size size_;
  bool broken_ = false;  // A frame was cut short, and may have left its semaphore signalled.
  bool vsync_ = true;
  bool wanted_vsync_ = true;
};

}  // namespace reprise::rhi::vulkan
