#include "base/os/file.h"
#include "base/os/folder.h"
#include "files/mount_path.h"
#include "files/system_file.h"

namespace reprise {
namespace {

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
    const Result<std::string> real = os::real_path(real_folder_ + *normal, name);
    if (!real) return real.error();
    if (!real->starts_with(real_folder_)) {
      return Error{ErrorCode::Denied, name + ": a link takes the path out of its mount"};
    }
    return open_file_as(*real, name);
  }

  std::string stamp(std::string_view path) const override {
    const Result<std::string> normal = normalize_mount_path(path);
    return normal ? stamp_of_file(real_folder_ + *normal) : "missing";
  }

  std::vector<std::string> names_in(std::string_view folder) const override {
    const Result<std::string> normal = normalize_mount_folder(folder);
    const Result<std::string> real = normal ? os::real_path(real_folder_ + *normal, "") : normal;
    if (!real || !with_slash(*real).starts_with(real_folder_)) return {};
    Result<std::vector<std::string>> names = os::list_folder(*real);
    return names ? *std::move(names) : std::vector<std::string>();
  }

 private:
  std::string folder_;       // As the user spelt it, for messages.
  std::string real_folder_;  // With every link resolved, and free of the working directory.
};

}  // namespace

Result<std::shared_ptr<Mount>> folder_mount(const std::string& path) {
  Result<std::string> real = os::real_path(path, path);
  if (!real) return real.error();
  const Result<os::FileInfo> info = os::file_info(path);
  if (!info) return info.error();
  if (info->kind != os::FileInfo::Kind::Folder) {
    return Error{ErrorCode::NotFound, path + ": Not a directory"};
  }
  return std::make_shared<FolderMount>(path, std::move(*real));
}

}  // namespace reprise
