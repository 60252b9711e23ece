#include "rhi/vulkan/uploader.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace reprise::rhi::vulkan {
namespace {

constexpr std::size_t kStageBytes = 1U << 20U;  // Holds a row of any texture that a GPU takes.
constexpr std::size_t kMostStages = 6;
constexpr std::size_t kLargestPixel = 16;

constexpr Use kSampled{VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                       VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                       VK_ACCESS_SHADER_READ_BIT};

}  // namespace

Texture Uploader::make(const TextureShape& shape) {
  const bool depth = is_depth(shape.format);
  VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT;
  if (!shape.target || shape.levels > 1) usage |= VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  if (shape.target && shape.levels > 1) usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  if (shape.target) {
    usage |=
        depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  }
  Texture texture =
      memory_.make_texture({.format = vk_format(gpu_, shape.format),
                            .extent = to_extent(shape.size),
                            .usage = usage,
                            .aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
                            .levels = static_cast<std::uint32_t>(shape.levels),
                            .cube = shape.cube});
  transition(gpu_, queue_.commands(), *texture.image,
             {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT}, kSampled,
             {texture.shape.aspect, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS});
  return texture;
}

void Uploader::write(const Texture& texture, const TextureRows& rows) {
  const auto level = static_cast<std::uint32_t>(rows.level);
  const auto face = static_cast<std::uint32_t>(rows.face);
  const VkImageSubresourceRange part{texture.shape.aspect, level, 1, face, 1};
  const int side = rows.block_side;
  const int block_rows = (rows.size.height + side - 1) / side;
  const std::size_t row_bytes = rows.pixels.size() / block_rows;
  transition(gpu_, queue_.commands(), *texture.image, kSampled, kCopiedTo, part);
  for (int row = 0; row < block_rows;) {
    Stage& stage = stage_for(row_bytes);
    const int count =
        std::min(block_rows - row, static_cast<int>((kStageBytes - stage.used) / row_bytes));
    const int height = std::min(count * side, rows.size.height - row * side);
    std::memcpy(stage.buffer.data + stage.used, rows.pixels.data() + row * row_bytes,
                count * row_bytes);
    const VkBufferImageCopy region{.bufferOffset = stage.used,
                                   .imageSubresource = {part.aspectMask, level, face, 1},
                                   .imageOffset = {0, rows.first + row * side, 0},
                                   .imageExtent = {static_cast<std::uint32_t>(rows.size.width),
                                                   static_cast<std::uint32_t>(height), 1}};
    gpu_.vk.CmdCopyBufferToImage(queue_.commands(), *stage.buffer.handle, *texture.image,
                                 kCopiedTo.layout, 1, &region);
    stage.used += (count * row_bytes + kLargestPixel - 1) / kLargestPixel * kLargestPixel;
    stage.last_batch = queue_.next_number();
    row += count;
  }
  transition(gpu_, queue_.commands(), *texture.image, kCopiedTo, kSampled, part);
}

Uploader::Stage& Uploader::stage_for(std::size_t bytes) {
  if (!stages_.empty()) {
    if (stages_.back().used + bytes <= kStageBytes) return stages_.back();
    queue_.flush();
    if (stages_.size() == kMostStages) queue_.wait(stages_.front().last_batch);
    if (stages_.front().last_batch <= queue_.poll()) {
      std::rotate(stages_.begin(), stages_.begin() + 1, stages_.end());
      stages_.back().used = 0;
      return stages_.back();
    }
  }
  return stages_.emplace_back(
      Stage{memory_.make_buffer(kStageBytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT)});
}

void Uploader::release() {
  if (!stages_.empty()) queue_.retire(std::exchange(stages_, {}));
}

}  // namespace reprise::rhi::vulkan
