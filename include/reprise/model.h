#pragma once

#include <cstdint>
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
  // Zero if there is no such animation.
  float animation_seconds(std::string_view animation) const;
  // In the rest pose.
  Bounds bounds() const;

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
