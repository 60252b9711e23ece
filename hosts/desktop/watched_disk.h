#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "desktop/folder_watcher.h"
#include "files/disk_mounts.h"
#include "reprise/log.h"

namespace reprise::desktop {

// As whole_disk_mount, and watches the files that are opened through it. Thread: any.
class WatchedDisk final : public Mount {
 public:
  // `changed` runs on the watcher's thread, until `stop` returns.
  WatchedDisk(const Log& log, std::function<void()> changed);
  ~WatchedDisk() override { stop(); }
  void stop();

  Result<std::shared_ptr<File>> open(std::string_view path) const override;
  std::string stamp(std::string_view path) const override { return disk_->stamp(path); }
  std::vector<std::string> names_in(std::string_view folder) const override {
    return disk_->names_in(folder);
  }

 private:
  const std::shared_ptr<const Mount> disk_ = whole_disk_mount();
  mutable std::mutex mutex_;
  mutable std::set<std::string> opened_;
  std::unique_ptr<FolderWatcher> watcher_;
};

}  // namespace reprise::desktop
