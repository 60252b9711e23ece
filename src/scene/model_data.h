#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/blob.h"
#include "reprise/bytes.h"
#include "reprise/model.h"
#include "reprise/scene.h"
#include "scene/affine.h"
#include "scene/material_table.h"

// What a Model holds, ready for the GPU. Every index in it has been checked.
// The disk cache stores these types: change kCacheVersion with them.

namespace reprise {

inline constexpr std::uint32_t kNone = 0xFFFFFFFF;

struct SkinVertex {
  std::array<std::uint16_t, 4> joints{};
  std::array<std::uint16_t, 4> weights{};  // Normalised; they sum to 1.
};

// Strips, fans and loops become lists.
enum class Topology { Points, Lines, Triangles };

inline constexpr std::uint32_t kMorphRowTexels = 2048;
inline constexpr std::uint32_t kMorphGroup = 16;

// The vertices from the first to the last that a morph target moves. Each has one texel a stream,
// from `first_texel` on. If it is indexed, only those that move have, and `first_texel` starts the
// index: for each kMorphGroup vertices, a texel with where theirs start and a bit for each that
// moves.
struct MorphSpan {
  std::uint32_t first_vertex = 0;
  std::uint32_t vertex_count = 0;
  std::uint32_t first_texel = 0;
  std::uint32_t is_indexed = 0;
};

struct VariantMaterial {
  std::uint32_t variant = 0;
  std::uint32_t material = 0;
};

// How fast a set of texture coordinates changes along a unit of the mesh. Zero if it is not known.
struct UvDensity {
  float usual = 0;  // At least this on all but a hundredth of the surface.
  float least = 0;
};

struct Primitive {
  // `variant` may be kNone.
  std::uint32_t material_in(std::uint32_t variant) const {
    if (variant == kNone) return material;
    const auto found = std::ranges::find(variants, variant, &VariantMaterial::variant);
    return found == variants.end() ? material : found->material;
  }

  Topology topology = Topology::Triangles;
  std::uint32_t material = 0;  // Never kNone.
  std::uint32_t vertex_count = 0;
  std::uint32_t index_count = 0;  // Never zero.
  bool wide_indices = false;      // 32 bits, else 16.
  // Without normals, triangles are shaded flat, and points and lines are unlit. Without tangents,
  // a normal map's frame comes from the derivatives of its coordinates.
  bool has_normals = false;
  bool has_tangents = false;
  bool has_colors = false;
  std::uint8_t uv_sets = 0;  // 0 to 2.
  Bounds bounds;             // Before morphs and skin.
  std::array<UvDensity, 2> uv_density{};
  // Of Vec3. A tiler reads them by themselves, to find out which triangles it needs the rest for.
  Blob positions;
  Blob attributes;  // As AttributeLayout has them.
  Blob indices;
  Blob skin_vertices;  // Of every primitive in a mesh that has joint_bounds; else empty.

  std::uint32_t morph_streams = 0;     // 0 to 3: position, normal and tangent.
  std::vector<MorphSpan> morph_spans;  // By target. Those past its end move nothing.
  Blob morph_deltas;  // RGBA32F texels: one short row, or whole rows of kMorphRowTexels.
  std::vector<VariantMaterial> variants;
};

struct MorphTarget {
  std::uint32_t name = 0;  // In ModelData::morph_names.
  Bounds reach;            // Of its position deltas, and of zero.
};

struct Mesh {
  std::vector<Primitive> primitives;
  std::vector<MorphTarget> targets;
  Bounds bounds;
  std::vector<Bounds> joint_bounds;  // Of the vertices that each joint moves.

  // About what a frame takes for each node that shows it.
  std::uint64_t frame_bytes() const {
    constexpr std::uint64_t kDrawBytes = 512;
    return joint_bounds.size() * sizeof(Affine) + targets.size() * sizeof(float) +
           primitives.size() * (kDrawBytes + 16 * targets.size());
  }
};

// All but the first are blocks of 4x4 pixels.
enum class TextureEncoding : std::uint8_t { Rgba8, Etc2Rgb, Etc2Rgba, Astc };

constexpr std::size_t level_bytes(TextureEncoding encoding, std::uint32_t width,
                                  std::uint32_t height) {
  if (encoding == TextureEncoding::Rgba8) return std::size_t{4} * width * height;
  const std::size_t blocks = std::size_t{(width + 3) / 4} * ((height + 3) / 4);
  return blocks * (encoding == TextureEncoding::Etc2Rgb ? 8 : 16);
}

// Where the PNG, JPEG or WebP file of a texture lies, if an ImageStore serves its levels.
struct ImageOrigin {
  std::uint64_t hash = 0;
  std::uint32_t size = 0;  // Zero for any other texture.
  // Zero for the model's own file, else one more than its place in CacheEntry::sources. With kNone,
  // it is stored in the entry.
  std::uint32_t file = kNone;
  std::uint64_t offset = 0;
};

// With straight alpha, top row first. The levels lie end to end, largest first; level n is
// max(1, width >> n) by max(1, height >> n). Only a compressed one may stop short of 1x1.
struct Texture {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t levels = 0;
  bool srgb = false;
  Blob pixels;
  TextureEncoding encoding = TextureEncoding::Rgba8;
  // With Astc: the same blocks as UASTC, from which a GPU without ASTC is served.
  Blob uastc;
  bool uastc_has_alpha = false;
  Blob
      file;  // From which `pixels` can be decoded again. A loaded model has it only with an origin.
  ImageOrigin origin;
};

enum class TextureWrap : std::uint8_t { Repeat, Clamp, Mirror };
enum class TextureFilter : std::uint8_t { Nearest, Linear };
enum class MipFilter : std::uint8_t { None, Nearest, Linear };

struct TextureSampler {
  TextureFilter mag = TextureFilter::Linear;
  TextureFilter min = TextureFilter::Linear;
  MipFilter mip = MipFilter::Linear;
  TextureWrap wrap_u = TextureWrap::Repeat;
  TextureWrap wrap_v = TextureWrap::Repeat;

  bool operator==(const TextureSampler&) const = default;
};

// As in KHR_texture_transform.
struct UvTransform {
  std::array<float, 2> offset = {0, 0};
  std::array<float, 2> scale = {1, 1};
  float rotation = 0;

  // Two rows: u' = dot(row 0, (u, v, 1)).
  std::array<float, 6> matrix() const {
    const float cosine = std::cos(rotation);
    const float sine = std::sin(rotation);
    return {cosine * scale[0], sine * scale[1],   offset[0],
            -sine * scale[0],  cosine * scale[1], offset[1]};
  }
  bool operator==(const UvTransform&) const = default;
};

struct TextureUse {
  std::uint32_t texture = kNone;
  TextureSampler sampler;
  std::uint32_t uv_set = 0;  // 0 or 1.
  UvTransform uv_transform;
  std::uint32_t animated_uv = kNone;  // In ModelData::animated_uvs.
};

struct MaterialData {
  Material factors;
  // Of those past the core ones, at most kMostLayerTextures are in use.
  std::array<TextureUse, kTextureSlots> textures;
  bool glossiness = false;  // The alpha of the specular colour's texture multiplies 1 - roughness.
};

struct Skin {
  std::vector<std::uint32_t> joints;  // Nodes.
  std::vector<Affine> inverse_binds;
};

struct ModelNode {
  std::string name;
  std::uint32_t parent = kNone;
  Transform transform;
  std::uint32_t matrix = kNone;  // Stands in for a transform that cannot express it.
  std::uint32_t mesh = kNone;
  std::uint32_t skin = kNone;
  std::uint32_t first_weight = kNone;  // In ModelData::weights, one for each target of the mesh.
  std::uint32_t camera = kNone;
  std::uint32_t light = kNone;
  bool visible = true;
  bool instanced = false;  // Its mesh is shown by children that stand for the instances instead.
};

enum class Property { Position, Rotation, Scale, Weights, Pointer };
enum class Interpolation { Step, Linear, CubicSpline };

// Something other than a node's pose that clips drive, by KHR_animation_pointer.
struct AnimatedProperty {
  enum class Target { Material, Uv, Weight, Visibility, Light, Camera };

  Target target = Target::Material;
  std::uint32_t index = 0;   // In the model's materials, animated_uvs, weights or nodes.
  std::uint32_t offset = 0;  // In bytes, within a Material, UvTransform, Light or Camera.
  std::uint32_t width = 0;   // In floats.
  std::array<float, 4> rest{};
  std::vector<std::uint32_t> nodes;  // That have the light or the camera.
};

struct Channel {
  std::uint32_t node = 0;  // For Property::Pointer, an index in ModelData::properties.
  Property property = Property::Position;
  Interpolation interpolation = Interpolation::Linear;
  std::uint32_t width = 0;  // Floats in one value.
  Bytes times;              // Floats; at least one, in order.
  Bytes values;             // Floats; a spline's keys are in-tangent, value and out-tangent.
};

struct Clip {
  float seconds = 0;
  std::vector<Channel> channels;
};

struct ModelData {
  static const ModelData& of(const Model& model) { return *model.data_; }
  static std::shared_ptr<const Model> to_model(std::unique_ptr<const ModelData> data) {
    return std::shared_ptr<const Model>(new Model(std::move(data)));
  }

  std::string name;  // Of the file.
  std::vector<Mesh> meshes;
  std::vector<MaterialData> materials;
  std::vector<Texture> textures;
  // Only of an EnvironmentMap: a cube of RGBA half floats, as environment/filter.h describes.
  Texture environment;

  std::vector<ModelNode> nodes;  // The first is the root; a parent precedes its children.
  std::vector<Affine> matrices;
  std::vector<float> weights;
  std::vector<Skin> skins;
  std::vector<Camera> cameras;
  std::vector<Light> lights;
  std::vector<Clip> clips;
  std::vector<AnimatedProperty> properties;
  std::vector<UvTransform> animated_uvs;  // At rest.
  Bounds bounds;

  std::vector<std::string> clip_names;
  std::vector<std::string> material_names;
  std::vector<std::string> morph_names;
  std::vector<std::string> variant_names;
  std::vector<std::string> warnings;  // From the import.

  std::uint64_t mapped_bytes =
      0;                   // Above zero, every Blob above lies in a cache file of this size.
  bool is_pooled = false;  // Those in memory are a BlobPool's to count.
};

template <class Data, class Visit>
void for_each_blob(Data& model, const Visit& visit) {
  visit(model.environment.pixels);
  for (auto& texture : model.textures) {
    visit(texture.pixels);
    visit(texture.uastc);
    visit(texture.file);
  }
  for (auto& mesh : model.meshes) {
    for (auto& it : mesh.primitives) {
      for (auto* blob :
           {&it.positions, &it.attributes, &it.indices, &it.skin_vertices, &it.morph_deltas})
        visit(*blob);
    }
  }
}

}  // namespace reprise
