#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/result.h"
#include "scene/model_data.h"

// The errors of a scene's calls that name a copy of a model, or something in it.

namespace reprise {

Error not_a_copy();
// The index of the first of that name.
Result<std::uint32_t> find_name(const ModelData& model, const std::vector<std::string>& names,
                                const char* kind, std::string_view name);

}  // namespace reprise
