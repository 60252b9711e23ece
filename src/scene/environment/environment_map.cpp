#include "reprise/environment_map.h"

#include <new>
#include <utility>

#include "scene/environment/environment_access.h"
#include "scene/environment/filter.h"

namespace reprise {

ModelData import_environment(const Job& job, const Bytes& file) {
  ModelData model;
  model.nodes.emplace_back();
  model.environment = filter_environment(job, read_radiance(job, file));
  return model;
}

std::shared_ptr<const EnvironmentMap> EnvironmentAccess::wrap(std::shared_ptr<const Model> model) {
  return std::shared_ptr<const EnvironmentMap>(new EnvironmentMap(std::move(model)));
}

EnvironmentMap::EnvironmentMap(std::shared_ptr<const Model> model) : model_(std::move(model)) {}

Result<std::shared_ptr<const EnvironmentMap>> EnvironmentMap::load(const Bytes& file) try {
  return EnvironmentAccess::wrap(
      ModelData::to_model(std::make_unique<ModelData>(import_environment(Job(), file))));
} catch (const Refusal& refusal) {
  return Error{refusal.error.code, "EnvironmentMap::load: " + refusal.error.message};
} catch (const std::bad_alloc&) {
  return Error{ErrorCode::TooLarge, "EnvironmentMap::load: out of memory"};
}

}  // namespace reprise
