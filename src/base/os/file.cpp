#include "base/os/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>

#include "base/os/system_error.h"

namespace reprise::os {
namespace {

std::int64_t nanoseconds(const timespec& time) {
  // Unsigned, since a file may be dated past the year 2262.
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U +
                                   static_cast<std::uint64_t>(time.tv_nsec));
}

FileInfo info_of(const struct stat64& status) {
  FileInfo::Kind kind = FileInfo::Kind::Other;
  if (S_ISREG(status.st_mode)) kind = FileInfo::Kind::Regular;
  if (S_ISDIR(status.st_mode)) kind = FileInfo::Kind::Folder;
  return {.kind = kind,
          .device = status.st_dev,
          .id = status.st_ino,
          .size = static_cast<std::uint64_t>(status.st_size),
          .modified_ns = nanoseconds(status.st_mtim),
          .changed_ns = nanoseconds(status.st_ctim)};
}

}  // namespace

Result<FileInfo> file_info(const std::string& path) {
  struct stat64 status{};
  if (stat64(path.c_str(), &status) != 0) return system_error(path);
  return info_of(status);
}

Handle::~Handle() {
  if (number_ >= 0) close(number_);
}

Result<Handle> Handle::open_to_read(const std::string& path, const std::string& name) {
  Handle file(TEMP_FAILURE_RETRY(open64(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)));
  if (!file) return system_error(name);
  return file;
}

Result<FileInfo> Handle::info(const std::string& name) const {
  struct stat64 status{};
  if (fstat64(number_, &status) != 0) return system_error(name);
  return info_of(status);
}

Result<std::size_t> Handle::read(std::uint64_t offset, std::span<std::byte> into,
                                 const std::string& name) const {
  std::size_t done = 0;
  while (done < into.size()) {
    const ssize_t got = TEMP_FAILURE_RETRY(pread64(number_, into.data() + done, into.size() - done,
                                                   static_cast<off64_t>(offset + done)));
    if (got < 0) return system_error(name);
    if (got == 0) break;
    done += got;
  }
  return done;
}

Result<std::string> real_path(const std::string& path, const std::string& name) {
  const std::unique_ptr<char, decltype(&free)> real(realpath(path.c_str(), nullptr), free);
  if (!real) return system_error(name);
  return std::string(real.get());
}

Result<> remove_file(const std::string& path) {
  if (unlink(path.c_str()) != 0) return system_error(path);
  return {};
}

void touch_file(const std::string& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

}  // namespace reprise::os
