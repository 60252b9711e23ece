#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "desktop/folder_watcher.h"
#include "runtime/runtime.h"

namespace reprise::cli {

// Opens the main view's package again when a script is saved, or a file that it has asked for.
// Thread: any. Lifetime: it outlives the engine, and watches only while a Connection lives.
class PackageReloader {
 public:
  struct Disconnect {
    void operator()(PackageReloader* reloader) const;
  };
  using Connection = std::unique_ptr<PackageReloader, Disconnect>;

  explicit PackageReloader(Log log) : log_(std::move(log)) {}

  [[nodiscard]] Connection connect(Runtime& runtime);
  // For each source that loads, with null `files` for a model. Returns what the package should use.
  std::shared_ptr<const Mount> follow(const ModelSource& source,
                                      std::shared_ptr<const Mount> files);
  // From the first reload on, someone is editing: an error is shown, and the run goes on.
  bool forgives(const Error& error);
  bool has_forgiven(const std::string& message);

 private:
  class NotingMount;

  void note(std::string_view path);
  bool is_in_use(const std::string& path);
  void reload(Runtime& runtime, const ModelSource& source);

  const Log log_;
  std::mutex watcher_mutex_;  // For the next three. The watcher's thread never takes it.
  Runtime* runtime_ = nullptr;
  std::string watched_;
  std::unique_ptr<desktop::FolderWatcher> watcher_;

  std::mutex mutex_;
  std::set<std::string> asked_for_;
  bool has_reloaded_ = false;
  std::set<std::string> forgiven_;
};

}  // namespace reprise::cli
