#pragma once

#include "rhi/vulkan/pass.h"

namespace reprise::rhi::vulkan {

// The vertex binding that feeds a shader's inputs for which a pipeline has no attribute.
inline constexpr std::uint32_t kSpareStream = kMaxStreams;

struct Pipeline final : GpuObject {
  Owned<VkPipeline> handle;
  unsigned streams = 0;  // Bit n is set if it reads stream n.
};

std::unique_ptr<Pipeline> make_pipeline(const Gpu& gpu, const Pass& pass, VkPipelineLayout layout,
                                        VkPipelineCache cache, const PipelineDesc& desc);

}  // namespace reprise::rhi::vulkan
