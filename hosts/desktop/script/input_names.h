#pragma once

#include <optional>
#include <string_view>

#include "reprise/input.h"

namespace reprise::desktop {

// By the names that scenarios use, as in AKEYCODE_NAME and AMOTION_EVENT_AXIS_NAME, in capitals.
std::optional<KeyCode> key_named(std::string_view name);
std::optional<GamepadAxis> axis_named(std::string_view name);

}  // namespace reprise::desktop
