#pragma once

#include "scene/job.h"
#include "scene/model_data.h"

namespace reprise {

// Sets Primitive::uv_density throughout a model whose meshes are in memory.
void measure_uv_density(const Job& job, ModelData& model);

}  // namespace reprise
