#include "simulator/link/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <new>
#include <utility>

namespace reprise::sim {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

}  // namespace

Error system_failure(const std::string& subject) {
  const int cause = errno;
  return {cause == ENOENT ? ErrorCode::NotFound : ErrorCode::Io,
          subject + ": " + std::strerror(cause)};
}

Result<MappedFile> MappedFile::open(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return system_failure(path);
  if (!S_ISREG(status.st_mode)) return Error{ErrorCode::BadData, path + ": is not a file"};
  if (status.st_size == 0) return MappedFile("");
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) return system_failure(path);
  void* start = mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
  if (start == MAP_FAILED) return system_failure(path);
  return MappedFile({static_cast<const char*>(start), static_cast<std::size_t>(status.st_size)});
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

Result<std::string> read_bytes(const std::string& path, std::size_t max_mebibytes) {
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) return system_failure(path);
  const Error too_large{ErrorCode::TooLarge,
                        path + ": is larger than " + std::to_string(max_mebibytes) + " MiB"};
  // A pipe has no size, and is refused once it has given too much.
  struct stat status{};
  if (fstat(fileno(file.get()), &status) != 0) return system_failure(path);
  if (std::cmp_greater(status.st_size, max_mebibytes << 20)) return too_large;
  std::string bytes;
  try {
    bytes.reserve(status.st_size);
    char block[65536];
    while (const std::size_t size = std::fread(block, 1, sizeof block, file.get())) {
      if (bytes.size() + size > max_mebibytes << 20) return too_large;
      bytes.append(block, size);
    }
  } catch (const std::bad_alloc&) {
    return Error{ErrorCode::TooLarge, path + ": there is not enough memory to read it"};
  }
  if (std::ferror(file.get()) != 0) return system_failure(path);
  return bytes;
}

Result<> write_bytes(const std::string& path, std::string_view bytes) {
  const File file(std::fopen(path.c_str(), "wbe"));
  if (!file) return system_failure(path);
  if (bytes.empty()) return {};
  const bool written = std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1;
  if (!written || std::fflush(file.get()) != 0) return system_failure(path);
  return {};
}

}  // namespace reprise::sim
