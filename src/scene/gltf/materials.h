#pragma once

#include <array>
#include <map>
#include <set>
#include <vector>

#include "scene/gltf/document.h"

namespace reprise::gltf {

// Imports every material's factors, and the textures of those that a mesh uses.
class Materials {
 public:
  // Which TEXCOORD_n goes into each of a vertex's two sets, or kNone.
  using UvSets = std::array<std::uint32_t, 2>;
  struct Use {
    std::uint32_t material;
    UvSets uv_sets;
    std::vector<VariantMaterial> variants;
  };

  Materials(Document& document, ModelData& model);

  // A primitive's own material, and those of its variants.
  Use use_for(const Json& primitive);
  // Multiplies `emissive` by `emissive_strength`, where no clip needs them apart.
  void fold_emissive_strengths();
  void decode_textures(const Progress& progress);

 private:
  // An absent index is glTF's default material.
  Use use(const Json& index);
  Json variants() const;
  void read_textures(std::uint32_t material, UvSets& uv_sets);
  TextureUse read_texture(const Json& info, bool srgb, UvSets& uv_sets);
  Texture read_ktx2(const Bytes& file, bool srgb, bool mipmapped);

  Document& document_;
  ModelData& model_;
  std::map<std::uint32_t, UvSets> used_;
  std::map<std::pair<std::uint32_t, bool>, std::uint32_t> textures_;  // By image and sRGB.
  std::set<std::uint32_t> mipmapped_;  // Those that some sampler reads with mip levels.
};

}  // namespace reprise::gltf
