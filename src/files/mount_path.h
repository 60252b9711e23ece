#pragma once

#include <string>
#include <string_view>

#include "reprise/result.h"

namespace reprise {

// Resolves "." and "..", and refuses a path that is absolute or climbs out of its mount.
Result<std::string> normalize_mount_path(std::string_view path);
// The same for a folder, whose path is empty or ends in a slash.
Result<std::string> normalize_mount_folder(std::string_view folder);

}  // namespace reprise
