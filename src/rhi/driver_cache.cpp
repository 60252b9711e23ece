#include "rhi/driver_cache.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "base/os/draft_file.h"
#include "base/os/folder.h"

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
constexpr std::size_t kMaxFiles = 256;
constexpr std::size_t kMaxBytes = 32U << 20U;

bool read_all(const os::Handle& file, std::uint64_t offset, std::span<std::byte> into) {
  const Result<std::size_t> count = file.read(offset, into, {});
  return count && *count == into.size();
}

}  // namespace

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
  return XXH64(bytes.data(), bytes.size(), seed);
}

DriverCache::DriverCache(const std::string& cache_dir)
    : folder_(cache_dir.empty() ? "" : cache_dir + "/gpu") {}

std::string DriverCache::path(std::uint64_t key) const {
  return fmt::format("{}/{:016x}", folder_, key);
}

std::string DriverCache::load(std::uint64_t key) const {
  if (!enabled()) return {};
  const Result<os::Handle> file = os::Handle::open_to_read(path(key), {});
  if (!file) return {};
  Header header;
  const Result<os::FileInfo> info = file->info({});
  if (!info || info->size - sizeof header > kMaxBytes) return {};
  std::string bytes(info->size - sizeof header, '\0');
  if (!read_all(*file, 0, std::as_writable_bytes(std::span(&header, 1))) ||
      !read_all(*file, sizeof header, std::as_writable_bytes(std::span(bytes))) ||
      header != Header{.checksum = hash_bytes(bytes, key)}) {
    return {};
  }
  return bytes;
}

void DriverCache::store(std::uint64_t key, std::string_view bytes) const {
  if (!enabled() || bytes.size() > kMaxBytes || !os::make_folders(folder_)) return;
  empty_if_crowded();
  const Header header{.checksum = hash_bytes(bytes, key)};
  static_cast<void>(
      os::write_file(path(key), os::Durability::Disposable,
                     {std::as_bytes(std::span(&header, 1)), std::as_bytes(std::span(bytes))}));
}

void DriverCache::empty_if_crowded() const {
  Result<std::vector<std::string>> names = os::list_folder(folder_);
  if (!names) return;
  std::erase_if(*names, [](const std::string& name) {
    return std::strspn(name.c_str(), "0123456789abcdef") != 16;
  });
  if (names->size() < kMaxFiles) return;
  for (const std::string& name : *names) static_cast<void>(os::remove_file(folder_ + '/' + name));
}

}  // namespace reprise::rhi
