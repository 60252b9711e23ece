#include "render/materials.h"

#include <algorithm>
#include <cstring>

namespace reprise::render {
namespace {

rhi::Filter to_rhi(TextureFilter filter) {
  return filter == TextureFilter::Linear ? rhi::Filter::Linear : rhi::Filter::Nearest;
}

rhi::MipFilter to_rhi(MipFilter filter) {
  if (filter == MipFilter::None) return rhi::MipFilter::None;
  return filter == MipFilter::Linear ? rhi::MipFilter::Linear : rhi::MipFilter::Nearest;
}

rhi::Wrap to_rhi(TextureWrap wrap) {
  if (wrap == TextureWrap::Repeat) return rhi::Wrap::Repeat;
  return wrap == TextureWrap::Clamp ? rhi::Wrap::Clamp : rhi::Wrap::Mirror;
}

// What is not a number becomes the least.
float within(float value, double least, double most) {
  return static_cast<float>(value > least ? std::min<double>(value, most) : least);
}

void set_factors(const Material& factors, MaterialBlock& block) {
#define REPRISE_COLOR(name, path, channels, most)                                 \
  block.name = {within(factors.name.r, 0, most), within(factors.name.g, 0, most), \
                within(factors.name.b, 0, most)};
#define REPRISE_NUMBER(name, path, least, most) block.name = within(factors.name, least, most);
  REPRISE_MATERIAL_COLORS(REPRISE_COLOR)
  REPRISE_MATERIAL_NUMBERS(REPRISE_NUMBER)
#undef REPRISE_COLOR
#undef REPRISE_NUMBER
  const float strength = factors.unlit ? 0 : block.emissive_strength;
  block.emissive = {block.emissive.r * strength, block.emissive.g * strength,
                    block.emissive.b * strength};
}

void set_uv_rows(const GpuMaterial& material, const UvTransform* animated_uvs,
                 MaterialBlock& block) {
  // Without any texture, anisotropy still follows the mesh's own coordinates.
  block.uv_rows[0] = {1, 0, 0, 0};
  block.uv_rows[1] = {0, 1, 0, 0};
  bool is_first = true;
  for (int unit = 0; unit < kMaterialUnits; ++unit) {
    const TextureUse* use = material.uses[unit];
    if (use == nullptr) continue;
    const bool animated = animated_uvs != nullptr && use->animated_uv != kNone;
    const auto matrix = (animated ? animated_uvs[use->animated_uv] : use->uv_transform).matrix();
    // Shared coordinates are transformed once, for each vertex, by the first unit's rows.
    for (const int place : {unit, is_first ? 0 : unit}) {
      block.uv_rows[2 * place] = {matrix[0], matrix[1], matrix[2], use->uv_set};
      block.uv_rows[2 * place + 1] = {matrix[3], matrix[4], matrix[5], 0};
    }
    is_first = false;
  }
}

std::uint32_t layers_switched_on(const Material& factors) {
  const auto rgb = [](const Color& color) { return Vec3{color.r, color.g, color.b}; };
  const bool usual = factors.ior == Material{}.ior && factors.specular == 1 &&
                     rgb(factors.specular_color) == Vec3{1, 1, 1};
  const bool glass = factors.transmission > 0;
  return (usual ? 0 : kReflectance) | (factors.clearcoat > 0 ? kCoat : 0) |
         (rgb(factors.sheen_color) != Vec3{} ? kSheen : 0) | (glass ? kGlass : 0) |
         (glass && factors.thickness > 0 ? kVolume : 0) |
         (factors.iridescence > 0 ? kThinFilm : 0) | (factors.anisotropy > 0 ? kBrushed : 0);
}

std::uint32_t find_layers(const GpuMaterial& material, const Material& factors) {
  if (factors.unlit) return 0;
  std::uint32_t layers = layers_switched_on(factors) | material.animated_layers;
  const auto& textures = material.data->textures;
  if (textures[kSpecular].texture != kNone || textures[kSpecularColor].texture != kNone)
    layers |= kReflectance;
  if (layers == 0) return 0;
  return layers | material.layer_maps | (material.data->glossiness ? kGlossiness : 0);
}

GpuMaterial bind_textures(const MaterialData& data, std::span<const rhi::TextureHandle> textures) {
  GpuMaterial material{.data = &data};
  const TextureUse* first = nullptr;
  int next_layer_unit = kCoreTextures;
  for (int slot = 0; slot < kTextureSlots; ++slot) {
    const TextureUse& use = data.textures[slot];
    if (use.texture == kNone) continue;
    const int unit = slot < kCoreTextures ? slot : next_layer_unit++;
    const TextureSampler& sampler = use.sampler;
    material.uses[unit] = &use;
    material.maps[unit] = {textures[use.texture],
                           {to_rhi(sampler.mag), to_rhi(sampler.min), to_rhi(sampler.mip),
                            to_rhi(sampler.wrap_u), to_rhi(sampler.wrap_v)}};
    if (slot < kCoreTextures) {
      material.variant |= kFirstMap << slot;
    } else {
      material.layer_maps |= kFirstLayerMap << (slot - kCoreTextures);
    }
    if (first == nullptr) first = &use;
    if (use.uv_set != first->uv_set || use.uv_transform != first->uv_transform ||
        use.animated_uv != first->animated_uv) {
      material.variant |= kSeparateUvs;
    }
  }
  return material;
}

}  // namespace

std::vector<GpuMaterial> bind_materials(const ModelData& model,
                                        std::span<const rhi::TextureHandle> textures) {
  // Each material with all that its clips drive at a value that switches a layer on.
  std::vector<Material> driven;
  driven.reserve(model.materials.size());
  for (const MaterialData& data : model.materials) driven.push_back(data.factors);
  for (const AnimatedProperty& property : model.properties) {
    if (property.target != AnimatedProperty::Target::Material) continue;
    const float half = 0.5F;
    std::memcpy(reinterpret_cast<char*>(&driven[property.index]) + property.offset, &half,
                sizeof half);
  }

  std::vector<GpuMaterial> materials;
  materials.reserve(model.materials.size());
  for (std::size_t i = 0; i < model.materials.size(); ++i) {
    const Material& factors = model.materials[i].factors;
    GpuMaterial& material = materials.emplace_back(bind_textures(model.materials[i], textures));
    if (driven[i] != factors) material.animated_layers = layers_switched_on(driven[i]);
    material.style.material = static_cast<std::uint32_t>(i);
    material.style = find_style(material, factors);
    set_factors(factors, material.block);
    set_uv_rows(material, nullptr, material.block);
  }
  return materials;
}

Style find_style(const GpuMaterial& material, const Material& factors) {
  return {material.style.material, find_layers(material, factors), factors.alpha_mode,
          factors.unlit, factors.double_sided};
}

MaterialBlock block_of(const GpuMaterial& material, const Material& factors,
                       const UvTransform* animated_uvs) {
  MaterialBlock block = material.block;
  if (&factors != &material.data->factors) set_factors(factors, block);
  if (animated_uvs != nullptr) set_uv_rows(material, animated_uvs, block);
  return block;
}

}  // namespace reprise::render
