#pragma once

#include "reprise/model.h"
#include "scene/job.h"
#include "scene/model_data.h"

namespace reprise {

// Of the description's triangles alone. Refuses those that make no sense.
Primitive make_primitive(Job& job, const MeshDesc& part);

}  // namespace reprise
