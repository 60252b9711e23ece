#include "rhi/vulkan/uploader.h"

#include <algorithm>
#include <cstring>

#include "rhi/recipes.h"

namespace reprise::rhi::vulkan {
namespace {

constexpr std::size_t kStagingBytes = 2U << 20U;  // Holds a row of any texture that a GPU takes.
constexpr std::size_t kLargestPixel = 16;

VkFormat vk_format(PixelFormat format) {
  switch (format) {
    case PixelFormat::R8:
      return VK_FORMAT_R8_UNORM;
    case PixelFormat::Rgba8:
      return VK_FORMAT_R8G8B8A8_UNORM;
    case PixelFormat::Srgb8Alpha8:
      return VK_FORMAT_R8G8B8A8_SRGB;
    case PixelFormat::Rgba16F:
      return VK_FORMAT_R16G16B16A16_SFLOAT;
    case PixelFormat::Rgba32F:
      return VK_FORMAT_R32G32B32A32_SFLOAT;
  }
  return VK_FORMAT_UNDEFINED;
}

}  // namespace

Uploader::Uploader(const Gpu& gpu, Memory& memory)
    : gpu_(gpu),
      memory_(memory),
      staging_(memory.make_buffer(kStagingBytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT)),
      commands_(gpu) {}

VkCommandBuffer Uploader::recording() {
  if (recording_ == VK_NULL_HANDLE) recording_ = commands_.begin();
  return recording_;
}

Texture Uploader::upload(const TextureDesc& desc, std::size_t first_level) {
  const Size top = level_size(desc.size, first_level);
  const auto levels = static_cast<std::uint32_t>(desc.levels.size() - first_level);
  Texture texture = memory_.make_texture(
      {.format = vk_format(desc.format),
       .extent = {static_cast<std::uint32_t>(top.width), static_cast<std::uint32_t>(top.height)},
       .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
       .levels = levels,
       .cube = desc.cube});
  constexpr Use kCopied{VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                        VK_ACCESS_TRANSFER_WRITE_BIT};
  transition(gpu_, recording(), *texture.image,
             {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT}, kCopied);
  const std::uint32_t faces = desc.cube ? 6 : 1;
  for (std::uint32_t level = 0; level < levels; ++level) {
    const std::span<const std::byte> pixels = desc.levels[first_level + level].bytes().span();
    const std::size_t face_bytes = pixels.size() / faces;
    for (std::uint32_t face = 0; face < faces; ++face) {
      copy(*texture.image, {VK_IMAGE_ASPECT_COLOR_BIT, level, face, 1}, level_size(top, level),
           pixels.subspan(face * face_bytes, face_bytes));
    }
  }
  transition(gpu_, recording(), *texture.image, kCopied,
             {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
              VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
              VK_ACCESS_SHADER_READ_BIT});
  return texture;
}

void Uploader::copy(VkImage image, VkImageSubresourceLayers part, Size size,
                    std::span<const std::byte> pixels) {
  const std::size_t row_bytes = pixels.size() / size.height;
  for (int row = 0; row < size.height;) {
    if (staged_ + row_bytes > staging_.size) finish();
    const int rows =
        std::min(size.height - row, static_cast<int>((staging_.size - staged_) / row_bytes));
    std::memcpy(staging_.data + staged_, pixels.data() + row * row_bytes, rows * row_bytes);
    const VkBufferImageCopy region{.bufferOffset = staged_,
                                   .imageSubresource = part,
                                   .imageOffset = {0, row, 0},
                                   .imageExtent = {static_cast<std::uint32_t>(size.width),
                                                   static_cast<std::uint32_t>(rows), 1}};
    gpu_.vk.CmdCopyBufferToImage(recording(), *staging_.handle, image,
                                 VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    staged_ += (rows * row_bytes + kLargestPixel - 1) / kLargestPixel * kLargestPixel;
    row += rows;
  }
}

void Uploader::finish() {
  staged_ = 0;
  if (std::exchange(recording_, nullptr) == nullptr) return;
  try {
    commands_.submit();
    commands_.wait();
  } catch (const Failure& failure) {
    // Textures that count as built have gone unfilled, which only a rebuild can mend.
    throw Failure{VK_ERROR_DEVICE_LOST, failure.doing};
  }
}

}  // namespace reprise::rhi::vulkan
