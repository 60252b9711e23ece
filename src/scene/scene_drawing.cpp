// What a scene does with reprise/drawing.h.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <new>

#include "reprise/scene.h"
#include "scene/copy_names.h"
#include "scene/make_primitive.h"
#include "scene/scene_state.h"

namespace reprise {
namespace {

constexpr int kMostCells = 256;

static_assert(sizeof(Particle) == 10 * sizeof(float), "particles are compared as bytes");

CopyDrawing& drawing_of(ModelCopy& copy) {
  if (!copy.drawing) copy.drawing = std::make_unique<CopyDrawing>();
  return *copy.drawing;
}

template <class T>
Result<> set_in_material(SceneState& scene, Node copy, std::string_view name,
                         T CopyDrawing::OwnMaterial::* field, const T& value) {
  ModelCopy* target = scene.copy_of(copy);
  if (target == nullptr) return not_a_copy();
  const ModelData& data = *target->data;
  const auto first = find_name(data, data.material_names, "material", name);
  if (!first) return first.error();
  // A made model's parts may share a name.
  for (std::uint32_t i = *first; i < data.materials.size(); ++i) {
    if (data.material_names[i] != name) continue;
    scene.changed |= std::exchange(drawing_of(*target).materials[i].*field, value) != value;
  }
  return {};
}

}  // namespace

Result<> Scene::set_particles(Node node, std::span<const Particle> particles,
                              const ParticleStyle& style) try {
  if (!contains(node)) return Error{ErrorCode::InvalidArgument, "set_particles: the node is gone"};
  if (std::min(style.columns, style.rows) < 1 || std::max(style.columns, style.rows) > kMostCells) {
    return Error{ErrorCode::InvalidArgument,
                 fmt::format("set_particles: columns and rows are each from 1 to {}", kMostCells)};
  }
  if (!std::isfinite(style.aspect)) {
    return Error{ErrorCode::InvalidArgument, "set_particles: aspect is not finite"};
  }
  SceneDrawing& drawing = state_->drawing;
  SceneDrawing::Emitter& emitter = drawing.emitters[node.slot];
  const std::size_t others = drawing.particle_count - emitter.particles.size();
  if (others + particles.size() > kMaxParticles) {
    return Error{ErrorCode::TooLarge,
                 fmt::format("set_particles: a scene holds at most {} particles", kMaxParticles)};
  }
  const bool same = particles.size() == emitter.particles.size() &&
                    (particles.empty() || std::memcmp(particles.data(), emitter.particles.data(),
                                                      particles.size_bytes()) == 0);
  if (!same) {
    // Room to spare, or a count that creeps up would allocate in every frame.
    if (particles.size() > emitter.particles.capacity()) {
      emitter.particles.reserve(std::max(particles.size(), 2 * emitter.particles.capacity()));
    }
    emitter.particles.assign(particles.begin(), particles.end());
    drawing.particle_count = others + particles.size();
  }
  const bool restyled = std::exchange(emitter.style, style) != style;
  state_->changed |= !same || (restyled && !particles.empty());
  return {};
} catch (const std::bad_alloc&) {
  return Error{ErrorCode::Full, "set_particles: out of memory"};
}

Result<> Scene::set_mesh(Node copy, const MeshDesc& mesh, std::size_t part) try {
  ModelCopy* target = state_->copy_of(copy);
  if (target == nullptr) return not_a_copy();
  const ModelData& data = *target->data;
  if (data.nodes.size() != 1 || data.nodes.front().mesh != 0) {
    refuse(ErrorCode::InvalidArgument, "the model did not come from make_model");
  }
  if (part >= data.materials.size()) {
    refuse(ErrorCode::InvalidArgument, fmt::format("the model has no part {}", part));
  }
  auto geometry = std::make_shared<ModelData>();
  Mesh& changed = geometry->meshes.emplace_back();
  for (const Primitive& kept : state_->mesh_of(copy.slot).primitives) {
    if (kept.material != part) changed.primitives.push_back(kept);
  }
  if (!mesh.positions.empty() || !mesh.indices.empty()) {
    Job job;
    const auto place = std::ranges::upper_bound(changed.primitives, part, {}, &Primitive::material);
    changed.primitives.insert(place, make_primitive(job, mesh))->material = part;
  }
  for (const Primitive& primitive : changed.primitives) grow(changed.bounds, primitive.bounds);
  drawing_of(*target).geometry = std::move(geometry);
  state_->changed = true;
  return {};
} catch (const Refusal& refusal) {
  return Error{refusal.error.code, "set_mesh: " + refusal.error.message};
} catch (const std::bad_alloc&) {
  return Error{ErrorCode::Full, "set_mesh: out of memory"};
}

Result<> Scene::set_texture(Node copy, std::string_view material, const DynamicTexture& texture) {
  return set_in_material(*state_, copy, material, &CopyDrawing::OwnMaterial::base_color, texture);
}

Result<> Scene::set_shader(Node copy, std::string_view material, const ShaderMaterial& shader) {
  if (!std::isfinite(shader.reach) || shader.reach < 0) {
    return Error{ErrorCode::InvalidArgument, "set_shader: reach is negative or not finite"};
  }
  // It would differ from itself, and so wake the view at each call.
  for (const auto& parameter : shader.parameters) {
    if (std::ranges::any_of(parameter, [](float value) { return std::isnan(value); })) {
      return Error{ErrorCode::InvalidArgument, "set_shader: a parameter is not a number"};
    }
  }
  return set_in_material(*state_, copy, material, &CopyDrawing::OwnMaterial::code, shader);
}

}  // namespace reprise
