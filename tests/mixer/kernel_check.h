#pragma once

#include <string>

#include "audio/mixer/kernels.h"

namespace reprise::test {

// Runs every kernel on seeded random jobs beside a plain scalar version. Empty if they agree.
std::string first_disagreement(const Kernels& kernels);

}  // namespace reprise::test
