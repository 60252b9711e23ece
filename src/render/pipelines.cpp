#include "render/pipelines.h"

#include <cstddef>

#include "mesh.frag.h"
#include "mesh.vert.h"
#include "overlay.frag.h"
#include "overlay.vert.h"
#include "render/shader_interface.h"
#include "scene/overlay/overlay_data.h"

namespace reprise::render {
namespace {

using enum rhi::VertexFormat;

constexpr rhi::ShaderDesc kMeshShader = {
    .vertex_glsl = mesh_vert::kGlsl,
    .fragment_glsl = mesh_frag::kGlsl,
    .vertex_spirv = mesh_vert::kSpirv,
    .fragment_spirv = mesh_frag::kSpirv,
    .uniform_blocks = {"Frame", "Material", "Joints", "Morphs"},
    .textures = {"base_color_map", "metallic_roughness_map", "normal_map", "occlusion_map",
                 "emissive_map", "morph_deltas"},
};

constexpr rhi::ShaderDesc kOverlayShader = {
    .vertex_glsl = overlay_vert::kGlsl,
    .fragment_glsl = overlay_frag::kGlsl,
    .vertex_spirv = overlay_vert::kSpirv,
    .fragment_spirv = overlay_frag::kSpirv,
    .textures = {"image"},
};

rhi::Topology to_rhi(Topology topology) {
  if (topology == Topology::Triangles) return rhi::Topology::Triangles;
  return topology == Topology::Lines ? rhi::Topology::Lines : rhi::Topology::Points;
}

rhi::PipelineDesc describe_mesh(const MeshPipelineKey& key) {
  const bool blended = (key.variant & kAlphaBlend) != 0;
  rhi::PipelineDesc desc{
      .shader = &kMeshShader,
      .variant = key.variant,
      .topology = to_rhi(key.topology),
      .front = key.mirrored ? rhi::Winding::Clockwise : rhi::Winding::CounterClockwise,
      .cull_back = !key.double_sided,
      .blend = blended ? rhi::Blend::Premultiplied : rhi::Blend::Opaque,
      .depth = blended ? rhi::Depth::Test : rhi::Depth::TestAndWrite,
  };
  desc.streams[kVertexStream] = {sizeof(Vertex)};
  desc.attributes[0] = {Float3, kVertexStream, offsetof(Vertex, position)};
  desc.attributes[1] = {Snorm16x4, kVertexStream, offsetof(Vertex, normal)};
  desc.attributes[2] = {Snorm16x4, kVertexStream, offsetof(Vertex, tangent)};
  desc.attributes[3] = {Float4, kVertexStream, offsetof(Vertex, uv)};
  desc.attributes[4] = {Unorm16x4, kVertexStream, offsetof(Vertex, color)};
  if ((key.variant & kSkin) != 0) {
    desc.streams[kSkinStream] = {sizeof(SkinVertex)};
    desc.attributes[5] = {Unorm16x4, kSkinStream, offsetof(SkinVertex, joints)};
    desc.attributes[6] = {Unorm16x4, kSkinStream, offsetof(SkinVertex, weights)};
  }
  desc.streams[kInstanceStream] = {sizeof(Instance), rhi::Step::Instance};
  for (int i = 0; i < 4; ++i) {
    desc.attributes[7 + i] = {Float4, kInstanceStream,
                              static_cast<std::uint16_t>(i * sizeof(glm::vec4))};
  }
  return desc;
}

rhi::PipelineDesc describe_overlay(std::uint32_t variant) {
  rhi::PipelineDesc desc{.shader = &kOverlayShader,
                         .variant = variant,
                         .cull_back = false,
                         .blend = rhi::Blend::Premultiplied,
                         .depth = rhi::Depth::Off};
  desc.streams[0] = {sizeof(OverlayVertex)};
  desc.attributes[0] = {Float4, 0, offsetof(OverlayVertex, x)};
  desc.attributes[1] = {Unorm8x4, 0, offsetof(OverlayVertex, color)};
  return desc;
}

}  // namespace

rhi::PipelineHandle Pipelines::mesh(const MeshPipelineKey& key, rhi::CommandList& list) {
  rhi::PipelineHandle& handle = mesh_[key];
  if (!handle) {
    handle = handles_.take();
    list.create(handle, describe_mesh(key));
  }
  return handle;
}

rhi::PipelineHandle Pipelines::overlay(std::uint32_t variant, rhi::CommandList& list) {
  rhi::PipelineHandle& handle = overlay_[variant];
  if (!handle) {
    handle = handles_.take();
    list.create(handle, describe_overlay(variant));
  }
  return handle;
}

}  // namespace reprise::render
