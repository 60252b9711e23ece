#pragma once

#include <string>
#include <string_view>

namespace reprise {

// Spells control characters as \xNN, so that a file name cannot forge a line or steer a terminal.
// So too any byte that is not valid UTF-8, which Java and JSON cannot take.
std::string one_line(std::string_view text);

}  // namespace reprise
