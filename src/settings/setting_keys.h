#pragma once

#include <optional>
#include <string_view>

#include "reprise/result.h"
#include "reprise/settings.h"

namespace reprise {

// Sets a key such as "gpu.msaa" from text, in which commas separate the items of a list.
// With no value, a switch or a key of the game becomes "true". An error names the key but no
// source.
Result<> apply_setting(std::string_view key, std::optional<std::string_view> value,
                       Settings& settings);

}  // namespace reprise
