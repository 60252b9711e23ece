#pragma once

#include "scene/gltf/document.h"
#include "scene/job.h"
#include "scene/model_data.h"

namespace reprise::gltf {

// Imports the default scene and what it uses. The result shares no bytes with the files.
ModelData import_model(Job& job, const Bytes& file, const ReadFile& read_file,
                       const Progress& progress);

}  // namespace reprise::gltf
