#include "rhi/driver_cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace reprise::rhi {
namespace {

// A file is this header and then the driver's bytes, in the machine's own byte order.
struct Header {
  std::array<char, 4> magic = {'R', 'G', 'P', 'U'};
  std::uint32_t version = 1;
  std::uint64_t checksum = 0;  // Of the bytes, seeded with the key.

  bool operator==(const Header&) const = default;
};

// Each update of a driver or a shader leaves files that nothing asks for again.
constexpr int kMaxFiles = 256;
constexpr std::size_t kMaxBytes = 32U << 20U;

bool read_all(int file, void* data, std::size_t size) {
  return read(file, data, size) == static_cast<ssize_t>(size);
}

bool write_all(int file, const void* data, std::size_t size) {
  return write(file, data, size) == static_cast<ssize_t>(size);
}

}  // namespace

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
  return XXH64(bytes.data(), bytes.size(), seed);
}

DriverCache::DriverCache(const std::string& cache_dir)
    : parent_(cache_dir), folder_(cache_dir.empty() ? "" : cache_dir + "/gpu") {}

std::string DriverCache::path(std::uint64_t key) const {
  return fmt::format("{}/{:016x}", folder_, key);
}

std::string DriverCache::load(std::uint64_t key) const {
  const int file = enabled() ? open(path(key).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
  if (file < 0) return {};
  std::string bytes;
  Header header;
  struct stat status{};
  bool whole = fstat(file, &status) == 0 && read_all(file, &header, sizeof header) &&
               static_cast<std::uint64_t>(status.st_size) - sizeof header <= kMaxBytes;
  if (whole) {
    bytes.resize(status.st_size - sizeof header);
    whole = read_all(file, bytes.data(), bytes.size());
  }
  close(file);
  if (!whole || header != Header{.checksum = hash_bytes(bytes, key)}) return {};
  return bytes;
}

void DriverCache::store(std::uint64_t key, std::string_view bytes) const {
  if (!enabled() || bytes.size() > kMaxBytes) return;
  mkdir(parent_.c_str(), 0700);
  mkdir(folder_.c_str(), 0700);
  empty_if_crowded();
  std::string draft = path(key) + ".XXXXXX";
  const int file = mkostemp(draft.data(), O_CLOEXEC);
  if (file < 0) return;
  const Header header{.checksum = hash_bytes(bytes, key)};
  const bool written =
      write_all(file, &header, sizeof header) && write_all(file, bytes.data(), bytes.size());
  close(file);
  if (!written || std::rename(draft.c_str(), path(key).c_str()) != 0) unlink(draft.c_str());
}

void DriverCache::empty_if_crowded() const {
  DIR* folder = opendir(folder_.c_str());
  if (folder == nullptr) return;
  const auto ours = [](const dirent& entry) {
    return std::strspn(entry.d_name, "0123456789abcdef") == 16;
  };
  int files = 0;
  while (const dirent* entry = readdir(folder)) files += ours(*entry) ? 1 : 0;
  if (files >= kMaxFiles) {
    rewinddir(folder);
    while (const dirent* entry = readdir(folder)) {
      if (ours(*entry)) unlinkat(dirfd(folder), entry->d_name, 0);
    }
  }
  closedir(folder);
}

}  // namespace reprise::rhi
