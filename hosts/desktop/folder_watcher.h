#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "base/os/file.h"
#include "reprise/result.h"

namespace reprise::desktop {

// Tells of the files that were written and closed, or renamed into place, once a burst of saves is
// over. Hidden files, backups that end in '~' and removals are left out. Its thread sleeps while
// nothing changes. Thread: any; `changed` runs on the watcher's own, and must not destroy it.
class FolderWatcher {
 public:
  // Sorted, each once, and relative to the folder unless `add` gave a prefix.
  using Changed = std::function<void(const std::vector<std::string>& paths)>;
  enum class Depth { Folder, Tree };  // A tree includes the folders that are made later.

  static Result<std::unique_ptr<FolderWatcher>> create(Changed changed);  // With no folder yet.
  static Result<std::unique_ptr<FolderWatcher>> start(const std::string& folder, Depth depth,
                                                      Changed changed);
  // Waits for a call that is under way.
  ~FolderWatcher();
  FolderWatcher(const FolderWatcher&) = delete;
  FolderWatcher& operator=(const FolderWatcher&) = delete;

  Result<> add(const std::string& folder, Depth depth, const std::string& prefix = {});

 private:
  struct Folder {
    std::string path;
    std::string prefix;
    Depth depth;
  };
  using Saved = std::map<std::string, std::string>;  // From the path to tell to the system's.

  FolderWatcher(int events, int interrupt, Changed changed);
  // With the mutex held. Unless `found` is null, it gets the files that are there already.
  Result<> watch(const Folder& folder, Saved* found);
  void read_events(Saved& saved);
  void run();

  const os::Handle events_;
  const os::Handle interrupt_;
  const Changed changed_;
  std::mutex mutex_;
  std::map<int, Folder> folders_;
  std::thread thread_;
};

}  // namespace reprise::desktop
