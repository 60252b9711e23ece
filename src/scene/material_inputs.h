#ifndef REPRISE_SCENE_MATERIAL_INPUTS_H
#define REPRISE_SCENE_MATERIAL_INPUTS_H

// Every input of a material, once. The import, animation pointers, the disk cache, the renderer's
// uniform block and the shaders are all derived from these lists, so GLSL includes this file too.
// A path leads from a glTF material to the input. Defaults are those of `Material`.

// clang-format off

// X(member of Material, path, channels in the file, most)
#define REPRISE_MATERIAL_COLORS(X) \
  X(base_color, "pbrMetallicRoughness/baseColorFactor", 4, 1e9) \
  X(emissive, "emissiveFactor", 3, 1e9) \
  X(specular_color, "extensions/KHR_materials_specular/specularColorFactor", 3, 1e9) \
  X(sheen_color, "extensions/KHR_materials_sheen/sheenColorFactor", 3, 1) \
  X(attenuation_color, "extensions/KHR_materials_volume/attenuationColor", 3, 1)

// X(member of Material, path, least, most)
#define REPRISE_MATERIAL_NUMBERS(X) \
  X(metallic, "pbrMetallicRoughness/metallicFactor", 0, 1) \
  X(roughness, "pbrMetallicRoughness/roughnessFactor", 0, 1) \
  X(alpha_cutoff, "alphaCutoff", 0, 1e9) \
  X(normal_scale, "normalTexture/scale", -1e9, 1e9) \
  X(occlusion_strength, "occlusionTexture/strength", 0, 1) \
  X(emissive_strength, "extensions/KHR_materials_emissive_strength/emissiveStrength", 0, 1e9) \
  X(ior, "extensions/KHR_materials_ior/ior", 0, 1e3) \
  X(specular, "extensions/KHR_materials_specular/specularFactor", 0, 1) \
  X(clearcoat, "extensions/KHR_materials_clearcoat/clearcoatFactor", 0, 1) \
  X(clearcoat_roughness, "extensions/KHR_materials_clearcoat/clearcoatRoughnessFactor", 0, 1) \
  X(clearcoat_normal_scale, "extensions/KHR_materials_clearcoat/clearcoatNormalTexture/scale", -1e9, 1e9) \
  X(sheen_roughness, "extensions/KHR_materials_sheen/sheenRoughnessFactor", 0, 1) \
  X(transmission, "extensions/KHR_materials_transmission/transmissionFactor", 0, 1) \
  X(thickness, "extensions/KHR_materials_volume/thicknessFactor", 0, 1e9) \
  X(attenuation_distance, "extensions/KHR_materials_volume/attenuationDistance", 1e-9, 1e30) \
  X(iridescence, "extensions/KHR_materials_iridescence/iridescenceFactor", 0, 1) \
  X(iridescence_ior, "extensions/KHR_materials_iridescence/iridescenceIor", 1, 1e3) \
  X(iridescence_thickness_min, "extensions/KHR_materials_iridescence/iridescenceThicknessMinimum", 0, 1e6) \
  X(iridescence_thickness_max, "extensions/KHR_materials_iridescence/iridescenceThicknessMaximum", 0, 1e6) \
  X(anisotropy, "extensions/KHR_materials_anisotropy/anisotropyStrength", 0, 1) \
  X(anisotropy_rotation, "extensions/KHR_materials_anisotropy/anisotropyRotation", -1e6, 1e6)

// X(slot, path, whether it is sRGB). Each of these has a texture unit of its own.
#define REPRISE_MATERIAL_CORE_TEXTURES(X) \
  X(kBaseColor, "pbrMetallicRoughness/baseColorTexture", true) \
  X(kMetallicRoughness, "pbrMetallicRoughness/metallicRoughnessTexture", false) \
  X(kNormal, "normalTexture", false) \
  X(kOcclusion, "occlusionTexture", false) \
  X(kEmissive, "emissiveTexture", true)

// Likewise, but these share the units that are left. The most visible come first.
#define REPRISE_MATERIAL_LAYER_TEXTURES(X) \
  X(kTransmission, "extensions/KHR_materials_transmission/transmissionTexture", false) \
  X(kSheenColor, "extensions/KHR_materials_sheen/sheenColorTexture", true) \
  X(kSpecularColor, "extensions/KHR_materials_specular/specularColorTexture", true) \
  X(kIridescence, "extensions/KHR_materials_iridescence/iridescenceTexture", false) \
  X(kIridescenceThickness, "extensions/KHR_materials_iridescence/iridescenceThicknessTexture", false) \
  X(kClearcoat, "extensions/KHR_materials_clearcoat/clearcoatTexture", false) \
  X(kThickness, "extensions/KHR_materials_volume/thicknessTexture", false) \
  X(kAnisotropy, "extensions/KHR_materials_anisotropy/anisotropyTexture", false) \
  X(kSpecular, "extensions/KHR_materials_specular/specularTexture", false) \
  X(kClearcoatNormal, "extensions/KHR_materials_clearcoat/clearcoatNormalTexture", false) \
  X(kClearcoatRoughness, "extensions/KHR_materials_clearcoat/clearcoatRoughnessTexture", false) \
  X(kSheenRoughness, "extensions/KHR_materials_sheen/sheenRoughnessTexture", false)

// clang-format on

#endif
