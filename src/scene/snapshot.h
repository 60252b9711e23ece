#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "reprise/scene.h"
#include "reprise/size.h"
#include "scene/affine.h"
#include "scene/drawing_data.h"
#include "scene/model_data.h"
#include "scene/overlay/overlay_data.h"

namespace reprise {

// An image that takes the place of one of a material's textures.
struct ReplacedTexture {
  std::uint32_t material = 0;
  TextureSlot slot = kBaseColor;
  std::shared_ptr<const ModelData> image;  // As import_image makes it.
};

// One visible node's mesh, with all of its primitives.
struct DrawItem {
  Affine world;   // The identity for a skinned mesh, whose joints are in world space.
  Bounds bounds;  // In world space, as posed.
  std::uint32_t model = 0;
  std::uint32_t mesh = 0;
  // Unless kNone, materials[first_material + i] replaces the factors of the model's material i.
  std::uint32_t first_material = kNone;
  std::uint32_t variant = kNone;
  std::uint32_t earlier_variant = kNone;  // To go on with, until the shaders of that are built.
  std::uint32_t first_uv = kNone;         // As many as the model has animated_uvs.
  std::uint32_t first_joint = kNone;      // As many as the mesh has joint_bounds.
  std::uint32_t first_weight = kNone;     // As many as the mesh has targets.
  std::uint32_t first_texture = kNone;
  std::uint32_t overrides = kNone;  // In DrawingData::copies.
  std::uint16_t texture_count = 0;
  bool mirrored = false;  // Its front faces wind clockwise.
};

struct PlacedLight {
  Light light;
  Vec3 position;
  Vec3 direction;  // In which it shines; of unit length.
};

struct CameraView {
  Mat4 view;
  Mat4 projection;  // To OpenGL's clip space: +Y up, Z from -1 to 1. The far plane may be infinite.
  Vec3 position;
  Vec3 forward = {0, 0, -1};
  bool orthographic = false;
};

// One frame of one scene. The Game role fills it, then the Render role reads it.
struct Snapshot {
  // The model that has the item's mesh: its own, unless the game has replaced that.
  const std::shared_ptr<const ModelData>& geometry_of(const DrawItem& item) const {
    const bool replaced = item.overrides != kNone && drawing.copies[item.overrides].geometry;
    return replaced ? drawing.copies[item.overrides].geometry : models[item.model];
  }

  Size size;
  float render_scale = 1;  // Of all but the overlay.
  Environment environment;
  CameraView camera;
  std::vector<PlacedLight> lights;  // The default one, if the scene has none and no map.
  float ground_height = 0;          // Only with a ground shadow.

  // Each model in the scene once, visible or not; an entry may be null. A weak_ptr to one expires
  // when no scene, snapshot or game holds the model.
  std::vector<std::shared_ptr<const ModelData>> models;
  std::vector<DrawItem> items;  // Neither culled nor sorted.
  std::vector<Material> materials;
  std::vector<UvTransform> animated_uvs;
  std::vector<ReplacedTexture> textures;
  std::vector<Affine> joints;  // From a mesh's space to the world's.
  std::vector<float> weights;
  DrawingData drawing;
  OverlayData overlay;
};

}  // namespace reprise
