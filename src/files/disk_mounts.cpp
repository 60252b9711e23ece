#include "files/disk_mounts.h"

#include "base/os/folder.h"
#include "files/system_file.h"

namespace reprise {
namespace {

class LazyFolderMount final : public Mount {
 public:
  LazyFolderMount(std::string folder, std::string chosen)
      : folder_(std::move(folder)), chosen_(std::move(chosen)) {}

  Result<std::shared_ptr<File>> open(std::string_view path) const override {
    if (is_chosen(path)) return open_file(folder_ + chosen_);
    const Result<std::shared_ptr<Mount>> mount = folder();
    if (!mount) return mount.error();
    return (*mount)->open(path);
  }

  std::string stamp(std::string_view path) const override {
    if (is_chosen(path)) return stamp_of_file(folder_ + chosen_);
    const Result<std::shared_ptr<Mount>> mount = folder();
    return mount ? (*mount)->stamp(path) : "missing";
  }

  std::vector<std::string> names_in(std::string_view path) const override {
    const Result<std::shared_ptr<Mount>> mount = folder();
    return mount ? (*mount)->names_in(path) : std::vector<std::string>();
  }

 private:
  bool is_chosen(std::string_view path) const { return !chosen_.empty() && path == chosen_; }
  Result<std::shared_ptr<Mount>> folder() const {
    return folder_mount(folder_.empty() ? "." : folder_);
  }

  std::string folder_;
  std::string chosen_;
};

class WholeDiskMount final : public Mount {
 public:
  Result<std::shared_ptr<File>> open(std::string_view path) const override {
    return open_file(std::string(path));
  }
  std::string stamp(std::string_view path) const override {
    return stamp_of_file(std::string(path));
  }
  std::vector<std::string> names_in(std::string_view folder) const override {
    Result<std::vector<std::string>> names = os::list_folder(std::string(folder) + ".");
    return names ? *std::move(names) : std::vector<std::string>();
  }
};

}  // namespace

std::shared_ptr<const Mount> whole_disk_mount() { return std::make_shared<WholeDiskMount>(); }

std::shared_ptr<const Mount> lazy_folder_mount(std::string folder) {
  return std::make_shared<LazyFolderMount>(std::move(folder), "");
}

std::shared_ptr<const Mount> FileMounts::mount_for(const std::string& folder,
                                                   const std::string& name) {
  const std::string key = folder + '\0' + name;
  const std::lock_guard lock(mutex_);
  std::erase_if(mounts_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<const Mount> mount = mounts_[key].lock();
  if (!mount) mounts_[key] = mount = std::make_shared<LazyFolderMount>(folder, name);
  return mount;
}

}  // namespace reprise
