#pragma once

#include <string>
#include <string_view>

#include "reprise/result.h"

namespace reprise {

// Resolves "." and "..", and refuses a path that is absolute or climbs out of its mount.
Result<std::string> normalize_mount_path(std::string_view path);

}  // namespace reprise
