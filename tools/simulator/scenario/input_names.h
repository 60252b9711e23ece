#pragma once

#include <optional>
#include <string_view>

namespace reprise::sim {

// NAME as in AKEYCODE_NAME and AMOTION_EVENT_AXIS_NAME.
std::optional<int> key_code(std::string_view name);
std::optional<int> axis_code(std::string_view name);

}  // namespace reprise::sim
