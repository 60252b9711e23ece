#pragma once

#include <cstdint>
#include <memory>

#include "rhi/vulkan/memory.h"

namespace reprise::rhi::vulkan {

// The vertex binding that feeds a shader's inputs for which a pipeline has no attribute.
inline constexpr std::uint32_t kSpareStream = kMaxStreams;

struct Pipeline final : GpuObject {
  Owned<VkPipeline> handle;
  const ShaderDesc* shader = nullptr;
  unsigned streams = 0;  // Bit n is set if it reads stream n.
};

struct PipelinePass {
  VkRenderPass handle;
  VkSampleCountFlagBits samples;
  bool has_color = true;
  bool to_texture = false;  // It is drawn upside down, so that the first row is at the bottom.
};

std::unique_ptr<Pipeline> make_pipeline(const Gpu& gpu, const PipelinePass& pass,
                                        VkPipelineLayout layout, VkPipelineCache cache,
                                        const PipelineDesc& desc);

}  // namespace reprise::rhi::vulkan
