#pragma once

#include <optional>
#include <string>

namespace reprise::os {

// As a shell matches the name of a file, but in any letter case.
bool matches_wildcards(const std::string& pattern, const std::string& text);
// Reads "0.02" also after the app has chosen a locale with a decimal comma. A string stream would
// too, but adds about 190 KB to an Android library.
std::optional<float> parse_float(const std::string& text);

}  // namespace reprise::os
