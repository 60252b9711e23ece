#include <algorithm>
#include <filesystem>

#include "files/mount_path.h"
#include "files/system_error.h"
#include "reprise/files.h"

namespace reprise {
namespace {

namespace fs = std::filesystem;

class FolderMount final : public Mount {
 public:
  FolderMount(fs::path folder, fs::path real_folder)
      : folder_(std::move(folder)), real_folder_(std::move(real_folder)) {}

  Result<std::shared_ptr<File>> open(std::string_view path) const override {
    const Result<std::string> normal = normalize_mount_path(path);
    if (!normal) return normal.error();
    const std::string name = (folder_ / *normal).string();
    std::error_code failure;
    const fs::path real = fs::canonical(name, failure);
    if (failure) return system_error(name, failure.value());
    if (std::mismatch(real_folder_.begin(), real_folder_.end(), real.begin(), real.end()).first !=
        real_folder_.end()) {
      return Error{ErrorCode::Denied, name + ": a link takes the path out of its mount"};
    }
    return open_file(name);
  }

 private:
  fs::path folder_;       // As the user spelt it, for messages.
  fs::path real_folder_;  // With every link resolved.
};

}  // namespace

Result<std::shared_ptr<Mount>> folder_mount(const std::string& path) {
  std::error_code failure;
  fs::path real = fs::canonical(path, failure);
  if (failure) return system_error(path, failure.value());
  if (!fs::is_directory(real, failure)) return system_error(path, ENOTDIR);
  return std::make_shared<FolderMount>(path, std::move(real));
}

}  // namespace reprise
