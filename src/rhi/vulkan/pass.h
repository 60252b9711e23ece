#pragma once

#include "rhi/vulkan/memory.h"

namespace reprise::rhi::vulkan {

// The render pass of all surfaces. Each has its formats, so a pipeline that was warmed off screen
// serves each window too. It leaves the picture in the colour attachment's layout.
struct Pass {
  Pass(const Gpu& gpu, const TargetOptions& options, int msaa);

  bool blue_first;
  VkFormat color_format;
  VkFormat depth_format = VK_FORMAT_UNDEFINED;
  VkImageAspectFlags depth_aspect = 0;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  Owned<VkRenderPass> handle;
};

// What the pass needs in order to draw to any of some pictures of one size.
class Framebuffers {
 public:
  Framebuffers(const Gpu& gpu, Memory& memory, const Pass& pass, VkExtent2D extent,
               std::span<const VkImage> pictures);

  // Also sets the viewport and the scissor.
  void begin_pass(VkCommandBuffer commands, std::size_t picture,
                  const std::array<float, 4>& clear_color) const;

 private:
  const Gpu& gpu_;
  const Pass& pass_;
  VkExtent2D extent_;
  Texture depth_;
  Texture samples_;
  std::vector<Owned<VkImageView>> views_;
  std::vector<Owned<VkFramebuffer>> framebuffers_;
};

}  // namespace reprise::rhi::vulkan
