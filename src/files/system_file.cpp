#include "files/system_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "files/read_bytes.h"

namespace reprise {
namespace {

// Trims a read so that it ends with the file.
std::span<std::byte> clip(std::span<std::byte> into, std::uint64_t offset, std::uint64_t size) {
  return into.first(std::min<std::uint64_t>(into.size(), size - std::min(offset, size)));
}

// Never mapped: another program may shorten a file at any time, and to touch the lost part of a
// mapping ends the process with SIGBUS.
class SystemFile final : public File {
 public:
  SystemFile(std::string name, os::Handle handle, const os::FileInfo& opened)
      : name_(std::move(name)), handle_(std::move(handle)), opened_(opened) {}

  const std::string& name() const override { return name_; }
  std::uint64_t size() const override { return opened_.size; }
  Result<Bytes> map() const override { return read_bytes(*this, 0, size()); }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into) const override {
    into = clip(into, offset, size());
    const Result<std::size_t> count = handle_.read(offset, into, name_);
    if (!count) return count.error();
    // A writer dates the file before it changes a byte, so a look afterwards shows any mixture.
    const Result<os::FileInfo> now = handle_.info(name_);
    if (!now) return now.error();
    if (*count != into.size() || now->size != opened_.size ||
        now->modified_ns != opened_.modified_ns) {
      return Error{ErrorCode::Io, name_ + ": the file changed while it was open"};
    }
    return into.size();
  }

 private:
  std::string name_;
  os::Handle handle_;
  os::FileInfo opened_;
};

class FileRange final : public File {
 public:
  FileRange(std::string name, std::shared_ptr<const File> whole, std::uint64_t start,
            std::uint64_t size)
      : name_(std::move(name)), whole_(std::move(whole)), start_(start), size_(size) {}

  const std::string& name() const override { return name_; }
  std::uint64_t size() const override { return size_; }
  Result<Bytes> map() const override { return read_bytes(*this, 0, size_); }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into) const override {
    return whole_->read(start_ + std::min(offset, size_), clip(into, offset, size_));
  }

 private:
  std::string name_;
  std::shared_ptr<const File> whole_;
  std::uint64_t start_;
  std::uint64_t size_;
};

Result<std::shared_ptr<File>> whole_file(const std::string& name, os::Handle handle) {
  const Result<os::FileInfo> info = handle.info(name);
  if (!info) return info.error();
  if (info->kind != os::FileInfo::Kind::Regular) {
    return Error{ErrorCode::NotFound, name + ": not a regular file"};
  }
  return std::make_shared<SystemFile>(name, std::move(handle), *info);
}

}  // namespace

std::shared_ptr<File> file_range(std::string name, std::shared_ptr<const File> whole,
                                 std::uint64_t start, std::uint64_t size) {
  return std::make_shared<FileRange>(std::move(name), std::move(whole), start, size);
}

Result<std::shared_ptr<File>> handle_file(std::string name, os::Handle handle, std::uint64_t start,
                                          std::uint64_t size) {
  const Result<std::shared_ptr<File>> whole = whole_file(name, std::move(handle));
  if (!whole) return whole.error();
  return file_range(std::move(name), *whole, start, size);
}

Result<std::shared_ptr<File>> open_file_as(const std::string& path, const std::string& name) {
  Result<os::Handle> handle = os::Handle::open_to_read(path, name);
  if (!handle) return handle.error();
  return whole_file(name, *std::move(handle));
}

Result<std::shared_ptr<File>> open_file(const std::string& path) {
  if (path.find('\0') == std::string::npos) return open_file_as(path, path);
  return Error{ErrorCode::InvalidArgument, "'" + path + "': not a file name"};
}

std::string stamp_of_file(const std::string& path) {
  const Result<os::FileInfo> info = os::settled_file_info(path);
  if (!info) return "missing";
  return fmt::format("{} {} {} {} {}", info->device, info->id, info->size, info->modified_ns,
                     info->changed_ns);
}

}  // namespace reprise
