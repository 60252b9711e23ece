#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "reprise/result.h"

namespace reprise::os {

struct FileInfo {
  enum class Kind { Regular, Folder, Other };

  Kind kind = Kind::Other;
  std::uint64_t device = 0;
  std::uint64_t id = 0;  // Among the device's files.
  std::uint64_t size = 0;
  std::int64_t modified_ns = 0;
  std::int64_t changed_ns = 0;  // Also moves with the name and the rights. No program can set it.
  std::int64_t used_ns = 0;     // At mark_used, or at a later read.
};

// Whether two looks found the same file, with no change between them that its times show.
bool is_unchanged(const FileInfo& before, const FileInfo& after);

// Follows links.
Result<FileInfo> file_info(const std::string& path);
// The same, but any later change will show in the times. They move in ticks of a few milliseconds,
// so for a file that has just changed, it waits out the tick.
Result<FileInfo> settled_file_info(const std::string& path);

// Owns an open file or folder. In each call, `name` is what an error calls it.
// Thread: any, also several at once.
class Handle {
 public:
  // Takes over a descriptor, or holds the -1 of a call that failed.
  explicit Handle(int number = -1) : number_(number) {}
  Handle(Handle&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Handle& operator=(Handle other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Handle();

  // Never waits, not even for a named pipe's writer.
  static Result<Handle> open_to_read(const std::string& path, const std::string& name);

  explicit operator bool() const { return number_ >= 0; }
  int number() const { return number_; }

  Result<FileInfo> info(const std::string& name) const;
  // Returns how much was read, which is short only at the end of the file.
  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into,
                           const std::string& name) const;

 private:
  int number_;
};

// An absolute path without links.
Result<std::string> real_path(const std::string& path, const std::string& name);
Result<> remove_file(const std::string& path);
// Sets FileInfo::used_ns to now, if it may.
void mark_used(const std::string& path);

}  // namespace reprise::os
