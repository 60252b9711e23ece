#pragma once

#include <array>
#include <span>
#include <vector>

#include "reprise/vulkan_renderer.h"
#include "rhi/game_call.h"
#include "rhi/vulkan/memory.h"
#include "rhi/work.h"

namespace reprise::rhi::vulkan {

// What one frame's draws read, until the GPU is done with them. It grows, and is then reused.
struct FrameStorage {
  Buffer data;
  std::vector<Owned<VkDescriptorPool>> pools;
  std::size_t sets = 0;
  VkDescriptorSet uniforms = VK_NULL_HANDLE;
};

// Turns draws into Vulkan commands, leaving out those that would change nothing.
class Painter {
 public:
  using StandIns = std::array<Texture, kStandIns.size()>;

  Painter(const Gpu& gpu, Memory& memory, StandIns stand_ins);

  VkPipelineLayout layout() const { return *layout_; }
  // Before the surface's pass: fills the storage, and records the passes to textures. `hooks` may
  // be null.
  void begin(const VulkanFrame& frame, FrameStorage& storage, const Work& work, VulkanHooks* hooks,
             GameCaller& call_game);
  // Inside the surface's pass.
  void paint(const VulkanFrame& frame, FrameStorage& storage, const Work& work);

 private:
  VkDescriptorSet allocate_set(FrameStorage& storage, VkDescriptorSetLayout layout) const;
  void draw_all(VkCommandBuffer commands, FrameStorage& storage, std::span<const Draw> draws,
                const Attachments& target, const Work& work);
  VkDescriptorSet describe_textures(FrameStorage& storage, const Draw& draw,
                                    const ShaderDesc& shader, const Recipes& recipes);
  VkSampler sampler(const Sampler& wanted, bool compares);

  const Gpu& gpu_;
  Memory& memory_;
  StandIns stand_ins_;
  Buffer spare_attribute_;
  Owned<VkDescriptorSetLayout> uniforms_layout_;
  Owned<VkDescriptorSetLayout> textures_layout_;
  Owned<VkPipelineLayout> layout_;
  std::array<Owned<VkSampler>, kSamplerCount> samplers_;
};

}  // namespace reprise::rhi::vulkan
