#include "desktop/watched_disk.h"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace reprise::desktop {

namespace fs = std::filesystem;

WatchedDisk::WatchedDisk(const Log& log, std::function<void()> changed) {
  auto watcher = FolderWatcher::create([this, tell = std::move(changed)](const auto& paths) {
    std::unique_lock lock(mutex_);
    if (std::ranges::none_of(paths, [&](const auto& it) { return opened_.contains(it); })) return;
    lock.unlock();
    tell();
  });
  watcher ? void(watcher_ = std::move(*watcher)) : log.warning(watcher.error().message);
}

void WatchedDisk::stop() {
  std::unique_lock lock(mutex_);
  const std::unique_ptr<FolderWatcher> ending = std::move(watcher_);
  lock.unlock();
}

Result<std::shared_ptr<File>> WatchedDisk::open(std::string_view path) const {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  if (const std::lock_guard lock(mutex_); watcher_ && !error) {
    opened_.insert(real);
    // It fails for a folder that is not there, and the open then says so.
    (void)watcher_->add(real.parent_path(), FolderWatcher::Depth::Folder, real.parent_path() / "");
  }
  return disk_->open(path);
}

}  // namespace reprise::desktop
