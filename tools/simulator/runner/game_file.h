#pragma once

#include <string>

#include "reprise/result.h"

namespace reprise::sim {

// Refuses a file that is no Linux library for this machine, and says what is needed instead.
Result<> check_game_file(const std::string& path);

}  // namespace reprise::sim
