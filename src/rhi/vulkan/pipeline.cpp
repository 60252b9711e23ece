#include "rhi/vulkan/pipeline.h"

#include <algorithm>
#include <vector>

namespace reprise::rhi::vulkan {
namespace {

VkFormat vk_format(VertexFormat format) {
  switch (format) {
    case VertexFormat::Float1:
      return VK_FORMAT_R32_SFLOAT;
    case VertexFormat::Float2:
      return VK_FORMAT_R32G32_SFLOAT;
    case VertexFormat::Float3:
      return VK_FORMAT_R32G32B32_SFLOAT;
    case VertexFormat::None:
    case VertexFormat::Float4:
      return VK_FORMAT_R32G32B32A32_SFLOAT;
    case VertexFormat::Unorm8x4:
      return VK_FORMAT_R8G8B8A8_UNORM;
    case VertexFormat::Snorm8x4:
      return VK_FORMAT_R8G8B8A8_SNORM;
    case VertexFormat::Unorm16x2:
      return VK_FORMAT_R16G16_UNORM;
    case VertexFormat::Unorm16x4:
      return VK_FORMAT_R16G16B16A16_UNORM;
    case VertexFormat::Snorm16x4:
      return VK_FORMAT_R16G16B16A16_SNORM;
    case VertexFormat::Uint8x4:
      return VK_FORMAT_R8G8B8A8_UINT;
    case VertexFormat::Uint16x4:
      return VK_FORMAT_R16G16B16A16_UINT;
  }
  return VK_FORMAT_UNDEFINED;
}

VkPrimitiveTopology vk_topology(Topology topology) {
  switch (topology) {
    case Topology::Triangles:
      return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    case Topology::TriangleStrip:
      return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
    case Topology::Lines:
      return VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
    case Topology::LineStrip:
      return VK_PRIMITIVE_TOPOLOGY_LINE_STRIP;
    case Topology::Points:
      return VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
  }
  return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
}

// Bit n is set if the shader declares an input at location n. The code is our own build's.
unsigned input_locations(std::span<const std::uint32_t> spirv) {
  constexpr std::size_t kIdBoundWord = 3;
  constexpr std::size_t kHeaderWords = 5;
  constexpr std::uint32_t kOpTypeMatrix = 24;
  constexpr std::uint32_t kOpTypePointer = 32;
  constexpr std::uint32_t kOpVariable = 59;
  constexpr std::uint32_t kOpDecorate = 71;
  constexpr std::uint32_t kLocation = 30;
  constexpr std::uint32_t kInput = 1;
  struct Id {
    unsigned first_bit = 0;  // Of a variable with a location.
    unsigned columns = 1;    // Of a type.
  };
  std::vector<Id> ids(spirv[kIdBoundWord]);
  unsigned locations = 0;
  for (std::size_t at = kHeaderWords; at < spirv.size(); at += spirv[at] >> 16U) {
    const std::uint32_t* words = &spirv[at];
    const std::uint32_t op = words[0] & 0xffffU;
    if (op == kOpDecorate && words[2] == kLocation) ids[words[1]].first_bit = 1U << words[3];
    if (op == kOpTypeMatrix) ids[words[1]].columns = words[3];
    if (op == kOpTypePointer) ids[words[1]].columns = ids[words[3]].columns;
    if (op == kOpVariable && words[3] == kInput) {
      locations |= ids[words[2]].first_bit * ((1U << ids[words[1]].columns) - 1);
    }
  }
  return locations;
}

// Vulkan wants an attribute for each of the shader's inputs, and for nothing else.
struct VertexInput {
  explicit VertexInput(const PipelineDesc& desc) {
    const unsigned locations = input_locations(desc.shader->vertex_spirv);
    for (std::uint32_t location = 0; location < kMaxAttributes; ++location) {
      if ((locations >> location & 1U) == 0) continue;
      const VertexAttribute& attribute = desc.attributes[location];
      const bool spare = attribute.format == VertexFormat::None;
      const std::uint32_t stream = spare ? kSpareStream : attribute.stream;
      attributes.push_back(
          {location, stream, vk_format(attribute.format), spare ? 0U : attribute.offset});
      if (std::ranges::any_of(bindings, [&](auto& known) { return known.binding == stream; })) {
        continue;
      }
      const StreamLayout layout = spare ? StreamLayout{0, Step::Constant} : desc.streams[stream];
      bindings.push_back({stream, layout.step == Step::Constant ? 0U : layout.stride,
                          layout.step == Step::Instance ? VK_VERTEX_INPUT_RATE_INSTANCE
                                                        : VK_VERTEX_INPUT_RATE_VERTEX});
    }
  }

  std::vector<VkVertexInputBindingDescription> bindings;
  std::vector<VkVertexInputAttributeDescription> attributes;
};

Owned<VkShaderModule> make_module(const Gpu& gpu, std::span<const std::uint32_t> spirv) {
  return gpu.make(gpu.vk.CreateShaderModule, gpu.vk.DestroyShaderModule,
                  {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                   .codeSize = spirv.size_bytes(),
                   .pCode = spirv.data()});
}

}  // namespace

std::unique_ptr<Pipeline> make_pipeline(const Gpu& gpu, const PipelinePass& pass,
                                        VkPipelineLayout layout, VkPipelineCache cache,
                                        const PipelineDesc& desc) {
  const Owned<VkShaderModule> vertex = make_module(gpu, desc.shader->vertex_spirv);
  const Owned<VkShaderModule> fragment = make_module(gpu, desc.shader->fragment_spirv);
  const std::array words = {static_cast<std::uint32_t>(desc.variant),
                            static_cast<std::uint32_t>(desc.variant >> 32U)};
  constexpr std::array<VkSpecializationMapEntry, 2> kConstants = {{{0, 0, 4}, {1, 4, 4}}};
  const VkSpecializationInfo variant{kConstants.size(), kConstants.data(), sizeof words,
                                     words.data()};
  const auto stage = [&](VkShaderStageFlagBits kind, VkShaderModule code) {
    return VkPipelineShaderStageCreateInfo{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = kind,
        .module = code,
        .pName = "main",
        .pSpecializationInfo = &variant};
  };
  const std::array stages = {stage(VK_SHADER_STAGE_VERTEX_BIT, *vertex),
                             stage(VK_SHADER_STAGE_FRAGMENT_BIT, *fragment)};

  const VertexInput input(desc);
  const VkPipelineVertexInputStateCreateInfo vertices{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = static_cast<std::uint32_t>(input.bindings.size()),
      .pVertexBindingDescriptions = input.bindings.data(),
      .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(input.attributes.size()),
      .pVertexAttributeDescriptions = input.attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = vk_topology(desc.topology)};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .scissorCount = 1};
  // OpenGL ES draws these without multisampling. Vulkan's own lines are wider where they slant.
  const VkPipelineRasterizationLineStateCreateInfoEXT thin_lines{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_LINE_STATE_CREATE_INFO_EXT,
      .lineRasterizationMode = VK_LINE_RASTERIZATION_MODE_BRESENHAM_EXT};
  const bool lines = desc.topology == Topology::Lines || desc.topology == Topology::LineStrip;
  const bool thin = lines && gpu.bresenham_lines && pass.samples == VK_SAMPLE_COUNT_1_BIT;
  VkCullModeFlags culled = desc.cull_back ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE;
  if (desc.cull_front) culled |= VK_CULL_MODE_FRONT_BIT;
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .pNext = thin ? &thin_lines : nullptr,
      .cullMode = culled,
      .frontFace = (desc.front == Winding::Clockwise) != pass.to_texture
                       ? VK_FRONT_FACE_CLOCKWISE
                       : VK_FRONT_FACE_COUNTER_CLOCKWISE,
      .depthBiasEnable = desc.depth_bias != 0 || desc.slope_bias != 0,
      .depthBiasConstantFactor = desc.depth_bias,
      .depthBiasSlopeFactor = desc.slope_bias,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = pass.samples};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = desc.depth != Depth::Off,
      .depthWriteEnable = desc.depth == Depth::TestAndWrite,
      .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL};
  const VkPipelineColorBlendAttachmentState color{
      .blendEnable = desc.blend == Blend::Premultiplied,
      .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
      .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
      .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                        VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = pass.has_color ? 1U : 0U,
      .pAttachments = &color};
  constexpr std::array kDynamic = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = kDynamic.size(),
      .pDynamicStates = kDynamic.data()};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .stageCount = stages.size(),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &vertices,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &samples,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = layout,
                                          .renderPass = pass.handle};
  auto pipeline = std::make_unique<Pipeline>();
  VkPipeline handle = VK_NULL_HANDLE;
  const VkResult made =
      gpu.vk.CreateGraphicsPipelines(gpu.device, cache, 1, &info, nullptr, &handle);
  const bool passing = made == VK_ERROR_OUT_OF_HOST_MEMORY || made == VK_ERROR_OUT_OF_DEVICE_MEMORY;
  if (made < 0) {
    throw Failure{made, "make a pipeline", passing ? ErrorCode::Device : ErrorCode::Unsupported};
  }
  pipeline->handle = {gpu.device, handle, gpu.vk.DestroyPipeline};
  pipeline->shader = desc.shader;
  pipeline->streams = used_streams(desc);
  return pipeline;
}

}  // namespace reprise::rhi::vulkan
