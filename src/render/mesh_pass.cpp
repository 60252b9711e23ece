#include "render/mesh_pass.h"

#include <algorithm>
#include <cstring>

#include "render/frame_block.h"
#include "scene/model_limits.h"

namespace reprise::render {
namespace {

static_assert(limits::kMorphTargets <= kMaxMorphs);

constexpr rhi::Sampler kUnfiltered = {rhi::Filter::Nearest, rhi::Filter::Nearest,
                                      rhi::MipFilter::None, rhi::Wrap::Clamp, rhi::Wrap::Clamp};

const Mesh& mesh_of(const Snapshot& snapshot, const DrawItem& item) {
  return snapshot.models[item.model]->meshes[item.mesh];
}

// Leaves out whatever cannot change the picture, so that there are few programs.
std::uint32_t variant_of(const Batch& batch, std::uint32_t light_variant) {
  const Primitive& primitive = *batch.primitive->data;
  const Material& factors = *batch.factors;
  std::uint32_t variant = batch.primitive->material->variant;
  if (factors.unlit) {
    variant &= kFirstMap << kBaseColor;
  } else if (primitive.topology != Topology::Triangles && !primitive.has_normals) {
    variant &= kFirstMap << kBaseColor | kFirstMap << kEmissive | kSeparateUvs;
  } else {
    variant |= kLit | light_variant;
    if (primitive.has_normals) variant |= kNormals;
    if (primitive.has_normals && primitive.has_tangents && (variant & kFirstMap << kNormal) != 0) {
      variant |= kTangents;
    }
  }
  if (primitive.topology == Topology::Points) variant |= kPoints;
  if (batch.item->first_joint != kNone) variant |= kSkin;
  // Also at rest: a program built as a weight leaves zero would stall the animation.
  if (primitive.morph_streams > 0) variant |= kMorphs;
  if (factors.alpha_mode == AlphaMode::Mask) variant |= kAlphaMask;
  if (factors.alpha_mode == AlphaMode::Blend) variant |= kAlphaBlend;
  return variant;
}

MaterialBlock material_block(const Batch& batch) {
  const Material& factors = *batch.factors;
  MaterialBlock block = batch.primitive->material->block;
  const Color emissive = factors.unlit ? Color{0, 0, 0} : factors.emissive;
  block.emissive = {emissive.r, emissive.g, emissive.b};
  block.alpha_cutoff = factors.alpha_cutoff;
  block.metallic = std::clamp(factors.metallic, 0.0F, 1.0F);
  block.roughness = std::clamp(factors.roughness, 0.0F, 1.0F);
  return block;
}

// Only the targets whose weight is not zero.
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
    if (weights[target] == 0) continue;
    const std::size_t first_texel = target * primitive.vertex_count * primitive.morph_streams;
    room.items[++shape.x] = {weights[target], first_texel, 0, 0};
  }
  std::memcpy(static_cast<void*>(room.items.data()), &shape, sizeof shape);
  return room.offset;
}

}  // namespace

void MeshPass::record(const Snapshot& snapshot, Resources& resources, Pipelines& pipelines,
                      rhi::CommandList& list) {
  if (snapshot.items.empty()) return;
  models_.clear();
  for (const auto& model : snapshot.models) {
    models_.push_back(model ? &resources.model(model, list) : nullptr);
  }
  joint_offsets_.assign(snapshot.joints.size(), kNone);

  const FrameBlock frame = make_frame_block(snapshot);
  const std::uint32_t frame_offset = list.add_uniform(frame);
  // By all of the scene's lights, so that the programs do not change as the camera turns.
  const bool one_sun =
      snapshot.lights.size() == 1 && snapshot.lights[0].light.type == LightType::Directional;

  for (const Batch& batch :
       draw_list_.build(snapshot, models_, Frustum(frame.view_projection), list)) {
    const GpuPrimitive& primitive = *batch.primitive;
    const std::uint32_t variant = variant_of(batch, one_sun ? 0 : kManyLights);
    rhi::Draw draw{
        .pipeline = pipelines.mesh(
            {variant, primitive.data->topology, batch.item->mirrored, batch.factors->double_sided},
            list),
        .indices = {primitive.indices},
        .index_type =
            primitive.data->wide_indices ? rhi::IndexType::Uint32 : rhi::IndexType::Uint16,
        .count = primitive.data->index_count,
        .instances = batch.count,
    };
    draw.streams[kVertexStream] = {primitive.vertices};
    draw.streams[kInstanceStream] = {.offset = batch.instances};
    draw.uniforms[kFrameBlock] = frame_offset;
    draw.uniforms[kMaterialBlock] = list.add_uniform(material_block(batch));
    for (int slot = 0; slot < kTextureSlots; ++slot) {
      if ((variant & kFirstMap << slot) != 0) draw.textures[slot] = primitive.material->maps[slot];
    }
    if ((variant & kSkin) != 0) {
      draw.streams[kSkinStream] = {primitive.skin_vertices};
      draw.uniforms[kJointsBlock] = add_joints(snapshot, *batch.item, list);
    }
    if ((variant & kMorphs) != 0) {
      draw.textures[kMorphTexture] = {primitive.morph_deltas, kUnfiltered};
      draw.uniforms[kMorphsBlock] = add_morphs(snapshot, batch, list);
    }
    list.draw(draw);
  }
}

std::uint32_t MeshPass::add_joints(const Snapshot& snapshot, const DrawItem& item,
                                   rhi::CommandList& list) {
  std::uint32_t& offset = joint_offsets_[item.first_joint];
  if (offset == kNone) {
    const auto room = list.add_uniforms<Affine>(mesh_of(snapshot, item).joint_bounds.size());
    std::copy_n(&snapshot.joints[item.first_joint], room.items.size(), room.items.begin());
    offset = room.offset;
  }
  return offset;
}

}  // namespace reprise::render
