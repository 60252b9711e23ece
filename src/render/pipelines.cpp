#include "render/pipelines.h"

#include <cstddef>

#include "depth.frag.h"
#include "layered.frag.h"
#include "mesh.frag.h"
#include "mesh.vert.h"
#include "overlay.frag.h"
#include "overlay.vert.h"
#include "particle.frag.h"
#include "particle.vert.h"
#include "render/shader_interface.h"
#include "scene/overlay/overlay_data.h"
#include "screen.frag.h"
#include "screen.vert.h"
#include "shadow.frag.h"

namespace reprise::render {
namespace {

using enum rhi::VertexFormat;

// All but the overlay's shaders agree on their bindings, though none has all of them.
constexpr rhi::ShaderDesc scene_shader(std::string_view vertex_glsl,
                                       std::span<const std::uint32_t> vertex_spirv,
                                       std::string_view fragment_glsl,
                                       std::span<const std::uint32_t> fragment_spirv,
                                       const char* first_texture = "base_color_map") {
  rhi::ShaderDesc desc{
      .vertex_glsl = vertex_glsl,
      .fragment_glsl = fragment_glsl,
      .vertex_spirv = vertex_spirv,
      .fragment_spirv = fragment_spirv,
      .uniform_blocks = {"Frame", "Material", "Joints", "Morphs"},
      .textures = {first_texture, "metallic_roughness_map", "normal_map", "occlusion_map",
                   "emissive_map", "layer_map_0", "layer_map_1", "layer_map_2", "layer_map_3",
                   "layer_map_4", "layer_map_5", "layer_map_6", "morph_deltas", "environment_map",
                   "shadow_map", "backdrop"},
  };
  desc.texture_kinds[kEnvironmentUnit] = rhi::TextureKind::Cube;
  desc.texture_kinds[kShadowUnit] = rhi::TextureKind::Shadow;
  return desc;
}

constexpr rhi::ShaderDesc kPlainShader =
    scene_shader(mesh_vert::kGlsl, mesh_vert::kSpirv, mesh_frag::kGlsl, mesh_frag::kSpirv);
constexpr rhi::ShaderDesc kLayeredShader =
    scene_shader(mesh_vert::kGlsl, mesh_vert::kSpirv, layered_frag::kGlsl, layered_frag::kSpirv);
constexpr rhi::ShaderDesc kDepthShader =
    scene_shader(mesh_vert::kGlsl, mesh_vert::kSpirv, depth_frag::kGlsl, depth_frag::kSpirv);
constexpr rhi::ShaderDesc kShadowShader =
    scene_shader(mesh_vert::kGlsl, mesh_vert::kSpirv, shadow_frag::kGlsl, shadow_frag::kSpirv);
constexpr rhi::ShaderDesc kScreenShader = scene_shader(
    screen_vert::kGlsl, screen_vert::kSpirv, screen_frag::kGlsl, screen_frag::kSpirv, "image");

constexpr rhi::ShaderDesc kOverlayShader = {
    .vertex_glsl = overlay_vert::kGlsl,
    .fragment_glsl = overlay_frag::kGlsl,
    .vertex_spirv = overlay_vert::kSpirv,
    .fragment_spirv = overlay_frag::kSpirv,
    .textures = {"image"},
};

constexpr rhi::ShaderDesc kParticleShader = {
    .vertex_glsl = particle_vert::kGlsl,
    .fragment_glsl = particle_frag::kGlsl,
    .vertex_spirv = particle_vert::kSpirv,
    .fragment_spirv = particle_frag::kSpirv,
    .uniform_blocks = {"Frame", "Particles"},
    .textures = {"image"},
};

rhi::Topology to_rhi(Topology topology) {
  if (topology == Topology::Triangles) return rhi::Topology::Triangles;
  return topology == Topology::Lines ? rhi::Topology::Lines : rhi::Topology::Points;
}

rhi::PipelineDesc describe_mesh(const MeshPipelineKey& key) {
  const bool blended = (key.variant & kAlphaBlend) != 0;
  rhi::PipelineDesc desc{
      .shader = &kDepthShader,
      .variant = key.variant,
      .topology = to_rhi(key.topology),
      .front = key.mirrored ? rhi::Winding::Clockwise : rhi::Winding::CounterClockwise,
      .cull_back = key.faces == Faces::Front,
      .cull_front = key.faces == Faces::Back,
      .blend = blended ? rhi::Blend::Premultiplied : rhi::Blend::Opaque,
      .depth = blended && key.shader != MeshShader::SolidParts ? rhi::Depth::Test
                                                               : rhi::Depth::TestAndWrite,
  };
  if (key.shader == MeshShader::Plain) desc.shader = &kPlainShader;
  if (key.shader == MeshShader::Layered) desc.shader = &kLayeredShader;
  if (key.shader == MeshShader::Shadow) desc.shader = &kShadowShader;
  if (key.shader == MeshShader::Shadow || key.shader == MeshShader::SolidParts) {
    // So that a surface passes the test against its own depth.
    desc.depth_bias = 8;
    desc.slope_bias = key.shader == MeshShader::Shadow ? 1.5F : 0.25F;
  }
  desc.streams[kPositionStream] = {sizeof(Vec3)};
  desc.attributes[0] = {Float3, kPositionStream, 0};
  const AttributeLayout& at = key.attributes;
  desc.streams[kAttributeStream] = {at.stride};
  if ((key.variant & kNormals) != 0)
    desc.attributes[1] = {Snorm16x4, kAttributeStream, AttributeLayout::normal};
  if ((key.variant & kTangents) != 0)
    desc.attributes[2] = {Snorm16x4, kAttributeStream, at.tangent};
  if (const std::size_t uv_bytes = at.color - at.uv; uv_bytes > 0) {
    desc.attributes[3] = {uv_bytes == sizeof(Vec2) ? Float2 : Float4, kAttributeStream, at.uv};
  }
  if ((key.variant & kColors) != 0) desc.attributes[4] = {Unorm16x4, kAttributeStream, at.color};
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

rhi::PipelineDesc describe_screen(std::uint32_t variant) {
  const bool ground = variant == kGround;
  rhi::PipelineDesc desc{
      .shader = &kScreenShader,
      .variant = variant,
      .topology = rhi::Topology::TriangleStrip,
      .cull_back = ground,
      .blend = ground ? rhi::Blend::Premultiplied : rhi::Blend::Opaque,
      .depth = (variant & (kSky | kGround)) != 0 ? rhi::Depth::Test : rhi::Depth::Off};
  desc.streams[0] = {sizeof(ScreenVertex)};
  desc.attributes[0] = {Float4, 0, offsetof(ScreenVertex, clip)};
  desc.attributes[1] = {Float4, 0, offsetof(ScreenVertex, value)};
  return desc;
}

rhi::PipelineDesc describe_particles() {
  rhi::PipelineDesc desc{.shader = &kParticleShader,
                         .topology = rhi::Topology::TriangleStrip,
                         .cull_back = false,
                         .blend = rhi::Blend::Premultiplied,
                         .depth = rhi::Depth::Test};
  desc.streams[0] = {sizeof(Vec2)};
  desc.streams[1] = {sizeof(Particle), rhi::Step::Instance};
  desc.attributes[0] = {Float2, 0, 0};
  desc.attributes[1] = {Float4, 1, offsetof(Particle, position)};
  desc.attributes[2] = {Float4, 1, offsetof(Particle, color)};
  desc.attributes[3] = {Float1, 1, offsetof(Particle, rotation)};
  desc.attributes[4] = {Unorm16x2, 1, offsetof(Particle, cell)};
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
  desc.attributes[2] = {Unorm16x4, 0, offsetof(OverlayVertex, cell)};
  desc.attributes[3] = {Float1, 0, offsetof(OverlayVertex, level)};
  return desc;
}

}  // namespace

rhi::PipelineHandle Pipelines::mesh(const MeshPipelineKey& key, rhi::CommandList& list) {
  rhi::PipelineHandle& handle = mesh_[key];
  if (!handle) {
    handle = handles_.take();
    rhi::PipelineDesc desc = describe_mesh(key);
    if (key.game_code != nullptr) {
      desc.shader_owner = game_shader(*key.game_code, key.shader);
      desc.shader = desc.shader_owner.get();
    }
    list.create(handle, desc);
  }
  return handle;
}

std::shared_ptr<const rhi::ShaderDesc> Pipelines::game_shader(const Shader& code, MeshShader use) {
  const Shader::Code* fragment = use == MeshShader::Plain ? &code.fragment : &code.depth;
  if (use == MeshShader::Shadow) fragment = &code.shadow;
  std::shared_ptr<const rhi::ShaderDesc>& known = game_shaders_[fragment];
  if (known) return known;
  rhi::ShaderDesc desc =
      scene_shader(code.vertex.glsl, code.vertex.spirv, fragment->glsl, fragment->spirv);
  std::size_t unit = kCoreTextures;
  for (const char* name : {"TEXTURE_0", "TEXTURE_1", "TEXTURE_2", "TEXTURE_3"}) {
    desc.textures[unit++] = name;
  }
  return known = std::make_shared<const rhi::ShaderDesc>(desc);
}

rhi::PipelineHandle Pipelines::particles(rhi::CommandList& list) {
  if (!particles_) {
    particles_ = handles_.take();
    list.create(particles_, describe_particles());
  }
  return particles_;
}

rhi::PipelineHandle Pipelines::screen(std::uint32_t variant, rhi::CommandList& list) {
  rhi::PipelineHandle& handle = screen_[variant];
  if (!handle) {
    handle = handles_.take();
    list.create(handle, describe_screen(variant));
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
