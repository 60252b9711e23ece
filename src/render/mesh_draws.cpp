#include "render/mesh_draws.h"

#include <algorithm>
#include <cstring>

#include "render/frame_block.h"
#include "scene/model_limits.h"

namespace reprise::render {
namespace {

static_assert(limits::kMorphTargets <= kMaxMorphs);
static_assert(limits::kLights == kMaxLights && limits::kShadows == kMaxShadows);

constexpr rhi::Sampler kUnfiltered = {rhi::Filter::Nearest, rhi::Filter::Nearest,
                                      rhi::MipFilter::None, rhi::Wrap::Clamp, rhi::Wrap::Clamp};

const Mesh& mesh_of(const Snapshot& snapshot, const DrawItem& item) {
  return snapshot.models[item.model]->meshes[item.mesh];
}

std::uint32_t geometry_variant(const Batch& batch) {
  const Primitive& primitive = *batch.primitive->data;
  std::uint32_t variant = primitive.topology == Topology::Points ? kPoints : 0;
  if (batch.item->first_joint != kNone) variant |= kSkin;
  // Also at rest: a program built as a weight leaves zero would stall the animation.
  if (primitive.morph_streams > 0) variant |= kMorphs;
  if (batch.game_code() != nullptr && primitive.has_normals) variant |= kNormals;
  return variant;
}

std::uint32_t maps_of(const Batch& batch) {
  const bool replaced = batch.overrides != nullptr && batch.overrides->base_color;
  return batch.material->variant | (replaced ? kFirstMap << kBaseColor : 0);
}

// Leaves out whatever cannot change the picture, so that there are few programs.
std::uint64_t shaded_variant(const Batch& batch, std::uint32_t lighting) {
  const Primitive& primitive = *batch.primitive->data;
  const Style& style = batch.style;
  std::uint64_t variant = maps_of(batch);
  if (style.unlit) {
    variant &= kFirstMap << kBaseColor;
  } else if (primitive.topology != Topology::Triangles && !primitive.has_normals) {
    variant &= kFirstMap << kBaseColor | kFirstMap << kEmissive | kSeparateUvs;
  } else {
    variant |= kLit | lighting | std::uint64_t{style.layers} << 32U;
    if (primitive.has_normals) variant |= kNormals;
    const bool needs_tangents =
        (variant & kFirstMap << kNormal) != 0 ||
        (style.layers & (kBrushed | kFirstLayerMap << (kClearcoatNormal - kCoreTextures))) != 0;
    if (primitive.has_normals && primitive.has_tangents && needs_tangents) variant |= kTangents;
  }
  if (primitive.has_colors) variant |= kColors;
  if (style.alpha_mode == AlphaMode::Mask) variant |= kAlphaMask;
  if (style.alpha_mode == AlphaMode::Blend) variant |= kAlphaBlend;
  return variant | geometry_variant(batch) | (lighting & kFog);
}

// Only the targets whose weight is not zero, and which move this primitive.
std::uint32_t add_morphs(const Snapshot& snapshot, const Batch& batch, rhi::CommandList& list) {
  const Primitive& primitive = *batch.primitive->data;
  std::span<const float> weights;
  if (batch.item->first_weight != kNone) {
    weights = {&snapshot.weights[batch.item->first_weight],
               mesh_of(snapshot, *batch.item).targets.size()};
  }
  const auto room = list.add_uniforms<glm::vec4>(1 + weights.size());
  glm::ivec4 shape(0, primitive.morph_streams, 0, 0);
  for (std::size_t target = 0; target < weights.size(); ++target) {
    if (weights[target] == 0 || target >= primitive.morph_spans.size()) continue;
    const MorphSpan& span = primitive.morph_spans[target];
    const auto count = static_cast<float>(span.vertex_count);
    if (count == 0) continue;
    room.items[++shape.x] = {weights[target], span.first_texel, span.first_vertex,
                             span.is_indexed != 0 ? -count : count};
  }
  std::memcpy(static_cast<void*>(room.items.data()), &shape, sizeof shape);
  return room.offset;
}

}  // namespace

void MeshDraws::begin(const Snapshot& snapshot, rhi::CommandList& list) {
  snapshot_ = &snapshot;
  list_ = &list;
  joint_offsets_.assign(snapshot.joints.size(), kNone);
}

rhi::Draw MeshDraws::shaded(const Batch& batch, const Lighting& lighting, Faces faces) {
  const std::uint64_t variant = shaded_variant(batch, lighting.variant);
  const bool layered = variant >> 32U != 0;
  MaterialBlock block = block_of(batch);
  const float exposure = (variant & kLit) != 0 ? exposure_of(*snapshot_) : 1;
  if (batch.game_code() != nullptr) {
    block.uv_rows[kExposureRow].x = exposure;
  } else {
    block.emissive = {block.emissive.r * exposure, block.emissive.g * exposure,
                      block.emissive.b * exposure};
  }
  rhi::Draw draw = draw_of(
      batch,
      {variant, layered ? MeshShader::Layered : MeshShader::Plain, batch.primitive->data->topology,
       faces, batch.item->mirrored, AttributeLayout(*batch.primitive->data), batch.game_code()},
      lighting.frame, block);
  for (int unit = kCoreTextures; layered && unit < kMaterialUnits; ++unit)
    draw.textures[unit] = batch.material->maps[unit];
  if ((variant & kEnvironmentMap) != 0) draw.textures[kEnvironmentUnit] = lighting.environment;
  if ((variant & kShadow) != 0) draw.textures[kShadowUnit] = lighting.shadow;
  if (batch.is_glass()) draw.textures[kBackdropUnit] = lighting.backdrop;
  return draw;
}

rhi::Draw MeshDraws::depth(const Batch& batch, std::uint32_t frame, MeshShader shader,
                           float cutoff) {
  std::uint32_t variant = geometry_variant(batch);
  MeshPipelineKey key{.shader = shader, .faces = Faces::Both};  // A wall shades from either side.
  key.game_code = batch.game_code();
  if (cutoff > 0 || key.game_code != nullptr) {
    variant |= (cutoff > 0 ? kAlphaMask : 0) | (maps_of(batch) & kFirstMap << kBaseColor);
    if (key.game_code != nullptr && !batch.style.unlit) variant |= maps_of(batch) & kSeparateUvs;
    if (batch.primitive->data->has_colors) variant |= kColors;
    key.attributes = AttributeLayout(*batch.primitive->data);
  }
  if (shader == MeshShader::SolidParts) {
    variant |= kAlphaBlend;
    if (!batch.style.double_sided) key.faces = Faces::Front;
    key.mirrored = batch.item->mirrored;
  }
  key.variant = variant;
  MaterialBlock block = block_of(batch);
  block.alpha_cutoff = cutoff;
  return draw_of(batch, key, frame, block);
}

rhi::Draw MeshDraws::draw_of(const Batch& batch, const MeshPipelineKey& key, std::uint32_t frame,
                             const MaterialBlock& block) {
  const GpuPrimitive& primitive = *batch.primitive;
  rhi::Draw draw{
      .pipeline = pipelines_.mesh(key, *list_),
      .indices = {primitive.indices},
      .index_type = primitive.data->wide_indices ? rhi::IndexType::Uint32 : rhi::IndexType::Uint16,
      .count = primitive.data->index_count,
      .instances = batch.count,
  };
  draw.streams[kPositionStream] = {primitive.positions};
  draw.streams[kAttributeStream] = {primitive.attributes};
  draw.streams[kInstanceStream] = {.offset = batch.instances};
  draw.uniforms[kFrameBlock] = frame;
  draw.uniforms[kMaterialBlock] = list_->add_uniform(block);
  for (int unit = 0; unit < kCoreTextures; ++unit) {
    if ((key.variant & kFirstMap << unit) != 0) draw.textures[unit] = batch.material->maps[unit];
  }
  for (std::uint32_t i = 0; i < batch.item->texture_count; ++i) {
    const ReplacedTexture& replaced = snapshot_->textures[batch.item->first_texture + i];
    rhi::TextureHandle& texture = draw.textures[replaced.slot].texture;
    if (texture && replaced.material == batch.style.material) {
      texture = resources_.model(replaced.image, *list_).images.front();
    }
  }
  if (const MaterialOverride* own = batch.overrides) {
    if (own->base_color)
      draw.textures[kBaseColor] = resources_.texture(own->base_color.get(), *list_);
    for (std::size_t i = 0; own->shader != nullptr && i < own->textures.size(); ++i) {
      draw.textures[kCoreTextures + i] = resources_.texture(own->textures[i].get(), *list_);
    }
  }
  if ((key.variant & kSkin) != 0) {
    draw.streams[kSkinStream] = {primitive.skin_vertices};
    draw.uniforms[kJointsBlock] = add_joints(*batch.item);
  }
  if ((key.variant & kMorphs) != 0) {
    draw.textures[kMorphUnit] = {primitive.morph_deltas, kUnfiltered};
    draw.uniforms[kMorphsBlock] = add_morphs(*snapshot_, batch, *list_);
  }
  return draw;
}

MaterialBlock MeshDraws::block_of(const Batch& batch) const {
  const std::uint32_t first = batch.item->first_uv;
  MaterialBlock block = render::block_of(
      *batch.material, *batch.factors, first == kNone ? nullptr : &snapshot_->animated_uvs[first]);
  if (batch.game_code() != nullptr) {
    std::size_t row = kFirstParameterRow;
    for (const auto& [x, y, z, w] : batch.overrides->parameters)
      block.uv_rows[row++] = {x, y, z, w};
  }
  return block;
}

std::uint32_t MeshDraws::add_joints(const DrawItem& item) {
  std::uint32_t& offset = joint_offsets_[item.first_joint];
  if (offset == kNone) {
    const auto room = list_->add_uniforms<Affine>(mesh_of(*snapshot_, item).joint_bounds.size());
    std::copy_n(&snapshot_->joints[item.first_joint], room.items.size(), room.items.begin());
    offset = room.offset;
  }
  return offset;
}

}  // namespace reprise::render
