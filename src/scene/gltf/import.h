#pragma once

#include <functional>
#include <string>

#include "scene/job.h"
#include "scene/model_data.h"

namespace reprise::gltf {

// Takes a path relative to the model, and refuses if it cannot read it.
using ReadFile = std::function<Bytes(const std::string& path)>;
using Progress = std::function<void(float fraction)>;

// Imports the default scene and what it uses. The result shares no bytes with the files.
ModelData import_model(Job& job, const Bytes& file, const ReadFile& read_file,
                       const Progress& progress);

}  // namespace reprise::gltf
