#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "render/shader_interface.h"
#include "rhi/command_list.h"
#include "scene/model_data.h"
#include "scene/snapshot.h"

namespace reprise::render {

// All of a copy's material that decides its pipelines and textures.
struct Style {
  std::uint32_t material = 0;
  std::uint32_t layers = 0;  // The second word of the shader's variant; zero for a plain material.
  AlphaMode alpha_mode = AlphaMode::Opaque;
  bool unlit = false;
  bool double_sided = false;

  bool operator==(const Style&) const = default;
};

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
  Style style;
  MaterialBlock block{};
};

// `textures` matches the model's.
std::vector<GpuMaterial> bind_materials(const ModelData& model,
                                        std::span<const rhi::TextureHandle> textures);

// For factors other than the material's own.
Style find_style(const GpuMaterial& material, const Material& factors);

inline const Material& factors_of(const Snapshot& snapshot, const DrawItem& item,
                                  std::span<const GpuMaterial> materials, std::uint32_t index) {
  return item.first_material == kNone ? materials[index].data->factors
                                      : snapshot.materials[item.first_material + index];
}

inline Style style_of(std::span<const GpuMaterial> materials, std::uint32_t index,
                      const Material& factors) {
  const GpuMaterial& material = materials[index];
  return &factors == &material.data->factors ? material.style : find_style(material, factors);
}

// `animated_uvs` are a copy's, or null.
MaterialBlock block_of(const GpuMaterial& material, const Material& factors,
                       const UvTransform* animated_uvs);

}  // namespace reprise::render
