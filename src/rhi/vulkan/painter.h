#pragma once

#include <vector>

#include "rhi/recipes.h"
#include "rhi/vulkan/memory.h"

namespace reprise::rhi::vulkan {

// What one frame's draws read, until the GPU is done with them. It grows, and is then reused.
struct FrameStorage {
  Buffer data;
  std::vector<Owned<VkDescriptorPool>> pools;
  std::size_t sets = 0;
};

// Turns draws into Vulkan commands, leaving out those that would change nothing.
class Painter {
 public:
  Painter(const Gpu& gpu, Memory& memory, Texture white);

  VkPipelineLayout layout() const { return *layout_; }
  // Inside the pass. The draws read the list's frame data, and need not be its own.
  void paint(const VulkanFrame& frame, FrameStorage& storage, std::span<const Draw> draws,
             const CommandList& list, const Recipes& recipes);

 private:
  VkDescriptorSet allocate_set(FrameStorage& storage, VkDescriptorSetLayout layout) const;
  VkDescriptorSet upload_frame_data(FrameStorage& storage, const CommandList& list) const;
  VkDescriptorSet describe_textures(FrameStorage& storage, const Draw& draw,
                                    const Recipes& recipes);
  VkSampler sampler(const Sampler& wanted);

  const Gpu& gpu_;
  Memory& memory_;
  Texture white_;
  Buffer spare_attribute_;
  Owned<VkDescriptorSetLayout> uniforms_layout_;
  Owned<VkDescriptorSetLayout> textures_layout_;
  Owned<VkPipelineLayout> layout_;
  std::array<Owned<VkSampler>, kSamplerCount> samplers_;
};

}  // namespace reprise::rhi::vulkan
