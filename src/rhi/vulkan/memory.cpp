#include "rhi/vulkan/memory.h"

namespace reprise::rhi::vulkan {
namespace {

constexpr VkDeviceSize kSharedBlockBytes = 1U << 20U;
constexpr VkDeviceSize kLargestShared = kSharedBlockBytes / 4;

}  // namespace

Memory::Memory(const Gpu& gpu) : gpu_(gpu) {
  gpu.vk.GetPhysicalDeviceMemoryProperties(gpu.physical, &types_);
}

std::uint32_t Memory::choose_type(std::uint32_t allowed, VkMemoryPropertyFlags needed,
                                  VkMemoryPropertyFlags preferred) const {
  for (const VkMemoryPropertyFlags flags : {needed | preferred, needed}) {
    for (std::uint32_t type = 0; type < types_.memoryTypeCount; ++type) {
      if ((allowed >> type & 1U) && (types_.memoryTypes[type].propertyFlags & flags) == flags) {
        return type;
      }
    }
  }
  throw Failure{VK_ERROR_FEATURE_NOT_PRESENT, "find a kind of memory"};
}

Memory::Place Memory::allocate(OpenBlocks& open, const VkMemoryRequirements& needs,
                               std::uint32_t type) {
  const bool shared = needs.size <= kLargestShared;
  if (auto block = shared ? open[type].lock() : nullptr) {
    const VkDeviceSize offset =
        (block->used + needs.alignment - 1) / needs.alignment * needs.alignment;
    if (offset + needs.size <= kSharedBlockBytes) {
      block->used = offset + needs.size;
      return {std::move(block), offset};
    }
  }
  auto block = std::make_shared<Block>();
  block->memory = gpu_.make(gpu_.vk.AllocateMemory, gpu_.vk.FreeMemory,
                            {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                             .allocationSize = shared ? kSharedBlockBytes : needs.size,
                             .memoryTypeIndex = type});
  block->used = needs.size;
  if (shared) open[type] = block;
  return {std::move(block), 0};
}

Buffer Memory::make_buffer(std::size_t size, VkBufferUsageFlags usage) {
  const Functions& vk = gpu_.vk;
  Buffer buffer;
  buffer.size = size;
  buffer.handle =
      gpu_.make(vk.CreateBuffer, vk.DestroyBuffer,
                {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage});
  VkMemoryRequirements needs{};
  vk.GetBufferMemoryRequirements(gpu_.device, *buffer.handle, &needs);
  const bool read_back = usage == VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  const std::uint32_t type =
      choose_type(needs.memoryTypeBits,
                  VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                  read_back ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : VkMemoryPropertyFlagBits{});
  const Place place = allocate(buffer_blocks_, needs, type);
  buffer.block = place.block;
  Block& block = *place.block;
  check(vk.BindBufferMemory(gpu_.device, *buffer.handle, *block.memory, place.offset),
        "place a buffer");
  if (block.mapped == nullptr) {
    void* mapped = nullptr;
    check(vk.MapMemory(gpu_.device, *block.memory, 0, VK_WHOLE_SIZE, 0, &mapped), "map a buffer");
    block.mapped = static_cast<std::byte*>(mapped);
  }
  buffer.data = block.mapped + place.offset;
  return buffer;
}

Texture Memory::make_texture(const ImageShape& shape) {
  const Functions& vk = gpu_.vk;
  Texture texture{.shape = shape};
  texture.image =
      gpu_.make(vk.CreateImage, vk.DestroyImage,
                {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                 .flags = shape.cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
                 .imageType = VK_IMAGE_TYPE_2D,
                 .format = shape.format,
                 .extent = {shape.extent.width, shape.extent.height, 1},
                 .mipLevels = shape.levels,
                 .arrayLayers = shape.cube ? 6U : 1U,
                 .samples = shape.samples,
                 .usage = shape.usage});
  VkMemoryRequirements needs{};
  vk.GetImageMemoryRequirements(gpu_.device, *texture.image, &needs);
  // On a tiled GPU, a transient attachment then takes no memory at all.
  const bool transient = (shape.usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) != 0;
  const std::uint32_t type =
      choose_type(needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                  transient ? VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT : VkMemoryPropertyFlagBits{});
  const Place place = allocate(image_blocks_, needs, type);
  texture.block = place.block;
  check(vk.BindImageMemory(gpu_.device, *texture.image, *place.block->memory, place.offset),
        "place an image");
  texture.view = make_view(gpu_, *texture.image, shape);
  return texture;
}

VkFormat vk_format(const Gpu& gpu, PixelFormat format) {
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
    case PixelFormat::Depth16:
      return VK_FORMAT_D16_UNORM;
    case PixelFormat::Etc2Rgb:
      return VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK;
    case PixelFormat::Etc2Srgb:
      return VK_FORMAT_ETC2_R8G8B8_SRGB_BLOCK;
    case PixelFormat::Etc2Rgba:
      return VK_FORMAT_ETC2_R8G8B8A8_UNORM_BLOCK;
    case PixelFormat::Etc2SrgbAlpha:
      return VK_FORMAT_ETC2_R8G8B8A8_SRGB_BLOCK;
    case PixelFormat::Astc:
      return VK_FORMAT_ASTC_4x4_UNORM_BLOCK;
    case PixelFormat::AstcSrgb:
      return VK_FORMAT_ASTC_4x4_SRGB_BLOCK;
    case PixelFormat::Depth24:
      break;
  }
  // Every GPU can draw to one of the two.
  constexpr VkFormatFeatureFlags kNeeded =
      VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
  VkFormatProperties packed{};
  gpu.vk.GetPhysicalDeviceFormatProperties(gpu.physical, VK_FORMAT_X8_D24_UNORM_PACK32, &packed);
  return (packed.optimalTilingFeatures & kNeeded) == kNeeded ? VK_FORMAT_X8_D24_UNORM_PACK32
                                                             : VK_FORMAT_D32_SFLOAT;
}

Owned<VkImageView> make_view(const Gpu& gpu, VkImage image, const ImageShape& shape) {
  return gpu.make(gpu.vk.CreateImageView, gpu.vk.DestroyImageView,
                  {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                   .image = image,
                   .viewType = shape.cube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D,
                   .format = shape.format,
                   .subresourceRange = {shape.aspect, 0, shape.levels, 0, shape.cube ? 6U : 1U}});
}

}  // namespace reprise::rhi::vulkan
