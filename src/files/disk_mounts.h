#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "reprise/files.h"

namespace reprise {

// A folder that is first looked at when a file is opened, which is never on the host's thread.
std::shared_ptr<const Mount> lazy_folder_mount(std::string folder);
// Takes paths of the operating system, and confines nothing: for files that a user names on a
// command line, which may refer to others anywhere.
std::shared_ptr<const Mount> whole_disk_mount();

// Mounts for the models on disk that a host names. The engine shares a model among views whose
// mount is the same, so a file keeps its mount. Thread: any; it never touches the disk.
class FileMounts {
 public:
  // `folder` is empty or ends in a slash. Unlike the files that it refers to, the named one may be
  // a link out of the folder.
  std::shared_ptr<const Mount> mount_for(const std::string& folder, const std::string& name);

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const Mount>> mounts_;
};

}  // namespace reprise
