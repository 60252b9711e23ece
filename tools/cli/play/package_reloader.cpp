#include "cli/play/package_reloader.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "base/one_line.h"
#include "files/mount_path.h"
#include "files/package_mount.h"

namespace reprise::cli {
namespace {

constexpr std::size_t kMaxNotedPaths = 1U << 14U;  // Past these, any file counts.

}  // namespace

// So that a screenshot or a note that is saved beside the package does not start it again.
class PackageReloader::NotingMount final : public Mount {
 public:
  NotingMount(PackageReloader& reloader, std::shared_ptr<const Mount> files)
      : reloader_(reloader), files_(std::move(files)) {}

  Result<std::shared_ptr<File>> open(std::string_view path) const override {
    reloader_.note(path);
    return files_->open(path);
  }
  Result<std::shared_ptr<File>> open_within(std::string_view path,
                                            std::uint64_t max_bytes) const override {
    reloader_.note(path);
    return files_->open_within(path, max_bytes);
  }
  std::string stamp(std::string_view path) const override { return files_->stamp(path); }
  std::vector<std::string> names_in(std::string_view folder) const override {
    return files_->names_in(folder);
  }

 private:
  PackageReloader& reloader_;
  std::shared_ptr<const Mount> files_;
};

PackageReloader::Connection PackageReloader::connect(Runtime& runtime) {
  const std::lock_guard lock(watcher_mutex_);
  runtime_ = &runtime;
  return Connection(this);
}

void PackageReloader::Disconnect::operator()(PackageReloader* reloader) const {
  const std::lock_guard lock(reloader->watcher_mutex_);
  reloader->watcher_.reset();
  reloader->runtime_ = nullptr;
}

std::shared_ptr<const Mount> PackageReloader::follow(const ModelSource& source,
                                                     std::shared_ptr<const Mount> files) {
  const std::lock_guard lock(watcher_mutex_);
  if (runtime_ == nullptr) return files;
  const std::string root = files ? package_root(source.package.disk_path) : "";
  if (std::exchange(watched_, root) != root) watcher_.reset();
  if (!files) return nullptr;
  if (!watcher_) {
    using desktop::FolderWatcher;
    std::error_code ignored;
    const bool is_folder = std::filesystem::is_directory(root, ignored);
    const std::filesystem::path zip = std::filesystem::canonical(root, ignored);
    const auto changed = [this, runtime = runtime_, source, is_folder,
                          name = zip.filename().string()](const std::vector<std::string>& paths) {
      const auto counts = [&](const auto& it) { return is_folder ? is_in_use(it) : it == name; };
      if (std::ranges::any_of(paths, counts)) reload(*runtime, source);
    };
    Result<std::unique_ptr<FolderWatcher>> watcher =
        is_folder ? FolderWatcher::start(root, FolderWatcher::Depth::Tree, changed)
                  : FolderWatcher::start(zip.parent_path(), FolderWatcher::Depth::Folder, changed);
    if (watcher) {
      watcher_ = *std::move(watcher);
    } else {
      log_.warning("the package will not be reloaded: " + watcher.error().message);
    }
  }
  return std::make_shared<NotingMount>(*this, std::move(files));
}

void PackageReloader::note(std::string_view path) {
  constexpr std::size_t kLongestPath = 4096;
  const Result<std::string> normal = normalize_mount_path(path);
  if (!normal || normal->size() > kLongestPath) return;
  const std::lock_guard lock(mutex_);
  if (asked_for_.size() < kMaxNotedPaths) asked_for_.insert(*normal);
}

bool PackageReloader::is_in_use(const std::string& path) {
  const std::lock_guard lock(mutex_);
  return path.ends_with(".lua") || asked_for_.contains(path) || asked_for_.size() == kMaxNotedPaths;
}

void PackageReloader::reload(Runtime& runtime, const ModelSource& source) {
  {
    const std::lock_guard lock(mutex_);
    has_reloaded_ = true;
  }
  const Result<> opened = runtime.open_model(kMainView, source);
  if (!opened) log_.warning("the package was not reloaded: " + opened.error().message);
}

bool PackageReloader::forgives(const Error& error) {
  const std::lock_guard lock(mutex_);
  if (!has_reloaded_) return false;
  const std::string line = one_line(error.message);
  std::fprintf(stderr, "reprise: %s\n", line.c_str());
  forgiven_.insert(line);
  return true;
}

bool PackageReloader::has_forgiven(const std::string& message) {
  const std::lock_guard lock(mutex_);
  return forgiven_.contains(message);
}

}  // namespace reprise::cli
