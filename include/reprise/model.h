#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/export.h"
#include "reprise/image.h"
#include "reprise/math.h"
#include "reprise/result.h"

namespace reprise {

struct ModelData;

enum class AlphaMode { Opaque, Mask, Blend };

// The factors of a glTF metallic-roughness material. Its textures multiply them.
struct Material {
  Color base_color;
  Color emissive = {0, 0, 0};  // May exceed 1. Its alpha is unused.
  float metallic = 0;
  float roughness = 0.5F;
  AlphaMode alpha_mode = AlphaMode::Opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;
  float normal_scale = 1;
  float occlusion_strength = 1;
  float emissive_strength = 1;  // A file's is already in `emissive`, unless it animates either.

  // As in the KHR_materials extensions. A material that leaves these alone has the shortest shader.
  float ior = 1.5F;  // Zero is a perfect reflector, which specular_color then tints.
  float specular = 1;
  Color specular_color;
  float clearcoat = 0;
  float clearcoat_roughness = 0;
  float clearcoat_normal_scale = 1;
  Color sheen_color = {0, 0, 0};
  float sheen_roughness = 0;
  float transmission = 0;
  float thickness = 0;  // In the mesh's own units. Zero is a thin wall.
  Color attenuation_color;
  float attenuation_distance = std::numeric_limits<float>::infinity();  // In metres.
  float iridescence = 0;
  float iridescence_ior = 1.3F;
  float iridescence_thickness_min = 100;  // In nanometres.
  float iridescence_thickness_max = 400;
  float anisotropy = 0;
  float anisotropy_rotation = 0;

  bool operator==(const Material&) const = default;
};

// Meshes, materials, nodes and animations, which all copies in all scenes share. Immutable.
// Something that has no name in its file is named by its index there: "0", "1". Thread: any.
class REPRISE_API Model {
 public:
  ~Model();

  const std::vector<std::string>& animations() const;
  const std::vector<std::string>& materials() const;
  // Each name once, though several meshes may have a morph target of that name.
  const std::vector<std::string>& morphs() const;
  // Of KHR_materials_variants.
  const std::vector<std::string>& variants() const;
  // What the file has that is not shown, each in one line.
  const std::vector<std::string>& warnings() const;
  // Zero if there is no such animation.
  float animation_seconds(std::string_view animation) const;
  // In the rest pose.
  Bounds bounds() const;
  // About the most memory that it takes, with every texture at full size.
  std::uint64_t memory_bytes() const;
  // And what each copy adds, to a scene and to its frames.
  std::uint64_t copy_bytes() const;

 private:
  friend struct ModelData;
  explicit Model(std::unique_ptr<const ModelData> data);

  std::unique_ptr<const ModelData> data_;
};

// Triangles of one material, counter-clockwise as seen from the front. All is copied.
struct MeshDesc {
  std::span<const Vec3> positions;
  // Each of these three is empty, or as long as `positions`.
  std::span<const Vec3> normals;  // Without them, faces are flat.
  std::span<const Vec2> uvs;      // (0, 0) is the texture's top left.
  std::span<const Color> colors;
  std::span<const std::uint32_t> indices;  // Empty takes the positions three at a time.

  std::string material_name;
  Material material;
  const Image* texture = nullptr;  // Of the base colour; it repeats.
  bool smooth_texture = true;      // False shows its pixels as squares.
};

// Makes a model of one node from a game's own data.
REPRISE_API Result<std::shared_ptr<const Model>> make_model(std::span<const MeshDesc> parts);
REPRISE_API Result<std::shared_ptr<const Model>> make_model(const MeshDesc& mesh);

}  // namespace reprise
