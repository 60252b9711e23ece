#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "reprise/model.h"
#include "scene/material_inputs.h"

// The lists of material_inputs.h as data.

namespace reprise {

struct FactorInput {
  std::string_view path;
  std::uint32_t offset;  // In Material.
  std::uint32_t width;   // In floats.
};

struct TextureInput {
  std::string_view path;
  bool srgb;
};

#define REPRISE_COLOR(name, path, channels, most) \
  FactorInput{path, offsetof(Material, name), channels},
#define REPRISE_NUMBER(name, path, least, most) FactorInput{path, offsetof(Material, name), 1},
inline constexpr std::array kFactorInputs = {REPRISE_MATERIAL_COLORS(REPRISE_COLOR)
                                                 REPRISE_MATERIAL_NUMBERS(REPRISE_NUMBER)};
#undef REPRISE_COLOR
#undef REPRISE_NUMBER

#define REPRISE_SLOT(slot, path, srgb) slot,
enum TextureSlot {
  REPRISE_MATERIAL_CORE_TEXTURES(REPRISE_SLOT) REPRISE_MATERIAL_LAYER_TEXTURES(REPRISE_SLOT)
};
#undef REPRISE_SLOT

#define REPRISE_TEXTURE(slot, path, srgb) TextureInput{path, srgb},
inline constexpr std::array kTextureInputs = {REPRISE_MATERIAL_CORE_TEXTURES(REPRISE_TEXTURE)
                                                  REPRISE_MATERIAL_LAYER_TEXTURES(REPRISE_TEXTURE)};
#undef REPRISE_TEXTURE

inline constexpr int kTextureSlots = kTextureInputs.size();
inline constexpr int kCoreTextures = kEmissive + 1;
// Of the 16 units that every GPU has, morphs, the environment, shadows and glass take one each.
inline constexpr int kMostLayerTextures = 16 - 4 - kCoreTextures;

}  // namespace reprise
