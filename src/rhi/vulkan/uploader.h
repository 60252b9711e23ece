#pragma once

#include "rhi/vulkan/memory.h"

namespace reprise::rhi::vulkan {

// Copies textures to the GPU through one small buffer, so that a load needs no second copy of them.
class Uploader {
 public:
  Uploader(const Gpu& gpu, Memory& memory);

  // Leaves out the levels before `first_level`. The texture is ready after finish.
  Texture upload(const TextureDesc& desc, std::size_t first_level);
  void finish();

 private:
  VkCommandBuffer recording();
  void copy(VkImage image, VkImageSubresourceLayers part, Size size,
            std::span<const std::byte> pixels);

  const Gpu& gpu_;
  Memory& memory_;
  Buffer staging_;
  std::size_t staged_ = 0;
  Commands commands_;
  VkCommandBuffer recording_ = VK_NULL_HANDLE;
};

}  // namespace reprise::rhi::vulkan
