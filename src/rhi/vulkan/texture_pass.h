#pragma once

#include <memory>
#include <vector>

#include "rhi/command_list.h"
#include "rhi/vulkan/memory.h"

namespace reprise::rhi::vulkan {

// The render passes that draw to textures, each made when first asked for. All of one layout are
// compatible, and leave their textures ready for shaders.
class RenderPasses {
 public:
  explicit RenderPasses(const Gpu& gpu) : gpu_(gpu) {}

  // With `scratch_depth`, the layout's depth is neither loaded nor stored.
  VkRenderPass get(const PassLayout& layout, Load load = Load::Clear, bool scratch_depth = true);

 private:
  struct Known {
    PassLayout layout;
    Load load;
    bool scratch_depth;
    Owned<VkRenderPass> handle;
  };

  const Gpu& gpu_;
  std::vector<Known> known_;
};

// What a pass to textures draws to. It is retired before its textures.
class TextureFramebuffer final : public GpuObject {
 public:
  TextureFramebuffer(const Gpu& gpu, Memory& memory, RenderPasses& passes,
                     const Attachments& attachments);

  // Also sets the viewport and the scissor.
  void begin(VkCommandBuffer commands, const PassDesc& pass) const;
  void end(VkCommandBuffer commands, const PassDesc& pass) const;

 private:
  void make_mips(VkCommandBuffer commands, const Texture& texture) const;

  const Gpu& gpu_;
  RenderPasses& passes_;
  Attachments attachments_;
  Texture color_samples_;
  Texture scratch_depth_;
  std::vector<Owned<VkImageView>> first_levels_;
  Owned<VkFramebuffer> handle_;
};

}  // namespace reprise::rhi::vulkan
