#include "files/mount_path.h"

namespace reprise {

Result<std::string> normalize_mount_path(std::string_view path) {
  const auto leaves = [path] {
    return Error{ErrorCode::Denied, std::string(path) + ": the path leaves its mount"};
  };
  if (path.starts_with('/')) return leaves();
  std::string normal;
  for (std::size_t start = 0; start < path.size();) {
    const std::string_view part = path.substr(start, path.find('/', start) - start);
    start += part.size() + 1;
    if (part == "..") {
      if (normal.empty()) return leaves();
      const std::size_t slash = normal.rfind('/');
      normal.resize(slash == std::string::npos ? 0 : slash);
    } else if (!part.empty() && part != ".") {
      if (!normal.empty()) normal += '/';
      normal += part;
    }
  }
  if (normal.empty() || path.find('\0') != std::string_view::npos) {
    return Error{ErrorCode::InvalidArgument, "'" + std::string(path) + "': not a file name"};
  }
  return normal;
}

Result<std::string> normalize_mount_folder(std::string_view folder) {
  Result<std::string> path = normalize_mount_path(std::string(folder) + "x");
  if (path) path->pop_back();
  return path;
}

}  // namespace reprise
