#pragma once

#include <string>
#include <vector>

#include "support/paths.h"

namespace reprise::bench {

// Writes so many models, and gives their paths. Each has WaterBottle's mesh and material, and four
// JPEG maps of 2048 x 2048 that no other has.
std::vector<std::string> write_rows(const test::TempDir& folder, int count);

}  // namespace reprise::bench
