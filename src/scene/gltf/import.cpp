#include "scene/gltf/import.h"
#include "scene/vertex_streams.h"

#include <fmt/core.h>

#include <set>

#include "scene/deform.h"
#include "scene/gltf/clips.h"
#include "scene/gltf/compression.h"
#include "scene/gltf/nodes.h"
#include "scene/uv_density.h"

namespace reprise::gltf {
namespace {

bool is_supported(std::string_view extension) {
  constexpr std::string_view kAlways[] = {"EXT_mesh_gpu_instancing",
                                          "KHR_animation_pointer",
                                          "KHR_lights_punctual",
                                          "KHR_materials_anisotropy",
                                          "KHR_materials_clearcoat",
                                          "KHR_materials_emissive_strength",
                                          "KHR_materials_ior",
                                          "KHR_materials_iridescence",
                                          "KHR_materials_pbrSpecularGlossiness",
                                          "KHR_materials_sheen",
                                          "KHR_materials_specular",
                                          "KHR_materials_transmission",
                                          "KHR_materials_unlit",
                                          "KHR_materials_variants",
                                          "KHR_materials_volume",
                                          "KHR_mesh_quantization",
                                          "KHR_node_visibility",
                                          "KHR_texture_transform"};
  return std::ranges::find(kAlways, extension) != std::end(kAlways) ||
         (kWithMeshopt && extension == "KHR_meshopt_compression") ||
         (kWithDraco && extension == "KHR_draco_mesh_compression") ||
         (kWithMeshopt && extension == "EXT_meshopt_compression") ||
         (kWithKtx2 && extension == "KHR_texture_basisu") ||
         (kWithWebp && extension == "EXT_texture_webp");
}

void check_version_and_extensions(Document& document) {
  if (!document["asset"].is_object())
    refuse(ErrorCode::BadData, "not a glTF model: its JSON has no asset");
  const Json version = document["asset"]["version"];
  const Json least = document["asset"]["minVersion"];
  if (!(version.text().starts_with("2.") || version.text() == "2") || least.text("2.0") != "2.0") {
    refuse(ErrorCode::Unsupported,
           fmt::format("it is glTF {:.20}; only 2.0 is read", version.text()));
  }
  const Json required = document["extensionsRequired"];
  for (std::uint32_t i = 0; i < required.size(); ++i) {
    if (const std::string_view name = required.at(i).text(); !is_supported(name)) {
      refuse(ErrorCode::Unsupported,
             fmt::format("it requires the unsupported extension {:.100}", name));
    }
  }
  const Json used = document["extensionsUsed"];
  for (std::uint32_t i = 0; i < used.size(); ++i) {
    if (const std::string_view name = used.at(i).text(); !is_supported(name)) {
      document.warn(fmt::format("the optional extension {:.100} is ignored", name));
    }
  }
}

// What the meshes and clips will take, going by their counts alone.
std::uint64_t declared_bytes(const Document& document) {
  const auto count = [&](const Json& index) -> std::uint64_t {
    return index ? element_count(document.follow(index, "accessors")) : 0;
  };
  std::uint64_t bytes = 0;
  for (std::uint32_t mesh = 0; mesh < document["meshes"].size(); ++mesh) {
    const Json primitives = document["meshes"].at(mesh)["primitives"];
    for (std::uint32_t i = 0; i < primitives.size(); ++i) {
      const Json primitive = primitives.at(i);
      const std::uint64_t positions = count(primitive["attributes"]["POSITION"]);
      const std::uint64_t indices = primitive["indices"] ? count(primitive["indices"]) : positions;
      const std::uint64_t vertex_bytes = sizeof(Vertex) + 16ULL * primitive["targets"].size();
      bytes += indices * 4 + std::min(positions, indices) * vertex_bytes;
    }
  }
  std::set<std::uint32_t> outputs;
  for (std::uint32_t clip = 0; clip < document["animations"].size(); ++clip) {
    const Json samplers = document["animations"].at(clip)["samplers"];
    for (std::uint32_t i = 0; i < samplers.size(); ++i) {
      const Json output = samplers.at(i)["output"];
      if (!outputs.insert(output.integer()).second) continue;
      const Accessor keys = describe_accessor(document.follow(output, "accessors"));
      bytes += std::uint64_t{keys.count} * keys.width * sizeof(float);
    }
  }
  for (std::uint32_t i = 0; i < document["accessors"].size(); ++i) {
    const Json accessor = document["accessors"].at(i);
    if (accessor["sparse"]) bytes += std::uint64_t{element_count(accessor)} * sizeof(Vec3);
  }
  return bytes;
}

}  // namespace

ModelData import_model(Job& job, const Bytes& file, const ReadFile& read_file,
                       const Progress& progress) {
  const auto stage = [&progress](float from, float to) {
    return [&progress, from, to](float fraction) { progress(from + (to - from) * fraction); };
  };
  Document::Decompress decompress = nullptr;
  if constexpr (kWithMeshopt) decompress = decode_meshopt;
  Document document(job, file, read_file, decompress);
  check_version_and_extensions(document);
  job.require_room(declared_bytes(document));
  ModelData model;
  Accessors accessors(document);
  Materials materials(document, model);
  Meshes meshes(document, accessors, materials, model);
  const auto places = import_nodes(document, accessors, meshes, model, stage(0.05F, 0.3F));
  import_clips(document, accessors, places, model);
  materials.fold_emissive_strengths();
  materials.decode_textures(stage(0.3F, 0.9F));
  measure_uv_density(job, model);
  model.bounds = rest_bounds(model);
  model.warnings = document.take_warnings();
  return model;
}

}  // namespace reprise::gltf
