#include <sys/stat.h>

#include <cstdlib>

#include "files/mount_path.h"
#include "files/system_error.h"
#include "files/system_file.h"

namespace reprise {
namespace {

Result<std::string> resolve_links(const std::string& path, const std::string& name) {
  const std::unique_ptr<char, decltype(&free)> real(realpath(path.c_str(), nullptr), free);
  if (!real) return system_error(name);
  return std::string(real.get());
}

std::string with_slash(std::string folder) {
  if (!folder.ends_with('/')) folder += '/';
  return folder;
}

class FolderMount final : public Mount {
 public:
  FolderMount(std::string folder, std::string real_folder)
      : folder_(with_slash(std::move(folder))), real_folder_(with_slash(std::move(real_folder))) {}

  Result<std::shared_ptr<File>> open(std::string_view path) const override {
    const Result<std::string> normal = normalize_mount_path(path);
    if (!normal) return normal.error();
    const std::string name = folder_ + *normal;
    const Result<std::string> real = resolve_links(real_folder_ + *normal, name);
    if (!real) return real.error();
    if (!real->starts_with(real_folder_)) {
      return Error{ErrorCode::Denied, name + ": a link takes the path out of its mount"};
    }
    return open_file_as(*real, name);
  }

 private:
  std::string folder_;       // As the user spelt it, for messages.
  std::string real_folder_;  // With every link resolved, and free of the working directory.
};

}  // namespace

Result<std::shared_ptr<Mount>> folder_mount(const std::string& path) {
  Result<std::string> real = resolve_links(path, path);
  if (!real) return real.error();
  struct stat status{};
  if (stat(real->c_str(), &status) != 0) return system_error(path);
  if (!S_ISDIR(status.st_mode)) return system_error(path, ENOTDIR);
  return std::make_shared<FolderMount>(path, std::move(*real));
}

}  // namespace reprise
