#include "reprise/files.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <limits>
#include <mutex>
#include <set>
#include <vector>

#include "files/mount_path.h"
#include "files/read_bytes.h"

namespace reprise {

Result<std::shared_ptr<File>> Mount::open_within(std::string_view path,
                                                 std::uint64_t max_bytes) const {
  Result<std::shared_ptr<File>> file = open(path);
  if (!file || (*file)->size() <= max_bytes) return file;
  return Error{ErrorCode::TooLarge,
               (*file)->name() + ": larger than " + std::to_string(max_bytes) + " bytes"};
}

std::string Mount::stamp(std::string_view path) const {
  const Result<std::shared_ptr<File>> file = open(path);
  if (!file) return file.error().code == ErrorCode::NotFound ? "missing" : file.error().message;
  std::vector<Bytef> part(std::min<std::uint64_t>((*file)->size(), 32U << 10U));
  uLong crc = 0;
  uLong adler = 1;
  for (std::uint64_t done = 0; done < (*file)->size(); done += part.size()) {
    part.resize(std::min<std::uint64_t>(part.size(), (*file)->size() - done));
    const Result<> read = read_exactly(**file, done, std::as_writable_bytes(std::span(part)));
    if (!read) return read.error().message;
    crc = crc32_z(crc, part.data(), part.size());
    adler = adler32_z(adler, part.data(), part.size());
  }
  return fmt::format("{} {} {}", (*file)->size(), crc, adler);
}

struct Files::List {
  struct Entry {
    std::shared_ptr<const Mount> mount;
    std::string prefix;    // Empty, or ends in '/'.
    std::uint64_t serial;  // An address could come again.
  };

  std::vector<Entry> copy() {
    const std::lock_guard lock(mutex);
    return entries;
  }

  std::mutex mutex;            // Never held while a mount is called.
  std::vector<Entry> entries;  // Latest first.
  std::uint64_t mounted = 0;
};

Files::Files() : list_(std::make_unique<List>()) {}
Files::~Files() = default;

Result<> Files::mount(std::shared_ptr<const Mount> mount, std::string_view under) {
  if (!mount || mount.get() == this) {
    return Error{ErrorCode::InvalidArgument, "a mount cannot be null, or the list itself"};
  }
  std::string prefix;
  if (!under.empty()) {
    const Result<std::string> normal = normalize_mount_path(under);
    if (!normal) return normal.error();
    prefix = *normal + '/';
  }
  const std::lock_guard lock(list_->mutex);
  if (list_->entries.size() == kMaxMounts) {
    return Error{ErrorCode::TooLarge, "a list holds at most 4096 mounts"};
  }
  list_->entries.insert(list_->entries.begin(),
                        {std::move(mount), std::move(prefix), ++list_->mounted});
  return {};
}

Result<> Files::unmount(const std::shared_ptr<const Mount>& mount) {
  const std::lock_guard lock(list_->mutex);
  if (std::erase_if(list_->entries, [&](const auto& entry) { return entry.mount == mount; }) == 0) {
    return Error{ErrorCode::NotFound, "that mount is not in the list"};
  }
  return {};
}

Result<std::shared_ptr<File>> Files::open(std::string_view path) const {
  return open_within(path, std::numeric_limits<std::uint64_t>::max());
}

Result<std::shared_ptr<File>> Files::open_within(std::string_view path,
                                                 std::uint64_t max_bytes) const {
  const Result<std::string> normal = normalize_mount_path(path);
  if (!normal) return normal.error();
  for (const auto& [mount, prefix, serial] : list_->copy()) {
    if (!normal->starts_with(prefix)) continue;
    Result<std::shared_ptr<File>> file =
        mount->open_within(normal->substr(prefix.size()), max_bytes);
    if (file || file.error().code != ErrorCode::NotFound) return file;
  }
  return Error{ErrorCode::NotFound, std::string(path) + ": no such file in any mount"};
}

// Only opening tells which mount has the file, and that may unpack it. So this covers every mount
// that could answer.
std::string Files::stamp(std::string_view path) const {
  const Result<std::string> normal = normalize_mount_path(path);
  if (!normal) return "missing";
  std::string stamps;
  for (const auto& [mount, prefix, serial] : list_->copy()) {
    if (!normal->starts_with(prefix)) continue;
    const std::string stamp = mount->stamp(normal->substr(prefix.size()));
    if (stamp != "missing") stamps += std::to_string(serial) + '(' + stamp + ')';
  }
  return stamps.empty() ? "missing" : stamps;
}

std::vector<std::string> Files::names_in(std::string_view folder) const {
  const Result<std::string> normal = normalize_mount_folder(folder);
  if (!normal) return {};
  std::set<std::string> names;
  for (const auto& [mount, prefix, serial] : list_->copy()) {
    if (normal->starts_with(prefix)) {
      for (std::string& name : mount->names_in(normal->substr(prefix.size()))) {
        names.insert(std::move(name));
      }
    } else if (prefix.starts_with(*normal)) {
      names.insert(
          prefix.substr(normal->size(), prefix.find('/', normal->size()) - normal->size()));
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace reprise
