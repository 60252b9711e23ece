#pragma once

#include <memory>

#include "reprise/environment_map.h"
#include "scene/job.h"
#include "scene/model_data.h"

namespace reprise {

// An environment is kept as a model that has nothing else, so that it is loaded, cached, shared,
// restored and freed as models are.
struct EnvironmentAccess {
  // Of a model that was loaded as Content::Kind::Environment.
  static std::shared_ptr<const EnvironmentMap> wrap(std::shared_ptr<const Model> model);
  static const Model* model_of(const EnvironmentMap& map) { return map.model_.get(); }
  static std::shared_ptr<const ModelData> data_of(const EnvironmentMap& map) {
    return {map.model_, &ModelData::of(*map.model_)};
  }
};

// Reads and filters a Radiance picture.
ModelData import_environment(const Job& job, const Bytes& file);

}  // namespace reprise
