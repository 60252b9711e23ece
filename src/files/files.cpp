#include "reprise/files.h"

#include <mutex>
#include <vector>

#include "files/mount_path.h"

namespace reprise {

struct Files::List {
  struct Entry {
    std::shared_ptr<const Mount> mount;
    std::string prefix;  // Empty, or ends in '/'.
  };

  std::vector<Entry> copy() {
    const std::lock_guard lock(mutex);
    return entries;
  }

  std::mutex mutex;            // Never held while a mount is called.
  std::vector<Entry> entries;  // Latest first.
};

Files::Files() : list_(std::make_unique<List>()) {}
Files::~Files() = default;

Result<> Files::mount(std::shared_ptr<const Mount> mount, std::string_view under) {
  if (!mount || mount.get() == this) {
    return Error{ErrorCode::InvalidArgument, "a mount cannot be null, or the list itself"};
  }
  std::string prefix;
  if (!under.empty()) {
    const Result<std::string> normal = normalize_mount_path(under);
    if (!normal) return normal.error();
    prefix = *normal + '/';
  }
  const std::lock_guard lock(list_->mutex);
  list_->entries.insert(list_->entries.begin(), {std::move(mount), std::move(prefix)});
  return {};
}

Result<> Files::unmount(const std::shared_ptr<const Mount>& mount) {
  const std::lock_guard lock(list_->mutex);
  if (std::erase_if(list_->entries, [&](const auto& entry) { return entry.mount == mount; }) == 0) {
    return Error{ErrorCode::NotFound, "that mount is not in the list"};
  }
  return {};
}

Result<std::shared_ptr<File>> Files::open(std::string_view path) const {
  const Result<std::string> normal = normalize_mount_path(path);
  if (!normal) return normal.error();
  for (const auto& [mount, prefix] : list_->copy()) {
    if (!normal->starts_with(prefix)) continue;
    Result<std::shared_ptr<File>> file = mount->open(normal->substr(prefix.size()));
    if (file || file.error().code != ErrorCode::NotFound) return file;
  }
  return Error{ErrorCode::NotFound, std::string(path) + ": no such file in any mount"};
}

}  // namespace reprise
