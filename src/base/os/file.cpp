#include "base/os/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <ctime>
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
          .changed_ns = nanoseconds(status.st_ctim),
          .used_ns = nanoseconds(status.st_atim)};
}

}  // namespace

Result<FileInfo> file_info(const std::string& path) {
  struct stat64 status{};
  if (stat64(path.c_str(), &status) != 0) return system_error(path);
  return info_of(status);
}

Result<FileInfo> settled_file_info(const std::string& path) {
  constexpr std::int64_t kLongestTickNs = 20'000'000;
  Result<FileInfo> info = file_info(path);
  if (!info) return info;
  const auto is_within_tick = [changed = info->changed_ns] {
    timespec now{};
    clock_gettime(CLOCK_REALTIME_COARSE, &now);  // The clock that dates files.
    return nanoseconds(now) <= changed && changed < nanoseconds(now) + kLongestTickNs;
  };
  if (!is_within_tick()) return info;
  while (is_within_tick()) usleep(250);
  return file_info(path);
}

bool is_unchanged(const FileInfo& before, const FileInfo& after) {
  return before.device == after.device && before.id == after.id && before.size == after.size &&
         before.modified_ns == after.modified_ns && before.changed_ns == after.changed_ns;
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

void mark_used(const std::string& path) {
  std::array<timespec, 2> times{{{}, {.tv_nsec = UTIME_OMIT}}};
  clock_gettime(CLOCK_REALTIME, times.data());
  utimensat(AT_FDCWD, path.c_str(), times.data(), 0);
}

}  // namespace reprise::os
