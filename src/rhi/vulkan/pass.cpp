#include "rhi/vulkan/pass.h"

namespace reprise::rhi::vulkan {
namespace {

struct DepthFormat {
  VkFormat format;
  int depth_bits;
  int stencil_bits;
};

DepthFormat choose_depth(const Gpu& gpu, const TargetOptions& options) {
  constexpr std::array<DepthFormat, 5> kFormats = {{{VK_FORMAT_D16_UNORM, 16, 0},
                                                    {VK_FORMAT_X8_D24_UNORM_PACK32, 24, 0},
                                                    {VK_FORMAT_D32_SFLOAT, 32, 0},
                                                    {VK_FORMAT_D24_UNORM_S8_UINT, 24, 8},
                                                    {VK_FORMAT_D32_SFLOAT_S8_UINT, 32, 8}}};
  for (const DepthFormat& candidate : kFormats) {
    VkFormatProperties properties{};
    gpu.vk.GetPhysicalDeviceFormatProperties(gpu.physical, candidate.format, &properties);
    if (candidate.depth_bits >= options.depth_bits &&
        candidate.stencil_bits >= options.stencil_bits &&
        (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT)) {
      return candidate;
    }
  }
  throw Failure{VK_ERROR_FORMAT_NOT_SUPPORTED, "give so many bits of depth and stencil"};
}

VkSampleCountFlagBits choose_samples(const VkPhysicalDeviceLimits& limits, int msaa) {
  const VkSampleCountFlags offered = limits.framebufferColorSampleCounts &
                                     limits.framebufferDepthSampleCounts &
                                     limits.framebufferStencilSampleCounts;
  int samples = VK_SAMPLE_COUNT_64_BIT;
  while (samples > 1 && (samples > msaa || (offered & samples) == 0)) samples /= 2;
  return static_cast<VkSampleCountFlagBits>(samples);
}

VkFormat choose_color(bool blue_first, bool srgb) {
  if (blue_first) return srgb ? VK_FORMAT_B8G8R8A8_SRGB : VK_FORMAT_B8G8R8A8_UNORM;
  return srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
}

}  // namespace

// The attachments are what is drawn to, then the depth if any, then the picture if it is resolved.
Pass::Pass(const Gpu& gpu, const TargetOptions& options, int msaa)
    : blue_first(gpu.connection->blue_first()),
      color_format(choose_color(blue_first, options.srgb)),
      samples(choose_samples(gpu.properties.limits, msaa)) {
  std::vector<VkAttachmentDescription> attachments;
  const auto add = [&](VkFormat format, VkSampleCountFlagBits count, bool cleared, bool kept,
                       VkImageLayout layout) {
    const auto load = cleared ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_DONT_CARE;
    const auto store = kept ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE;
    attachments.push_back(
        {0, format, count, load, store, load, store, VK_IMAGE_LAYOUT_UNDEFINED, layout});
    return VkAttachmentReference{static_cast<std::uint32_t>(attachments.size() - 1), layout};
  };
  const bool resolved = samples != VK_SAMPLE_COUNT_1_BIT;
  constexpr VkImageLayout kColorLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
  const VkAttachmentReference color = add(color_format, samples, true, !resolved, kColorLayout);
  VkAttachmentReference depth{.attachment = VK_ATTACHMENT_UNUSED};
  if (options.depth_bits > 0 || options.stencil_bits > 0) {
    const DepthFormat chosen = choose_depth(gpu, options);
    depth_format = chosen.format;
    depth_aspect = VK_IMAGE_ASPECT_DEPTH_BIT;
    if (chosen.stencil_bits > 0) depth_aspect |= VK_IMAGE_ASPECT_STENCIL_BIT;
    depth =
        add(depth_format, samples, true, false, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
  }
  VkAttachmentReference picture{};
  if (resolved) picture = add(color_format, VK_SAMPLE_COUNT_1_BIT, false, true, kColorLayout);

  const VkSubpassDescription subpass{.colorAttachmentCount = 1,
                                     .pColorAttachments = &color,
                                     .pResolveAttachments = resolved ? &picture : nullptr,
                                     .pDepthStencilAttachment = &depth};
  // Frames in flight share attachments, so each waits for the writes and the copy of the last.
  const VkSubpassDependency after_last_frame{
      .srcSubpass = VK_SUBPASS_EXTERNAL,
      .srcStageMask = kAttachmentStages | VK_PIPELINE_STAGE_TRANSFER_BIT,
      .dstStageMask = kAttachmentStages,
      .srcAccessMask = kAttachmentWrites,
      .dstAccessMask = kAttachmentWrites | kAttachmentReads};
  handle = gpu.make(gpu.vk.CreateRenderPass, gpu.vk.DestroyRenderPass,
                    {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                     .attachmentCount = static_cast<std::uint32_t>(attachments.size()),
                     .pAttachments = attachments.data(),
                     .subpassCount = 1,
                     .pSubpasses = &subpass,
                     .dependencyCount = 1,
                     .pDependencies = &after_last_frame});
}

Framebuffers::Framebuffers(const Gpu& gpu, Memory& memory, const Pass& pass, VkExtent2D extent,
                           std::span<const VkImage> pictures)
    : gpu_(gpu), pass_(pass), extent_(extent) {
  constexpr VkImageUsageFlags kTransient = VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
  if (pass.depth_format != VK_FORMAT_UNDEFINED) {
    depth_ = memory.make_texture({pass.depth_format, extent,
                                  kTransient | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                                  pass.depth_aspect, pass.samples});
  }
  const ImageShape color{pass.color_format, extent,
                         kTransient | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                         VK_IMAGE_ASPECT_COLOR_BIT, pass.samples};
  if (pass.samples != VK_SAMPLE_COUNT_1_BIT) samples_ = memory.make_texture(color);

  for (VkImage picture : pictures) {
    const VkImageView view = *views_.emplace_back(make_view(gpu, picture, color));
    std::vector<VkImageView> attachments = {samples_.view ? *samples_.view : view};
    if (depth_.view) attachments.push_back(*depth_.view);
    if (samples_.view) attachments.push_back(view);
    framebuffers_.push_back(
        gpu.make(gpu.vk.CreateFramebuffer, gpu.vk.DestroyFramebuffer,
                 {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                  .renderPass = *pass.handle,
                  .attachmentCount = static_cast<std::uint32_t>(attachments.size()),
                  .pAttachments = attachments.data(),
                  .width = extent.width,
                  .height = extent.height,
                  .layers = 1}));
  }
}

void Framebuffers::begin_pass(VkCommandBuffer commands, std::size_t picture,
                              const std::array<float, 4>& clear_color) const {
  const auto& [red, green, blue, alpha] = clear_color;
  const std::array clears = {VkClearValue{.color = {.float32 = {red, green, blue, alpha}}},
                             VkClearValue{.depthStencil = {1, 0}}};
  vulkan::begin_pass(gpu_, commands, *pass_.handle, *framebuffers_[picture], extent_,
                     std::span(clears).first(depth_.view ? 2 : 1));
}

}  // namespace reprise::rhi::vulkan
