#pragma once

#include <optional>

#include "rhi/game_call.h"
#include "rhi/vulkan/painter.h"
#include "rhi/vulkan/swapchain.h"

namespace reprise::rhi::vulkan {

// What all of a back end's targets share.
struct Studio {
  Studio(Gpu& started, const DeviceDesc& desc, const TargetOptions& options)
      : gpu(started),
        memory(started),
        pass(started, options, desc.settings.msaa),
        call_game(desc.log) {}

  Gpu& gpu;
  Memory memory;
  Pass pass;
  std::optional<Painter> painter;  // From the first pipeline on.
  VulkanRenderer* game = nullptr;
  GameCaller call_game;
  std::uint64_t frames_begun = 0;
  std::uint64_t frames_finished = 0;
};

// A window or a picture off screen, with two frames in flight of its own, so that no view waits for
// another's.
class Target final : public Surface {
 public:
  // Throws a Failure.
  Target(Studio& studio, void* native_window);
  ~Target() override;

  Status draw(Size size, const CommandList& list, const Recipes& recipes,
              Image* read_back) override {
    return draw_some(size, list.draws(), list, recipes, read_back);
  }
  Status draw_some(Size size, std::span<const Draw> draws, const CommandList& list,
                   const Recipes& recipes, Image* read_back);
  Status present() override;
  void set_vsync(bool vsync) override { wanted_vsync_ = vsync; }

 private:
  struct Frame {
    explicit Frame(const Gpu& gpu) : ready(make_semaphore(gpu)), commands(gpu) {}

    Owned<VkSemaphore> ready;
    FrameStorage storage;
    Commands commands;
    std::uint64_t number = 0;
  };

  void finish(Frame& frame);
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
  bool vsync_ = true;
  bool wanted_vsync_ = true;
};

}  // namespace reprise::rhi::vulkan
