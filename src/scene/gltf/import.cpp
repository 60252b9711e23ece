#include "scene/gltf/import.h"

#include <fmt/core.h>

#include "scene/deform.h"
#include "scene/gltf/clips.h"
#include "scene/gltf/compression.h"
#include "scene/gltf/nodes.h"

namespace reprise::gltf {
namespace {

bool is_supported(std::string_view extension) {
  return extension == "KHR_lights_punctual" || extension == "KHR_materials_emissive_strength" ||
         extension == "KHR_materials_unlit" || extension == "KHR_mesh_quantization" ||
         extension == "KHR_texture_transform" ||
         (kWithDraco && extension == "KHR_draco_mesh_compression") ||
         (kWithMeshopt && extension == "EXT_meshopt_compression") ||
         (kWithWebp && extension == "EXT_texture_webp");
}

void check_version_and_extensions(Document& document) {
  if (!document["asset"].is_object())
    refuse(ErrorCode::BadData, "not a glTF model: its JSON has no asset");
  const Json version = document["asset"]["version"];
  const Json least = document["asset"]["minVersion"];
  if (!version.text().starts_with("2.") || least.text("2.0") != "2.0") {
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

}  // namespace

ModelData import_model(Job& job, const Bytes& file, const ReadFile& read_file,
                       const Progress& progress) {
  const auto stage = [&progress](float from, float to) {
    return [&progress, from, to](float fraction) { progress(from + (to - from) * fraction); };
  };
  Document document(job, file, read_file);
  check_version_and_extensions(document);
  ModelData model;
  Accessors accessors(document);
  Materials materials(document, model);
  Meshes meshes(document, accessors, materials, model);
  const auto places = import_nodes(document, accessors, meshes, model, stage(0.05F, 0.3F));
  import_clips(document, accessors, places, model);
  materials.decode_textures(stage(0.3F, 0.9F));
  model.bounds = rest_bounds(model);
  model.warnings = document.take_warnings();
  return model;
}

}  // namespace reprise::gltf
