#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "reprise/drawing.h"
#include "scene/affine.h"
#include "scene/model_data.h"

// What a snapshot has of reprise/drawing.h.

namespace reprise {

// One state of a DynamicTexture. It never changes.
struct TextureVersion {
  std::shared_ptr<const void> identity;  // The same for all states of one texture.
  std::uint64_t number = 0;
  TextureOptions options;
  Texture texture;
  int first_changed_row = 0;  // These two are since the number before.
  int changed_rows = 0;
};

struct TextureState {
  static const std::shared_ptr<TextureState>& of(const DynamicTexture& it) { return it.state_; }

  std::shared_ptr<const TextureVersion> latest;
};

struct ParticleGroup {
  Affine world;
  std::size_t first = 0;  // In DrawingData::particles.
  std::size_t count = 0;
  std::shared_ptr<const TextureVersion> texture;
  ParticleBlend blend = ParticleBlend::Alpha;
  ParticleFacing facing = ParticleFacing::Camera;
  int columns = 1;
  int rows = 1;
  float aspect = 1;
};

// What one copy adds to a material.
struct MaterialOverride {
  std::uint32_t material = 0;
  std::shared_ptr<const TextureVersion> base_color;
  const Shader* shader = nullptr;
  decltype(ShaderMaterial::parameters) parameters{};
  std::array<std::shared_ptr<const TextureVersion>, 4> textures;

  bool operator==(const MaterialOverride&) const = default;
};

struct CopyOverrides {
  // Null, or a model of one mesh and nothing else, which takes the place of the copy's only one.
  std::shared_ptr<const ModelData> geometry;
  std::size_t first_material = 0;  // In DrawingData::materials.
  std::size_t material_count = 0;
};

struct DrawingData {
  // Null if the material is as the model has it. `copy` may be kNone.
  const MaterialOverride* find(std::uint32_t copy, std::uint32_t material) const {
    for (std::size_t i = 0; copy != kNone && i < copies[copy].material_count; ++i) {
      const MaterialOverride& candidate = materials[copies[copy].first_material + i];
      if (candidate.material == material) return &candidate;
    }
    return nullptr;
  }

  void clear() {
    groups.clear();
    particles.clear();
    copies.clear();
    materials.clear();
  }

  std::vector<ParticleGroup> groups;  // Of hidden nodes too, with no particles.
  std::vector<Particle> particles;
  std::vector<CopyOverrides> copies;
  std::vector<MaterialOverride> materials;
};

}  // namespace reprise
