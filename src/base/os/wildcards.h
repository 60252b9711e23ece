#pragma once

#include <string>

namespace reprise::os {

// As a shell matches the name of a file, but in any letter case.
bool matches_wildcards(const std::string& pattern, const std::string& text);

}  // namespace reprise::os
