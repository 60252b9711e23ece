#include "scene/gltf/meshes.h"

#include <fmt/core.h>

#include "base/os/large_blocks.h"
#include "scene/gltf/primitive_source.h"
#include "scene/morph_deltas.h"
#include "scene/normals.h"
#include "scene/packing.h"

namespace reprise::gltf {
namespace {

// Exporters write NaN for the attributes of degenerate triangles, and those models draw well.
float or_zero(float value) { return std::isfinite(value) ? value : 0; }

void read_vertices(Job& job, const Json& json, PrimitiveSource& source,
                   const Materials::UvSets& uv_sets, Primitive& primitive) {
  // Spare components are dropped: Assimp writes texture coordinates with three.
  const auto normals = source.attribute("NORMAL", 3, 4);
  auto tangents = normals ? source.attribute("TANGENT", 3, 4) : std::nullopt;
  if (tangents && tangents->width == 3) tangents.reset();  // They lack their handedness.
  auto colors = source.attribute("COLOR_0", 3, 4);
  if (colors) colors->normalized = true;  // Integers can mean nothing else.
  const std::array uvs = {source.attribute(fmt::format("TEXCOORD_{}", uv_sets[0]), 2, 4),
                          source.attribute(fmt::format("TEXCOORD_{}", uv_sets[1]), 2, 4)};
  job.spend(std::uint64_t{source.vertex_count()} * sizeof(Vertex));
  os::LargeVector<Vertex> vertices(source.vertex_count());
  for (std::uint32_t i = 0; i < vertices.size(); ++i) {
    job.check_cancelled();
    Vertex& vertex = vertices[i];
    const std::uint32_t at = source.element(i);
    vertex.position = source.positions().vec3(at);
    if (!is_finite(vertex.position)) json.fail("has a position that is not finite");
    grow(primitive.bounds, {vertex.position, vertex.position});
    if (normals) vertex.normal = pack_direction(normals->vec3(at));
    if (tangents) vertex.tangent = pack_direction(tangents->vec3(at), tangents->number(at, 3));
    for (int set = 0; set < 2; ++set) {
      if (uvs[set])
        vertex.uv[set] = {or_zero(uvs[set]->number(at, 0)), or_zero(uvs[set]->number(at, 1))};
    }
    if (colors) {
      const Vec3 rgb = colors->vec3(at);
      vertex.color =
          pack_color({rgb.x, rgb.y, rgb.z, colors->width == 4 ? colors->number(at, 3) : 1});
    }
  }
  std::span<const std::uint32_t> triangles;
  if (source.topology() == Topology::Triangles) triangles = source.indices();
  primitive.has_normals = mend_normals(vertices, triangles);
  primitive.has_tangents = primitive.has_normals && tangents;
  primitive.uv_sets = uvs[0] ? 1 : 0;
  if (uvs[1]) primitive.uv_sets = 2;
  set_vertices(primitive, vertices);
}

struct Influence {
  float joint = 0;
  float weight = 0;
};

// Keeps the four strongest, scaled so that they sum to exactly 1.
SkinVertex pack_influences(std::vector<Influence>& influences) {
  influences.resize(std::max<std::size_t>(influences.size(), 4));
  std::partial_sort(influences.begin(), influences.begin() + 4, influences.end(),
                    [](const Influence& a, const Influence& b) { return a.weight > b.weight; });
  float sum = 0;
  for (int i = 0; i < 4; ++i) sum += influences[i].weight;
  SkinVertex vertex{.weights = {65535, 0, 0, 0}};
  for (int i = 0; i < 4; ++i) vertex.joints[i] = static_cast<std::uint16_t>(influences[i].joint);
  for (int i = 1; i < 4 && sum > 0; ++i) {
    vertex.weights[i] = to_unorm16(influences[i].weight / sum);
    vertex.weights[0] -= vertex.weights[i];
  }
  return vertex;
}

// Numbers a mesh's joints as they are met, so that the limit is on those that it uses.
std::uint16_t place_joint(const Json& json, std::uint16_t joint, Meshes::JointPlaces& places) {
  const std::uint16_t place = places.try_emplace(joint, places.size()).first->second;
  if (place >= limits::kJoints) {
    json.fail(fmt::format("takes its mesh past the limit of {} joints", limits::kJoints),
              ErrorCode::TooLarge);
  }
  return place;
}

void read_skin(Job& job, const Json& json, const PrimitiveSource& source, Primitive& primitive,
               Mesh& mesh, Meshes::JointPlaces& places) {
  constexpr int kMostSets = 8;
  std::vector<std::pair<Accessor, Accessor>> sets;
  for (int set = 0; set < kMostSets; ++set) {
    auto joints = source.attribute(fmt::format("JOINTS_{}", set), 4, 4);
    const auto weights = source.attribute(fmt::format("WEIGHTS_{}", set), 4, 4);
    if (!joints || !weights) break;
    joints->normalized = false;
    sets.emplace_back(*joints, *weights);
  }
  job.spend(std::uint64_t{source.vertex_count()} * sizeof(SkinVertex));
  const auto positions = view_as<Vec3>(primitive.positions);
  std::vector<SkinVertex> skin(source.vertex_count());
  std::vector<Influence> influences;
  for (std::uint32_t i = 0; i < skin.size(); ++i) {
    job.check_cancelled();
    influences.clear();
    for (const auto& [joints, weights] : sets) {
      for (std::uint32_t part = 0; part < 4; ++part) {
        const Influence influence = {joints.number(source.element(i), part),
                                     or_zero(weights.number(source.element(i), part))};
        if (influence.weight <= 0) continue;
        if (!(influence.joint >= 0 && influence.joint <= UINT16_MAX)) {
          json.fail("has a joint that is out of range");
        }
        influences.push_back(influence);
      }
    }
    skin[i] = pack_influences(influences);
    for (int slot = 0; slot < 4; ++slot) {
      std::uint16_t& joint = skin[i].joints[slot];
      if (skin[i].weights[slot] == 0) {
        joint = 0;
        continue;
      }
      joint = place_joint(json, joint, places);
      mesh.joint_bounds.resize(places.size());
      grow(mesh.joint_bounds[joint], {positions[i], positions[i]});
    }
  }
  primitive.skin_vertices = Bytes::own(std::move(skin));
}

constexpr std::array<std::string_view, 3> kMorphStreams = {"POSITION", "NORMAL", "TANGENT"};

Vec3 morph_delta(const Accessor& accessor, std::uint32_t element) {
  const Vec3 delta = accessor.vec3(element);
  return is_finite(delta) ? delta : Vec3{};
}

// Up to the last that some target changes. Exporters write the others as zeros.
std::uint32_t count_morph_streams(const Job& job, const Json& targets,
                                  const PrimitiveSource& source, const Primitive& primitive) {
  const std::array<bool, 3> present = {true, primitive.has_normals, primitive.has_tangents};
  std::uint32_t streams = 0;
  for (std::uint32_t target = 0; target < targets.size(); ++target) {
    job.check_cancelled();
    for (std::uint32_t stream = streams; stream < 3; ++stream) {
      if (!present[stream]) continue;
      const auto accessor = source.target_attribute(targets.at(target)[kMorphStreams[stream]]);
      for (std::uint32_t i = 0; accessor && i < primitive.vertex_count && streams <= stream; ++i) {
        if (morph_delta(*accessor, source.element(i)) != Vec3{}) streams = stream + 1;
      }
    }
  }
  return streams;
}

void read_morphs(Job& job, const Json& targets, const PrimitiveSource& source, Primitive& primitive,
                 Mesh& mesh) {
  constexpr std::size_t kMostTexels = std::size_t{limits::kMorphRows} * kMorphRowTexels;
  const std::size_t count = primitive.vertex_count;
  // Every vertex of every target is read, so each is charged, whatever is kept of it.
  const std::uint64_t charged = std::uint64_t{count} * targets.size();
  job.spend(charged * sizeof(MorphTexel));
  const std::uint32_t streams = count_morph_streams(job, targets, source, primitive);
  if (streams == 0) return;
  primitive.morph_streams = streams;
  job.require_room(std::uint64_t{count} * streams * sizeof(Vec3));
  std::vector<MorphTexel> texels;
  os::LargeVector<Vec3> deltas;
  for (std::uint32_t target = 0; target < targets.size(); ++target) {
    job.check_cancelled();
    deltas.assign(count * streams, {});
    for (std::uint32_t stream = 0; stream < streams; ++stream) {
      const auto accessor = source.target_attribute(targets.at(target)[kMorphStreams[stream]]);
      for (std::uint32_t i = 0; accessor && i < count; ++i) {
        const Vec3 delta = deltas[i * streams + stream] = morph_delta(*accessor, source.element(i));
        if (stream == 0) grow(mesh.targets[target].reach, {delta, delta});
      }
    }
    const std::optional<MorphSpan> span = pack_morph_target(deltas, streams, kMostTexels, texels);
    if (!span) {
      targets.fail(fmt::format("has more than {} deltas", kMostTexels), ErrorCode::TooLarge);
    }
    primitive.morph_spans.push_back(*span);
  }
  if (texels.size() > kMorphRowTexels) {
    texels.resize((texels.size() + kMorphRowTexels - 1) / kMorphRowTexels * kMorphRowTexels);
  }
  if (texels.size() > charged) job.spend((texels.size() - charged) * sizeof(MorphTexel));
  texels.shrink_to_fit();
  primitive.morph_deltas = Bytes::own(std::move(texels));
}

bool morphs_appearance(const Json& targets) {
  for (std::uint32_t i = 0; i < targets.size(); ++i) {
    if (targets.at(i)["COLOR_0"] || targets.at(i)["TEXCOORD_0"]) return true;
  }
  return false;
}

// An accessor with no data is all zeros, and its count is backed by nothing in the file.
bool has_positions(const Document& document, const Json& primitive) {
  const Json index = primitive["attributes"]["POSITION"];
  if (!index) return false;
  const Json accessor = document.follow(index, "accessors");
  return accessor["bufferView"] || accessor["sparse"] || primitive["targets"] ||
         primitive.extension("KHR_draco_mesh_compression");
}

}  // namespace

std::uint32_t Meshes::use(const Json& index) {
  const Json json = document_.follow(index, "meshes");
  const auto [entry, is_new] = used_.try_emplace(index.integer(), model_.meshes.size());
  if (is_new) model_.meshes.push_back(read_mesh(json));
  return entry->second;
}

Mesh Meshes::read_mesh(const Json& json) {
  const Json primitives = json["primitives"];
  Mesh mesh;
  JointPlaces& joints = joints_.emplace_back();
  bool skinned = false;
  for (std::uint32_t i = 0; i < primitives.size(); ++i) {
    const Json targets = primitives.at(i)["targets"];
    if (targets.size() > limits::kMorphTargets) {
      targets.fail(fmt::format("has more than {} elements", limits::kMorphTargets),
                   ErrorCode::TooLarge);
    }
    if (targets.size() > mesh.targets.size())
      mesh.targets.resize(targets.size(), {.reach = {{}, {}}});
    skinned = skinned || primitives.at(i)["attributes"]["JOINTS_0"];
  }
  name_targets(json, mesh);

  for (std::uint32_t i = 0; i < primitives.size(); ++i) {
    const Json part = primitives.at(i);
    if (!has_positions(document_, part)) {
      document_.warn("a primitive has no positions, and is left out");
      continue;
    }
    PrimitiveSource source(document_, accessors_, part);
    if (source.indices().empty()) continue;
    const Materials::Use material = materials_.use_for(part);
    Primitive primitive{.topology = source.topology(),
                        .material = material.material,
                        .vertex_count = source.vertex_count(),
                        .variants = material.variants};
    read_vertices(document_.job(), part, source, material.uv_sets, primitive);
    if (skinned) read_skin(document_.job(), part, source, primitive, mesh, joints);
    read_morphs(document_.job(), part["targets"], source, primitive, mesh);
    if (part["attributes"]["JOINTS_1"]) {
      document_.warn("a vertex follows only its four strongest joints");
    }
    if (morphs_appearance(part["targets"])) {
      document_.warn("a morph target's colours and texture coordinates are ignored");
    }
    set_indices(primitive, std::move(source.indices()));
    grow(mesh.bounds, primitive.bounds);
    mesh.primitives.push_back(std::move(primitive));
  }
  return mesh;
}

// extras.targetNames is a convention that the specification describes, and extras may hold
// anything.
void Meshes::name_targets(const Json& json, Mesh& mesh) {
  const Json extras = json["extras"];
  const bool named = extras.is_object() && extras["targetNames"].is_array();
  for (std::uint32_t i = 0; i < mesh.targets.size(); ++i) {
    std::string name;
    if (named && i < extras["targetNames"].size() && extras["targetNames"].at(i).is_text()) {
      name = extras["targetNames"].at(i).text();
    }
    if (name.empty()) name = std::to_string(i);
    const auto [entry, is_new] = morph_names_.try_emplace(name, model_.morph_names.size());
    if (is_new) model_.morph_names.push_back(name);
    mesh.targets[i].name = entry->second;
  }
}

}  // namespace reprise::gltf
