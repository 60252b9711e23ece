#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <new>
#include <unordered_map>
#include <vector>

#include "files/mount_path.h"
#include "files/system_file.h"

namespace reprise {
namespace {

constexpr std::uint64_t kMaxUnpackedBytes = 1U << 30U;

// Lets minizip read a File. Each reader has a position of its own, so threads share nothing.
class ZipReader {
 public:
  explicit ZipReader(const File& file) : file_(file) {
    zlib_filefunc64_def calls{};
    calls.opaque = this;
    calls.zopen64_file = [](void* self, const void*, int) { return self; };
    calls.zclose_file = [](void*, void*) { return 0; };
    calls.zerror_file = [](void*, void*) { return 0; };
    calls.ztell64_file = [](void* self, void*) -> ZPOS64_T { return of(self).position_; };
    calls.zseek64_file = [](void* self, void*, ZPOS64_T offset, int origin) {
      ZipReader& reader = of(self);
      if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += reader.position_;
      if (origin == ZLIB_FILEFUNC_SEEK_END) offset += reader.file_.size();
      reader.position_ = offset;
      return offset <= reader.file_.size() ? 0L : -1L;
    };
    calls.zread_file = [](void* self, void*, void* into, uLong size) -> uLong {
      return of(self).read({static_cast<std::byte*>(into), size});
    };
    zip_ = unzOpen2_64("", &calls);
  }
  ~ZipReader() { unzClose(zip_); }
  ZipReader(const ZipReader&) = delete;
  ZipReader& operator=(const ZipReader&) = delete;

  unzFile zip() const { return zip_; }  // Null if the file is no archive.

 private:
  static ZipReader& of(void* self) { return *static_cast<ZipReader*>(self); }

  // minizip reads headers a byte at a time, which would cost a system call each.
  std::size_t read(std::span<std::byte> into) {
    std::size_t count = 0;
    if (into.size() >= buffer_.size()) {
      count = read_file(into);
    } else {
      if (position_ < buffer_start_ || position_ + into.size() > buffer_start_ + buffered_) {
        buffer_start_ = position_;
        buffered_ = read_file(buffer_);
      }
      const std::size_t skip = position_ - buffer_start_;
      count = std::min(into.size(), buffered_ - skip);
      std::copy_n(buffer_.begin() + skip, count, into.begin());
    }
    position_ += count;
    return count;
  }

  std::size_t read_file(std::span<std::byte> into) const {
    const Result<std::size_t> count = file_.read(position_, into);
    return count ? *count : 0;
  }

  const File& file_;
  std::uint64_t position_ = 0;
  std::array<std::byte, 4096> buffer_{};
  std::uint64_t buffer_start_ = 0;
  std::size_t buffered_ = 0;
  unzFile zip_ = nullptr;
};

Error damaged(const std::string& name) {
  return {ErrorCode::BadData, name + ": the archive is damaged"};
}

// Such an archive is only its end record, which minizip does not find at the start of a file.
bool has_no_entries(const File& archive) {
  if (archive.size() != 22) return false;
  const Result<Bytes> bytes = archive.map();
  return bytes && bytes->text().starts_with("PK\5\6");
}

Result<std::shared_ptr<File>> unpack(unzFile zip, std::string name, std::uint64_t size) {
  if (size > kMaxUnpackedBytes) {
    return Error{ErrorCode::TooLarge, name + ": too large to unpack; store it uncompressed"};
  }
  // The size is only a claim, so memory grows with what really comes out.
  std::vector<std::byte> bytes;
  while (bytes.size() < size) {
    const std::size_t done = bytes.size();
    const auto step = std::min<std::size_t>(size - done, std::max<std::size_t>(done, 1U << 20U));
    try {
      bytes.reserve(done + step);
    } catch (const std::bad_alloc&) {
      return Error{ErrorCode::TooLarge, name + ": no memory to unpack it; store it uncompressed"};
    }
    bytes.resize(done + step);
    if (unzReadCurrentFile(zip, &bytes[done], step) != static_cast<int>(step)) return damaged(name);
  }
  if (unzCloseCurrentFile(zip) != UNZ_OK) return damaged(name);  // Compares the checksum.
  return memory_file(std::move(name), Bytes::own(std::move(bytes)));
}

class ArchiveMount final : public Mount {
 public:
  explicit ArchiveMount(std::shared_ptr<const File> archive) : archive_(std::move(archive)) {}

  Result<> read_index() {
    if (has_no_entries(*archive_)) return {};
    const ZipReader reader(*archive_);
    unzFile zip = reader.zip();
    unz_global_info64 archive{};
    if (unzGetGlobalInfo64(zip, &archive) != UNZ_OK) {
      return Error{ErrorCode::BadData, archive_->name() + ": not a ZIP archive, or cut short"};
    }
    std::string name(UINT16_MAX, '\0');
    for (ZPOS64_T i = 0; i < archive.number_entry; ++i) {
      unz_file_info64 info{};
      unz64_file_pos position{};
      if ((i == 0 ? unzGoToFirstFile(zip) : unzGoToNextFile(zip)) != UNZ_OK ||
          unzGetCurrentFileInfo64(zip, &info, name.data(), name.size(), nullptr, 0, nullptr, 0) !=
              UNZ_OK ||
          unzGetFilePos64(zip, &position) != UNZ_OK) {
        return damaged(archive_->name());
      }
      std::string entry = name.substr(0, info.size_filename);
      std::replace(entry.begin(), entry.end(), '\\', '/');  // As some Windows archivers write it.
      Result<std::string> path = normalize_mount_path(entry);
      if (path && !entry.ends_with('/')) entries_[std::move(*path)] = position;
    }
    return {};
  }

  Result<std::shared_ptr<File>> open(std::string_view path) const override {
    const Result<std::string> normal = normalize_mount_path(path);
    if (!normal) return normal.error();
    std::string name = archive_->name() + "!/" + *normal;
    const auto entry = entries_.find(*normal);
    if (entry == entries_.end()) return Error{ErrorCode::NotFound, name + ": no such file"};

    const ZipReader reader(*archive_);
    unzFile zip = reader.zip();
    unz_file_info64 info{};
    if (unzGoToFilePos64(zip, &entry->second) != UNZ_OK ||
        unzGetCurrentFileInfo64(zip, &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK) {
      return damaged(name);
    }
    const bool encrypted = (info.flag & 1U) != 0;
    const bool deflated = info.compression_method == Z_DEFLATED;
    if (encrypted || (!deflated && info.compression_method != 0)) {
      return Error{ErrorCode::Unsupported,
                   name + ": only stored and deflated entries without a password can be read"};
    }
    // In a 64-bit process, minizip 1.1 passes on the mark that stands for a ZIP64 size.
    if (info.uncompressed_size == UINT32_MAX || info.compressed_size == UINT32_MAX) {
      return Error{ErrorCode::Unsupported, name + ": this minizip cannot read a ZIP64 entry"};
    }
    if (unzOpenCurrentFile(zip) != UNZ_OK) return damaged(name);
    const std::uint64_t size = info.uncompressed_size;
    if (deflated) return unpack(zip, std::move(name), size);

    const std::uint64_t start = unzGetCurrentFileZStreamPos64(zip);
    if (size != info.compressed_size || start > archive_->size() ||
        size > archive_->size() - start) {
      return damaged(name);
    }
    return file_range(std::move(name), archive_, start, size);
  }

 private:
  std::shared_ptr<const File> archive_;
  std::unordered_map<std::string, unz64_file_pos> entries_;  // Fixed once the index is read.
};

}  // namespace

Result<std::shared_ptr<Mount>> archive_mount(std::shared_ptr<const File> archive) {
  if (!archive) return Error{ErrorCode::InvalidArgument, "the archive is null"};
  auto mount = std::make_shared<ArchiveMount>(std::move(archive));
  if (const Result<> read = mount->read_index(); !read) return read.error();
  return mount;
}

}  // namespace reprise
