#include "files/mount_path.h"

#include <filesystem>

namespace reprise {

Result<std::string> normalize_mount_path(std::string_view path) {
  if (path.empty() || path.find('\0') != std::string_view::npos) {
    return Error{ErrorCode::InvalidArgument, "'" + std::string(path) + "': not a file name"};
  }
  const std::filesystem::path normal = std::filesystem::path(path).lexically_normal();
  if (normal.is_absolute() || *normal.begin() == "..") {
    return Error{ErrorCode::Denied, std::string(path) + ": the path leaves its mount"};
  }
  return normal.string();
}

}  // namespace reprise
