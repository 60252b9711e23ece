#include "desktop/folder_watcher.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

#include "base/os/thread.h"

namespace reprise::desktop {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

// An exporter writes several files in a row; but one that is saved all the time holds up no other.
constexpr int kQuietMs = 50;
constexpr std::chrono::seconds kLongestBurst{1};

bool is_ignored(std::string_view name) { return name.starts_with('.') || name.ends_with('~'); }

Error cannot_watch(const std::string& what) {
  const std::string cause = errno == ENOSPC   ? "raise fs.inotify.max_user_watches"
                            : errno == EMFILE ? "raise fs.inotify.max_user_instances"
                                              : std::generic_category().message(errno);
  return {ErrorCode::Io, what + " cannot be watched for changes: " + cause};
}

}  // namespace

FolderWatcher::FolderWatcher(int events, int interrupt, Changed changed)
    : events_(events), interrupt_(interrupt), changed_(std::move(changed)) {}

FolderWatcher::~FolderWatcher() {
  if (!thread_.joinable()) return;
  eventfd_write(interrupt_.number(), 1);
  thread_.join();
}

Result<std::unique_ptr<FolderWatcher>> FolderWatcher::create(Changed changed) {
  const int interrupt = eventfd(0, EFD_CLOEXEC);
  const int events = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
  std::unique_ptr<FolderWatcher> watcher(new FolderWatcher(events, interrupt, std::move(changed)));
  if (events < 0 || interrupt < 0) return cannot_watch("files");
  watcher->thread_ = os::start_thread("reprise-watch", [own = watcher.get()] { own->run(); });
  return watcher;
}

Result<std::unique_ptr<FolderWatcher>> FolderWatcher::start(const std::string& folder, Depth depth,
                                                            Changed changed) {
  Result<std::unique_ptr<FolderWatcher>> watcher = create(std::move(changed));
  if (!watcher) return watcher;
  if (const Result<> added = (*watcher)->add(folder, depth); !added) return added.error();
  return watcher;
}

Result<> FolderWatcher::add(const std::string& folder, Depth depth, const std::string& prefix) {
  const std::lock_guard lock(mutex_);
  return watch({folder, prefix, depth}, nullptr);
}

Result<> FolderWatcher::watch(const Folder& folder, Saved* found) {
  const int id = inotify_add_watch(events_.number(), folder.path.c_str(),
                                   IN_CLOSE_WRITE | IN_MOVED_TO | IN_ONLYDIR | IN_EXCL_UNLINK |
                                       (folder.depth == Depth::Tree ? IN_CREATE : 0));
  if (id < 0) return cannot_watch(folder.path + ": the folder");
  folders_.insert_or_assign(id, folder);  // A folder that is renamed keeps its id.
  if (folder.depth == Depth::Folder && found == nullptr) return {};
  std::error_code error;
  for (fs::directory_iterator it(folder.path, error), end; it != end; it.increment(error)) {
    const std::string name = it->path().filename();
    if (is_ignored(name)) continue;
    if (!fs::is_directory(it->symlink_status(error))) {
      if (found != nullptr) found->emplace(folder.prefix + name, it->path());
    } else if (folder.depth == Depth::Tree) {
      // One that has gone, or that may not be read, holds no file of the game's.
      Result<> below = watch({it->path(), folder.prefix + name + "/", Depth::Tree}, found);
      if (!below && access(it->path().c_str(), R_OK) == 0) return below;
    }
  }
  return {};
}

void FolderWatcher::read_events(Saved& saved) {
  alignas(inotify_event) char buffer[8192];
  const ssize_t size = read(events_.number(), buffer, sizeof buffer);
  const std::lock_guard lock(mutex_);
  for (const char* at = buffer; at < buffer + std::max<ssize_t>(size, 0);) {
    const auto* event = reinterpret_cast<const inotify_event*>(at);
    at += sizeof(inotify_event) + event->len;
    if ((event->mask & IN_Q_OVERFLOW) != 0) {
      // Any file may have changed.
      for (const auto& [id, folder] : std::map(folders_)) (void)watch(folder, &saved);
    }
    if ((event->mask & IN_IGNORED) != 0) folders_.erase(event->wd);
    const auto found = folders_.find(event->wd);
    if (found == folders_.end() || event->len == 0 || is_ignored(event->name)) continue;
    const Folder& folder = found->second;
    const std::string path = folder.path + "/" + event->name;
    if ((event->mask & IN_ISDIR) == 0) {
      if ((event->mask & IN_CREATE) == 0) saved.emplace(folder.prefix + event->name, path);
    } else if (folder.depth == Depth::Tree) {
      (void)watch({path, folder.prefix + event->name + "/", Depth::Tree}, &saved);
    }
  }
}

void FolderWatcher::run() {
  Saved saved;
  Clock::time_point burst_began;
  for (;;) {
    pollfd ready[] = {{events_.number(), POLLIN}, {interrupt_.number(), POLLIN}};
    const int count = poll(ready, 2, saved.empty() ? -1 : kQuietMs);
    if (ready[1].revents != 0) return;
    if (saved.empty()) burst_began = Clock::now();
    if (count > 0) read_events(saved);
    if (count != 0 && Clock::now() < burst_began + kLongestBurst) continue;
    std::vector<std::string> paths;
    for (const auto& [name, path] : std::exchange(saved, {})) {
      // An editor's temporary file has been renamed or removed by now.
      if (std::error_code absent; fs::is_regular_file(path, absent)) paths.push_back(name);
    }
    if (!paths.empty()) changed_(paths);
  }
}

}  // namespace reprise::desktop
