#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "render/shader_interface.h"
#include "rhi/command_list.h"
#include "scene/model_data.h"

namespace reprise::render {

// A material's textures, which no copy of the model can change, and what its own factors come to.
struct GpuMaterial {
  const MaterialData* data = nullptr;
  std::array<rhi::TextureBinding, kMaterialUnits> maps{};
  std::array<const TextureUse*, kMaterialUnits> uses{};  // By unit; null for one that is free.
  std::uint32_t variant = 0;
  std::uint32_t layer_maps = 0;
  // Those that the model's clips may switch on. They are always drawn, so that no program is built
  // in the middle of an animation.
  std::uint32_t animated_layers = 0;
  std::uint32_t layers = 0;
  MaterialBlock block{};
};

// `textures` matches the model's.
std::vector<GpuMaterial> bind_materials(const ModelData& model,
                                        std::span<const rhi::TextureHandle> textures);

// The second word of the shader's variant; zero for a plain material.
std::uint32_t layers_of(const GpuMaterial& material, const Material& factors);
// `animated_uvs` are a copy's, or null.
MaterialBlock block_of(const GpuMaterial& material, const Material& factors,
                       const UvTransform* animated_uvs);

}  // namespace reprise::render
