#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files/system_error.h"
#include "reprise/files.h"

namespace reprise {
namespace {

class SystemFile final : public File {
 public:
  SystemFile(std::string name, int descriptor) : name_(std::move(name)), descriptor_(descriptor) {}
  ~SystemFile() override { close(descriptor_); }

  Result<> measure() {
    struct stat status{};
    if (fstat(descriptor_, &status) != 0) return system_error(name_);
    if (!S_ISREG(status.st_mode)) return Error{ErrorCode::NotFound, name_ + ": not a regular file"};
    size_ = status.st_size;
    return {};
  }

  const std::string& name() const override { return name_; }
  std::uint64_t size() const override { return size_; }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into) const override {
    std::size_t done = 0;
    while (done < into.size() && offset + done < size_) {
      const ssize_t got = pread64(descriptor_, into.data() + done, into.size() - done,
                                  static_cast<off64_t>(offset + done));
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
    const auto length = static_cast<std::size_t>(size_);
    void* start = mmap(nullptr, length, PROT_READ, MAP_PRIVATE, descriptor_, 0);
    if (start == MAP_FAILED) return system_error(name_);
    return Bytes({static_cast<const std::byte*>(start), length},
                 std::shared_ptr<void>(start, [length](void* mapped) { munmap(mapped, length); }));
  }

 private:
  std::string name_;
  int descriptor_;
  std::uint64_t size_ = 0;
};

}  // namespace

Result<std::shared_ptr<File>> open_file(const std::string& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for its writer.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return system_error(path);
  auto file = std::make_shared<SystemFile>(path, descriptor);
  if (const Result<> measured = file->measure(); !measured) return measured.error();
  return file;
}

}  // namespace reprise
