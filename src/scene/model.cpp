#include "reprise/model.h"

#include <fmt/core.h>

#include <new>
#include <numeric>

#include "base/os/large_blocks.h"
#include "scene/blob_pool.h"
#include "scene/images/image_model.h"
#include "scene/job.h"
#include "scene/make_primitive.h"
#include "scene/model_data.h"
#include "scene/normals.h"
#include "scene/packing.h"
#include "scene/uv_density.h"

namespace reprise {
namespace {

void require(bool holds, const char* otherwise) {
  if (!holds) refuse(ErrorCode::InvalidArgument, otherwise);
}

void add_part(Job& job, const MeshDesc& part, std::vector<const Image*>& images, ModelData& model) {
  Mesh& mesh = model.meshes.front();
  Primitive& primitive = mesh.primitives.emplace_back(make_primitive(job, part));
  primitive.material = model.materials.size();
  grow(mesh.bounds, primitive.bounds);
  model.material_names.push_back(part.material_name.empty() ? std::to_string(primitive.material)
                                                            : part.material_name);
  MaterialData& material = model.materials.emplace_back(MaterialData{.factors = part.material});
  if (part.texture == nullptr) return;
  TextureUse& use = material.textures[kBaseColor];
  use.texture = std::find(images.begin(), images.end(), part.texture) - images.begin();
  if (!part.smooth_texture) use.sampler.mag = TextureFilter::Nearest;
  if (use.texture == images.size()) {
    images.push_back(part.texture);
    model.textures.push_back(
        texture_from_premultiplied(job, part.texture->size, part.texture->rgba, true,
                                   part.material.alpha_mode != AlphaMode::Opaque));
  }
}

}  // namespace

Primitive make_primitive(Job& job, const MeshDesc& part) {
  const std::size_t count = part.positions.size();
  const auto fits = [count](const auto& values) {
    return values.empty() || values.size() == count;
  };
  const std::size_t index_count = part.indices.empty() ? count : part.indices.size();
  require(count > 0, "it has no positions");
  require(fits(part.normals) && fits(part.uvs) && fits(part.colors),
          "normals, uvs and colors must each be empty or as long as positions");
  require(index_count % 3 == 0, "its corners are not a multiple of three");
  job.spend(std::uint64_t{count} * sizeof(Vertex) + std::uint64_t{index_count} * 4);

  Primitive primitive;
  primitive.vertex_count = count;
  os::LargeVector<Vertex> vertices(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 position = vertices[i].position = part.positions[i];
    require(is_finite(position), "a position is not finite");
    grow(primitive.bounds, {position, position});
    if (!part.normals.empty()) vertices[i].normal = pack_direction(part.normals[i]);
    if (!part.uvs.empty()) vertices[i].uv[0] = part.uvs[i];
    if (!part.colors.empty()) vertices[i].color = pack_color(part.colors[i]);
  }

  std::vector<std::uint32_t> indices(part.indices.begin(), part.indices.end());
  if (indices.empty()) {
    indices.resize(count);
    std::iota(indices.begin(), indices.end(), 0U);
  }
  require(*std::max_element(indices.begin(), indices.end()) < count,
          "an index is past the last position");
  primitive.has_normals = mend_normals(vertices, indices);
  primitive.uv_sets = part.uvs.empty() ? 0 : 1;
  set_vertices(primitive, vertices);
  set_indices(primitive, std::move(indices));
  return primitive;
}

Model::Model(std::unique_ptr<const ModelData> data) : data_(std::move(data)) {}
Model::~Model() = default;

const std::vector<std::string>& Model::animations() const { return data_->clip_names; }
const std::vector<std::string>& Model::materials() const { return data_->material_names; }
const std::vector<std::string>& Model::morphs() const { return data_->morph_names; }
const std::vector<std::string>& Model::variants() const { return data_->variant_names; }
const std::vector<std::string>& Model::warnings() const { return data_->warnings; }
Bounds Model::bounds() const { return data_->bounds; }

float Model::animation_seconds(std::string_view animation) const {
  const auto found = std::find(animations().begin(), animations().end(), animation);
  return found == animations().end() ? 0 : data_->clips[found - animations().begin()].seconds;
}

Result<std::shared_ptr<const Model>> make_model(std::span<const MeshDesc> parts) {
  if (parts.empty()) return Error{ErrorCode::InvalidArgument, "make_model: there are no parts"};
  std::size_t part = 0;
  try {
    auto model = std::make_unique<ModelData>();
    model->name = "make_model";
    model->meshes.emplace_back();
    model->nodes.push_back({.mesh = 0});
    Job job;
    std::vector<const Image*> images;
    for (; part < parts.size(); ++part) add_part(job, parts[part], images, *model);
    model->bounds = model->meshes.front().bounds;
    measure_uv_density(job, *model);
    hash_blobs(job, *model);
    return ModelData::to_model(std::move(model));
  } catch (const Refusal& refusal) {
    return Error{refusal.error.code,
                 fmt::format("make_model: part {}: {}", part, refusal.error.message)};
  } catch (const std::bad_alloc&) {
    return Error{ErrorCode::Full, "make_model: out of memory"};
  }
}

Result<std::shared_ptr<const Model>> make_model(const MeshDesc& mesh) {
  return make_model(std::span(&mesh, 1));
}

}  // namespace reprise
