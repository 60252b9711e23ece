#include "files/system_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>

#include "files/system_error.h"

namespace reprise {
namespace {

// Trims a read so that it ends with the file.
std::span<std::byte> clip(std::span<std::byte> into, std::uint64_t offset, std::uint64_t size) {
  return into.first(std::min<std::uint64_t>(into.size(), size - std::min(offset, size)));
}

class SystemFile final : public File {
 public:
  SystemFile(std::string name, std::shared_ptr<const Descriptor> descriptor, std::uint64_t start,
             std::uint64_t size)
      : name_(std::move(name)), descriptor_(std::move(descriptor)), start_(start), size_(size) {}

  std::shared_ptr<File> range(std::string name, std::uint64_t start, std::uint64_t size) const {
    return std::make_shared<SystemFile>(std::move(name), descriptor_, start_ + start, size);
  }

  const std::string& name() const override { return name_; }
  std::uint64_t size() const override { return size_; }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into) const override {
    into = clip(into, offset, size_);
    std::size_t done = 0;
    while (done < into.size()) {
      const ssize_t got = pread64(descriptor_->get(), into.data() + done, into.size() - done,
                                  static_cast<off64_t>(start_ + offset + done));
      if (got < 0 && errno == EINTR) continue;
      if (got < 0) return system_error(name_);
      if (got == 0) break;
      done += got;
    }
    return done;
  }

  Result<Bytes> map() const override {
    if (size_ == 0) return Bytes{};
    if (size_ > PTRDIFF_MAX) return Error{ErrorCode::TooLarge, name_ + ": too large to map"};
    const std::size_t lead = start_ % sysconf(_SC_PAGESIZE);
    const std::size_t length = lead + size_;
    void* pages = mmap64(nullptr, length, PROT_READ, MAP_PRIVATE, descriptor_->get(),
                         static_cast<off64_t>(start_ - lead));
    if (pages == MAP_FAILED) return system_error(name_);
    return Bytes({static_cast<const std::byte*>(pages) + lead, length - lead},
                 std::shared_ptr<void>(pages, [length](void* mapped) { munmap(mapped, length); }));
  }

 private:
  std::string name_;
  std::shared_ptr<const Descriptor> descriptor_;
  std::uint64_t start_;
  std::uint64_t size_;
};

class FileRange final : public File {
 public:
  FileRange(std::string name, std::shared_ptr<const File> whole, std::uint64_t start,
            std::uint64_t size)
      : name_(std::move(name)), whole_(std::move(whole)), start_(start), size_(size) {}

  const std::string& name() const override { return name_; }
  std::uint64_t size() const override { return size_; }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into) const override {
    return whole_->read(start_ + std::min(offset, size_), clip(into, offset, size_));
  }

  Result<Bytes> map() const override {
    const Result<Bytes> bytes = whole_->map();
    if (!bytes) return bytes.error();
    return bytes->slice(start_, size_);
  }

 private:
  std::string name_;
  std::shared_ptr<const File> whole_;
  std::uint64_t start_;
  std::uint64_t size_;
};

}  // namespace

std::shared_ptr<File> descriptor_file(std::string name, Descriptor descriptor, std::uint64_t start,
                                      std::uint64_t size) {
  return std::make_shared<SystemFile>(
      std::move(name), std::make_shared<Descriptor>(std::move(descriptor)), start, size);
}

std::shared_ptr<File> file_range(std::string name, std::shared_ptr<const File> whole,
                                 std::uint64_t start, std::uint64_t size) {
  // A 32-bit process has no room to map all of a 2 GB archive.
  if (const auto* system = dynamic_cast<const SystemFile*>(whole.get())) {
    return system->range(std::move(name), start, size);
  }
  return std::make_shared<FileRange>(std::move(name), std::move(whole), start, size);
}

Result<std::shared_ptr<File>> open_file_as(const std::string& path, const std::string& name) {
  // Without O_NONBLOCK, opening a named pipe would wait for its writer.
  Descriptor descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!descriptor || fstat(descriptor.get(), &status) != 0) return system_error(name);
  if (!S_ISREG(status.st_mode)) return Error{ErrorCode::NotFound, name + ": not a regular file"};
  return descriptor_file(name, std::move(descriptor), 0, status.st_size);
}

Result<std::shared_ptr<File>> open_file(const std::string& path) {
  if (path.find('\0') == std::string::npos) return open_file_as(path, path);
  return Error{ErrorCode::InvalidArgument, "'" + path + "': not a file name"};
}

}  // namespace reprise
