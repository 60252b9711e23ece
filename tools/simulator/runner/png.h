#pragma once

#include <string>

#include "reprise/image.h"
#include "reprise/result.h"

namespace reprise::sim {

// Opaque, as an activity's window is shown whatever its alpha.
Result<> write_png(const std::string& path, Image image);

}  // namespace reprise::sim
