#include "rhi/vulkan/texture_pass.h"

#include <algorithm>
#include <array>

namespace reprise::rhi::vulkan {
namespace {

// Only fragment shaders read a target, so that a tiler may run the next pass's vertices meanwhile.
constexpr Use kSampled{VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                       VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT};

const Texture& texture_of(const GpuObject* object) {
  return *static_cast<const Resource<Texture>*>(object);
}

// The attachments are what is drawn to, then the depth, then what the samples are resolved into.
Owned<VkRenderPass> make_pass(const Gpu& gpu, const PassLayout& layout, Load load,
                              bool scratch_depth) {
  std::vector<VkAttachmentDescription> attachments;
  const auto add = [&](PixelFormat format, int samples, Load loaded, bool stored) {
    const VkImageLayout drawn = is_depth(format) ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                                 : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const bool kept = stored && loaded == Load::Keep;
    VkAttachmentLoadOp load_op = kept ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR;
    if (loaded == Load::Discard && !is_depth(format)) load_op = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
    attachments.push_back(
        {.format = vk_format(gpu, format),
         .samples = static_cast<VkSampleCountFlagBits>(samples),
         .loadOp = load_op,
         .storeOp = stored ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
         .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
         .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
         .initialLayout = kept ? kSampled.layout : VK_IMAGE_LAYOUT_UNDEFINED,
         .finalLayout = stored ? kSampled.layout : drawn});
    return VkAttachmentReference{static_cast<std::uint32_t>(attachments.size() - 1), drawn};
  };
  const bool resolved = layout.color && layout.samples > 1;
  VkAttachmentReference color{};
  VkAttachmentReference depth{.attachment = VK_ATTACHMENT_UNUSED};
  VkAttachmentReference picture{};
  if (layout.color) color = add(*layout.color, layout.samples, load, !resolved);
  if (layout.depth) depth = add(*layout.depth, layout.samples, load, !scratch_depth);
  if (layout.color && resolved) picture = add(*layout.color, 1, Load::Discard, true);
  const VkSubpassDescription subpass{.colorAttachmentCount = layout.color ? 1U : 0U,
                                     .pColorAttachments = &color,
                                     .pResolveAttachments = resolved ? &picture : nullptr,
                                     .pDepthStencilAttachment = &depth};

  constexpr VkPipelineStageFlags kStages = kAttachmentStages | kSampled.stages;
  const std::array<VkSubpassDependency, 2> dependencies = {
      {{VK_SUBPASS_EXTERNAL, 0, kStages, kAttachmentStages, kAttachmentWrites,
        kAttachmentWrites | kAttachmentReads},
       {0, VK_SUBPASS_EXTERNAL, kAttachmentStages, kStages, kAttachmentWrites,
        kSampled.access | kAttachmentWrites | kAttachmentReads}}};
  return gpu.make(gpu.vk.CreateRenderPass, gpu.vk.DestroyRenderPass,
                  {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                   .attachmentCount = static_cast<std::uint32_t>(attachments.size()),
                   .pAttachments = attachments.data(),
                   .subpassCount = 1,
                   .pSubpasses = &subpass,
                   .dependencyCount = dependencies.size(),
                   .pDependencies = dependencies.data()});
}

}  // namespace

VkRenderPass RenderPasses::get(const PassLayout& layout, Load load, bool scratch_depth) {
  for (const Known& it : known_) {
    if (it.layout == layout && it.load == load && it.scratch_depth == scratch_depth) {
      return *it.handle;
    }
  }
  known_.push_back({layout, load, scratch_depth, make_pass(gpu_, layout, load, scratch_depth)});
  return *known_.back().handle;
}

TextureFramebuffer::TextureFramebuffer(const Gpu& gpu, Memory& memory, RenderPasses& passes,
                                       const Attachments& attachments)
    : gpu_(gpu), passes_(passes), attachments_(attachments) {
  const PassLayout& layout = attachments.layout;
  const VkExtent2D extent = to_extent(attachments.size);
  std::vector<VkImageView> views;
  const auto add_texture = [&](const GpuObject* object) {
    ImageShape first_level = texture_of(object).shape;
    first_level.levels = 1;
    views.push_back(
        *first_levels_.emplace_back(make_view(gpu, *texture_of(object).image, first_level)));
  };
  const auto add_scratch = [&](Texture& scratch, PixelFormat format, VkImageUsageFlags usage,
                               VkImageAspectFlags aspect) {
    scratch = memory.make_texture({vk_format(gpu, format), extent,
                                   usage | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT, aspect,
                                   static_cast<VkSampleCountFlagBits>(layout.samples)});
    views.push_back(*scratch.view);
  };
  if (layout.color && layout.samples > 1) {
    add_scratch(color_samples_, *layout.color, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                VK_IMAGE_ASPECT_COLOR_BIT);
  } else if (layout.color) {
    add_texture(attachments.color);
  }
  if (attachments.depth != nullptr) {
    add_texture(attachments.depth);
  } else if (layout.depth) {
    add_scratch(scratch_depth_, *layout.depth, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                VK_IMAGE_ASPECT_DEPTH_BIT);
  }
  if (color_samples_.view) add_texture(attachments.color);
  handle_ = gpu.make(gpu.vk.CreateFramebuffer, gpu.vk.DestroyFramebuffer,
                     {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                      .renderPass = passes.get(layout, Load::Clear, attachments.depth == nullptr),
                      .attachmentCount = static_cast<std::uint32_t>(views.size()),
                      .pAttachments = views.data(),
                      .width = extent.width,
                      .height = extent.height,
                      .layers = 1});
}

void TextureFramebuffer::begin(VkCommandBuffer commands, const PassDesc& pass) const {
  const PassLayout& layout = attachments_.layout;
  const auto& [red, green, blue, alpha] = pass.clear_color;
  const std::array clears = {VkClearValue{.color = {.float32 = {red, green, blue, alpha}}},
                             VkClearValue{.depthStencil = {1, 0}}};
  const std::span used(clears.begin() + (layout.color ? 0 : 1),
                       clears.end() - (layout.depth ? 0 : 1));
  begin_pass(gpu_, commands, passes_.get(layout, pass.load, attachments_.depth == nullptr),
             *handle_, to_extent(attachments_.size), used);
}

void TextureFramebuffer::end(VkCommandBuffer commands, const PassDesc& pass) const {
  gpu_.vk.CmdEndRenderPass(commands);
  if (pass.make_mips && attachments_.color != nullptr) {
    make_mips(commands, texture_of(attachments_.color));
  }
}

void TextureFramebuffer::make_mips(VkCommandBuffer commands, const Texture& texture) const {
  const std::uint32_t levels = texture.shape.levels;
  if (levels == 1) return;
  const auto change = [&](std::uint32_t first, std::uint32_t count, Use before, Use after) {
    transition(gpu_, commands, *texture.image, before, after,
               {VK_IMAGE_ASPECT_COLOR_BIT, first, count, 0, 1});
  };
  const auto corner = [&](std::uint32_t level) {
    const Size size = level_size(attachments_.size, level);
    return VkOffset3D{size.width, size.height, 1};
  };
  change(0, 1, kSampled, kCopiedFrom);
  change(1, levels - 1, kSampled, kCopiedTo);
  for (std::uint32_t level = 1; level < levels; ++level) {
    const VkImageBlit blit{{VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 0, 1},
                           {{}, corner(level - 1)},
                           {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                           {{}, corner(level)}};
    gpu_.vk.CmdBlitImage(commands, *texture.image, kCopiedFrom.layout, *texture.image,
                         kCopiedTo.layout, 1, &blit, VK_FILTER_LINEAR);
    change(level, 1, kCopiedTo, kCopiedFrom);
  }
  change(0, levels, kCopiedFrom, kSampled);
}

}  // namespace reprise::rhi::vulkan
