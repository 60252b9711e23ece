#include "rhi/vulkan/painter.h"

#include <cstring>
#include <optional>
#include <utility>

#include "rhi/vulkan/pipeline.h"
#include "rhi/vulkan/texture_pass.h"

namespace reprise::rhi::vulkan {
namespace {

constexpr std::uint32_t kSetsPerPool = 64;
constexpr VkDescriptorType kUniformType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
constexpr VkDescriptorType kTextureType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;

using TargetConstants = std::array<float, 6>;  // RhiTarget of shaders/target.glsl.

Owned<VkDescriptorSetLayout> make_set_layout(const Gpu& gpu, VkDescriptorType type,
                                             std::uint32_t count) {
  std::vector<VkDescriptorSetLayoutBinding> bindings(count);
  for (std::uint32_t binding = 0; binding < count; ++binding) {
    bindings[binding] = {binding, type, 1,
                         VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT};
  }
  return gpu.make(gpu.vk.CreateDescriptorSetLayout, gpu.vk.DestroyDescriptorSetLayout,
                  {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                   .bindingCount = count,
                   .pBindings = bindings.data()});
}

template <std::size_t Count>
void write_set(const Gpu& gpu, VkDescriptorSet set, const VkDescriptorImageInfo* images,
               const VkDescriptorBufferInfo* buffer) {
  std::array<VkWriteDescriptorSet, Count> writes{};
  for (std::uint32_t binding = 0; binding < Count; ++binding) {
    writes[binding] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                       .dstSet = set,
                       .dstBinding = binding,
                       .descriptorCount = 1,
                       .descriptorType = images != nullptr ? kTextureType : kUniformType,
                       .pImageInfo = images != nullptr ? images + binding : nullptr,
                       .pBufferInfo = buffer};
  }
  gpu.vk.UpdateDescriptorSets(gpu.device, Count, writes.data(), 0, nullptr);
}

VkFilter vk_filter(Filter filter) {
  return filter == Filter::Linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

VkSamplerAddressMode vk_wrap(Wrap wrap) {
  if (wrap == Wrap::Repeat) return VK_SAMPLER_ADDRESS_MODE_REPEAT;
  return wrap == Wrap::Clamp ? VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE
                             : VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
}

// Its z goes from 0 to w, where OpenGL's goes from -w.
SceneCamera with_vulkan_depth(SceneCamera camera) {
  auto& values = camera.projection.values;
  for (std::size_t z = 2; z < values.size(); z += 4) values[z] = (values[z] + values[z + 1]) / 2;
  return camera;
}

// True if it had another value.
template <class T>
bool update(std::optional<T>& bound, const T& wanted) {
  if (bound == wanted) return false;
  bound = wanted;
  return true;
}

}  // namespace

Painter::Painter(const Gpu& gpu, Memory& memory, StandIns stand_ins)
    : gpu_(gpu),
      memory_(memory),
      stand_ins_(std::move(stand_ins)),
      spare_attribute_(memory.make_buffer(4 * sizeof(float), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT)),
      uniforms_layout_(make_set_layout(gpu, kUniformType, kMaxUniformBlocks)),
      textures_layout_(make_set_layout(gpu, kTextureType, kMaxTextures)) {
  constexpr std::array<float, 4> kAsInGl = {0, 0, 0, 1};
  std::memcpy(spare_attribute_.data, kAsInGl.data(), sizeof kAsInGl);
  const std::array sets = {*uniforms_layout_, *textures_layout_};
  const VkPushConstantRange constants{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(TargetConstants)};
  layout_ = gpu.make(gpu.vk.CreatePipelineLayout, gpu.vk.DestroyPipelineLayout,
                     {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                      .setLayoutCount = sets.size(),
                      .pSetLayouts = sets.data(),
                      .pushConstantRangeCount = 1,
                      .pPushConstantRanges = &constants});
}

void Painter::begin(const VulkanFrame& frame, FrameStorage& storage, const Work& work,
                    VulkanHooks* hooks, GameCaller& call_game) {
  const VkCommandBuffer commands = frame.commands;
  for (const auto& pool : storage.pools) gpu_.vk.ResetDescriptorPool(gpu_.device, *pool, 0);
  storage.sets = 0;
  const std::span<const std::byte> data = work.list.frame_data();
  const std::size_t needed = data.size() + kMaxUniformBlockBytes;  // The last block's reach.
  if (storage.data.size < needed) {
    storage.data = memory_.make_buffer(needed + needed / 2, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                                                VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  }
  if (!data.empty()) std::memcpy(storage.data.data, data.data(), data.size());
  storage.uniforms = allocate_set(storage, *uniforms_layout_);
  const VkDescriptorBufferInfo range{*storage.data.handle, 0, kMaxUniformBlockBytes};
  write_set<kMaxUniformBlocks>(gpu_, storage.uniforms, nullptr, &range);

  for (const TexturePass& pass : work.passes) {
    const FramebufferEntry* entry = work.recipes.built(pass.desc);
    if (entry == nullptr) continue;
    const auto& framebuffer = static_cast<const TextureFramebuffer&>(*entry->build.object);
    const Size size = entry->attachments.size;
    const VulkanFrame in_pass{.view = frame.view,
                              .size = size,
                              .extent = to_extent(size),
                              .commands = commands,
                              .number = frame.number,
                              .finished = frame.finished};
    const auto call_hook = [&](decltype(&VulkanHooks::before_scene) hook) {
      if (hooks == nullptr || !pass.hooks) return;
      call_game([&] { (hooks->*hook)(in_pass, with_vulkan_depth(*pass.hooks)); });
      set_viewport(gpu_, commands, {{}, in_pass.extent});
    };
    if (hooks != nullptr && pass.hooks) call_game([&] { hooks->before_pass(in_pass); });
    framebuffer.begin(commands, pass.desc);
    call_hook(&VulkanHooks::before_scene);
    constexpr TargetConstants kAsInGl = {1, 0, 0, 1, 0.5F, 0.5F};
    gpu_.vk.CmdPushConstants(commands, *layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof kAsInGl,
                             kAsInGl.data());
    draw_all(commands, storage, pass.draws, entry->attachments, work);
    call_hook(&VulkanHooks::after_scene);
    framebuffer.end(commands, pass.desc);
  }
}

void Painter::paint(const VulkanFrame& frame, FrameStorage& storage, const Work& work) {
  // From OpenGL's clip space: y turns over, and z goes from -w..w to 0..w.
  const auto& turn = frame.rotation;
  const TargetConstants constants = {turn[0], turn[1], -turn[2], -turn[3], 0.5F, 0.5F};
  gpu_.vk.CmdPushConstants(frame.commands, *layout_, VK_SHADER_STAGE_VERTEX_BIT, 0,
                           sizeof constants, constants.data());
  draw_all(frame.commands, storage, work.draws, {}, work);
}

void Painter::draw_all(VkCommandBuffer commands, FrameStorage& storage, std::span<const Draw> draws,
                       const Attachments& target, const Work& work) {
  const Functions& vk = gpu_.vk;
  const Recipes& recipes = work.recipes;
  constexpr VkPipelineBindPoint kGraphics = VK_PIPELINE_BIND_POINT_GRAPHICS;
  const auto bind_stream = [&](std::uint32_t stream, const Buffer& buffer, VkDeviceSize offset) {
    vk.CmdBindVertexBuffers(commands, stream, 1, &*buffer.handle, &offset);
  };
  bind_stream(kSpareStream, spare_attribute_, 0);
  const auto buffer_of = [&](const BufferSlice& slice) -> const Buffer& {
    if (!slice.buffer) return storage.data;
    return *recipes.built<Resource<Buffer>>(slice.buffer);
  };

  Viewport viewport;
  std::optional<PipelineHandle> pipeline;
  std::optional<const ShaderDesc*> shader;
  std::optional<decltype(Draw::uniforms)> uniforms;
  std::optional<decltype(Draw::textures)> textures;
  std::array<std::optional<BufferSlice>, kMaxStreams> streams;
  for (const Draw& draw : draws) {
    const GpuObject* object = recipes.pipeline_for(draw, target.layout, work.list);
    if (object == nullptr) continue;
    if (std::exchange(viewport, draw.viewport) != draw.viewport) {
      const Size part = viewport.width > 0 ? Size{viewport.width, viewport.height} : target.size;
      set_viewport(gpu_, commands, {{viewport.x, viewport.y}, to_extent(part)});
    }
    const auto& built = static_cast<const Pipeline&>(*object);
    if (update(shader, built.shader)) textures.reset();
    if (update(pipeline, draw.pipeline)) vk.CmdBindPipeline(commands, kGraphics, *built.handle);
    if (update(uniforms, draw.uniforms)) {
      vk.CmdBindDescriptorSets(commands, kGraphics, *layout_, 0, 1, &storage.uniforms,
                               kMaxUniformBlocks, draw.uniforms.data());
    }
    if (update(textures, draw.textures)) {
      const VkDescriptorSet set = describe_textures(storage, draw, *built.shader, recipes);
      vk.CmdBindDescriptorSets(commands, kGraphics, *layout_, 1, 1, &set, 0, nullptr);
    }
    for (std::uint32_t stream = 0; stream < kMaxStreams; ++stream) {
      const BufferSlice& slice = draw.streams[stream];
      if ((built.streams >> stream & 1U) && update(streams[stream], slice)) {
        bind_stream(stream, buffer_of(slice), slice.offset);
      }
    }
    if (draw.index_type == IndexType::None) {
      vk.CmdDraw(commands, draw.count, draw.instances, 0, 0);
      continue;
    }
    vk.CmdBindIndexBuffer(
        commands, *buffer_of(draw.indices).handle, draw.indices.offset,
        draw.index_type == IndexType::Uint16 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
    vk.CmdDrawIndexed(commands, draw.count, draw.instances, 0, 0, 0);
  }
}

VkDescriptorSet Painter::allocate_set(FrameStorage& storage, VkDescriptorSetLayout layout) const {
  const std::size_t pool = storage.sets++ / kSetsPerPool;
  if (pool == storage.pools.size()) {
    constexpr std::array<VkDescriptorPoolSize, 2> kSizes = {
        {{kUniformType, kMaxUniformBlocks}, {kTextureType, kSetsPerPool * kMaxTextures}}};
    storage.pools.push_back(gpu_.make(gpu_.vk.CreateDescriptorPool, gpu_.vk.DestroyDescriptorPool,
                                      {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = kSetsPerPool,
                                       .poolSizeCount = kSizes.size(),
                                       .pPoolSizes = kSizes.data()}));
  }
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = *storage.pools[pool],
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &layout};
  VkDescriptorSet set = VK_NULL_HANDLE;
  check(gpu_.vk.AllocateDescriptorSets(gpu_.device, &info, &set), "make a descriptor set");
  return set;
}

VkDescriptorSet Painter::describe_textures(FrameStorage& storage, const Draw& draw,
                                           const ShaderDesc& shader, const Recipes& recipes) {
  std::array<VkDescriptorImageInfo, kMaxTextures> images{};
  for (std::size_t binding = 0; binding < kMaxTextures; ++binding) {
    const TextureKind kind = shader.texture_kinds[binding];
    const Texture* texture = recipes.built<Resource<Texture>>(draw.textures[binding].texture);
    if (texture == nullptr) texture = &stand_ins_[static_cast<std::size_t>(kind)];
    images[binding] = {sampler(draw.textures[binding].sampler, kind == TextureKind::Shadow),
                       *texture->view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
  }
  const VkDescriptorSet set = allocate_set(storage, *textures_layout_);
  write_set<kMaxTextures>(gpu_, set, images.data(), nullptr);
  return set;
}

VkSampler Painter::sampler(const Sampler& wanted, bool compares) {
  Owned<VkSampler>& made = samplers_[sampler_index(wanted, compares)];
  if (made) return *made;
  // A little above zero keeps to the top level, and still tells minifying from magnifying.
  constexpr float kTopLevelOnly = 0.25F;
  made = gpu_.make(gpu_.vk.CreateSampler, gpu_.vk.DestroySampler,
                   {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                    .magFilter = vk_filter(wanted.magnify),
                    .minFilter = vk_filter(wanted.minify),
                    .mipmapMode = wanted.mip == MipFilter::Linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                  : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                    .addressModeU = vk_wrap(wanted.wrap_u),
                    .addressModeV = vk_wrap(wanted.wrap_v),
                    .compareEnable = compares,
                    .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
                    .maxLod = wanted.mip == MipFilter::None ? kTopLevelOnly : VK_LOD_CLAMP_NONE});
  return *made;
}

}  // namespace reprise::rhi::vulkan
