#include "engine/c_api/map_mounts.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "engine/stamped_mount.h"
#include "files/system_error.h"

namespace reprise::c_api {
namespace {

// An app may download over a file at any time, and a mapping of one that shrinks ends the process
// with SIGBUS. So this reads it, into pages that go straight back to the system.
class CopiedFile final : public File {
 public:
  explicit CopiedFile(std::shared_ptr<File> file) : file_(std::move(file)) {}

  const std::string& name() const override { return file_->name(); }
  std::uint64_t size() const override { return file_->size(); }
  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into) const override {
    return file_->read(offset, into);
  }

  Result<Bytes> map() const override {
    const auto length = static_cast<std::size_t>(size());
    if (length == 0) return Bytes{};
    void* start = mmap(nullptr, length, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (start == MAP_FAILED) return system_error(name());
    std::shared_ptr<void> pages(start, [length](void* mapped) { munmap(mapped, length); });
    const std::span copy(static_cast<std::byte*>(start), length);
    const Result<std::size_t> got = read(0, copy);
    if (!got) return got.error();
    return Bytes(copy.first(*got), std::move(pages));
  }

 private:
  std::shared_ptr<File> file_;
};

class LazyFolderMount final : public StampedMount {
 public:
  LazyFolderMount(std::string folder, std::string chosen)
      : folder_(std::move(folder)), chosen_(std::move(chosen)) {}

  Result<std::shared_ptr<File>> open(std::string_view path) const override {
    if (chosen_.empty()) return open_in_folder(path);
    const Result<std::shared_ptr<File>> file =
        path == chosen_ ? open_file(folder_ + chosen_) : open_in_folder(path);
    if (!file) return file.error();
    return std::shared_ptr<File>(std::make_shared<CopiedFile>(*file));
  }

  std::string stamp(std::string_view path) const override {
    struct stat status{};
    const std::string whole = fmt::format("{}/{}", folder_.empty() ? "." : folder_, path);
    stat(whole.c_str(), &status);  // The load reports a failure.
    return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec);
  }

 private:
  Result<std::shared_ptr<File>> open_in_folder(std::string_view path) const {
    const Result<std::shared_ptr<Mount>> mount = folder_mount(folder_.empty() ? "." : folder_);
    if (!mount) return mount.error();
    return (*mount)->open(path);
  }

  std::string folder_;
  std::string chosen_;
};

Result<Bytes> write_and_map(int descriptor, const std::string& name, const Bytes& bytes) {
  const std::size_t size = bytes.size();
  // A write past the process's own limit would end it with SIGXFSZ.
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_FSIZE, &limit);
  if (size > limit.rlim_cur) return Error{ErrorCode::Full, name + ": the file would be too large"};
  for (std::size_t done = 0; done < size;) {
    const ssize_t wrote = write(descriptor, bytes.data() + done, size - done);
    if (wrote < 0 && errno == EINTR) continue;
    if (wrote < 0) return system_error(name);
    done += wrote;
  }
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (start == MAP_FAILED) return system_error(name);
  return Bytes({static_cast<const std::byte*>(start), size},
               std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); }));
}

}  // namespace

std::shared_ptr<const Mount> lazy_folder_mount(std::string folder) {
  return std::make_shared<LazyFolderMount>(std::move(folder), "");
}

std::shared_ptr<const Mount> FileMounts::mount_for(const std::string& folder,
                                                   const std::string& name) {
  const std::string key = folder + name;
  const std::lock_guard lock(mutex_);
  std::erase_if(mounts_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<const Mount> mount = mounts_[key].lock();
  if (!mount) mounts_[key] = mount = std::make_shared<LazyFolderMount>(folder, name);
  return mount;
}

Result<std::shared_ptr<File>> BytesMount::open(std::string_view path) const {
  if (path != kPath) {
    return Error{ErrorCode::NotFound,
                 std::string(path) + ": a map that is opened from bytes cannot use another file"};
  }
  const std::lock_guard lock(mutex_);
  return memory_file(kPath, bytes_);
}

Result<> BytesMount::move_to_disk(const std::string& folder) {
  Bytes in_memory;  // Outlives the locks, since its release calls the host.
  {
    const std::lock_guard lock(mutex_);
    if (on_disk_ || bytes_.empty()) return {};
    in_memory = bytes_;
  }
  mkdir(folder.c_str(), 0700);
  std::string name = folder + "/bytes-XXXXXX";
  const int descriptor = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor < 0) return system_error(folder);
  unlink(name.c_str());
  Result<Bytes> mapped = write_and_map(descriptor, name, in_memory);
  close(descriptor);
  if (!mapped) return mapped.error();

  const std::lock_guard lock(mutex_);
  bytes_ = *std::move(mapped);
  on_disk_ = true;
  return {};
}

}  // namespace reprise::c_api
