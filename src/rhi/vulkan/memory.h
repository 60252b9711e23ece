#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include "rhi/backend.h"
#include "rhi/vulkan/gpu.h"

namespace reprise::rhi::vulkan {

// One allocation of the driver's, freed with the last resource in it.
struct Block {
  Owned<VkDeviceMemory> memory;
  std::byte* mapped = nullptr;
  VkDeviceSize used = 0;
};

// Always mapped and coherent: on a phone, the GPU's memory is the CPU's too.
struct Buffer {
  std::shared_ptr<Block> block;
  Owned<VkBuffer> handle;
  std::byte* data = nullptr;
  std::size_t size = 0;
};

struct ImageShape {
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkExtent2D extent{};
  VkImageUsageFlags usage = 0;
  VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  std::uint32_t levels = 1;
  bool cube = false;
};

struct Texture {
  std::shared_ptr<Block> block;
  Owned<VkImage> image;
  Owned<VkImageView> view;
  ImageShape shape;
};

// A buffer or a texture as the recipes hold it.
template <class T>
struct Resource final : GpuObject, T {
  explicit Resource(T made) : T(std::move(made)) {}
};

inline VkExtent2D to_extent(Size size) {
  return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)};
}
VkFormat vk_format(const Gpu& gpu, PixelFormat format);
Owned<VkImageView> make_view(const Gpu& gpu, VkImage image, const ImageShape& shape);

// A driver may allow only 4,096 allocations, so small resources share blocks. A block is filled
// once, in order: what is loaded together is mostly freed together.
class Memory {
 public:
  explicit Memory(const Gpu& gpu);

  Buffer make_buffer(std::size_t size, VkBufferUsageFlags usage);
  Texture make_texture(const ImageShape& shape);

 private:
  struct Place {
    std::shared_ptr<Block> block;
    VkDeviceSize offset = 0;
  };
  // Buffers and images never share a block, which spares minding bufferImageGranularity.
  using OpenBlocks = std::array<std::weak_ptr<Block>, VK_MAX_MEMORY_TYPES>;

  std::uint32_t choose_type(std::uint32_t allowed, VkMemoryPropertyFlags needed,
                            VkMemoryPropertyFlags preferred) const;
  Place allocate(OpenBlocks& open, const VkMemoryRequirements& needs, std::uint32_t type);

  const Gpu& gpu_;
  VkPhysicalDeviceMemoryProperties types_{};
  OpenBlocks buffer_blocks_;
  OpenBlocks image_blocks_;
};

}  // namespace reprise::rhi::vulkan
