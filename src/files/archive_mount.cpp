#include <zlib.h>

#include <algorithm>
#include <mutex>
#include <new>
#include <set>
#include <unordered_map>
#include <utility>

#include "base/os/large_blocks.h"
#include "files/decompose.h"
#include "files/mount_path.h"
#include "files/read_bytes.h"
#include "files/system_file.h"
#include "files/zip_source.h"

namespace reprise {
namespace {

constexpr std::uint64_t kMaxUnpackedBytes = 1U << 30U;

// Read in place, with no call of libzip, so no other entry holds it up.
class StoredEntry final : public File {
 public:
  StoredEntry(std::shared_ptr<const File> range, std::uint32_t checksum)
      : range_(std::move(range)), checksum_(checksum) {}

  const std::string& name() const override { return range_->name(); }
  std::uint64_t size() const override { return range_->size(); }
  Result<Bytes> map() const override { return read_bytes(*this, 0, size()); }

  // Sums whatever continues the part summed so far, so the read that completes it finds damage.
  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into) const override {
    Result<std::size_t> count = range_->read(offset, into);
    if (!count) return count;
    const std::lock_guard lock(mutex_);
    if (offset <= summed_ && summed_ - offset < *count) {
      const std::span<const std::byte> fresh = into.first(*count).subspan(summed_ - offset);
      sum_ = crc32_z(sum_, reinterpret_cast<const Bytef*>(fresh.data()), fresh.size());
      summed_ += fresh.size();
    }
    if (summed_ == size() && sum_ != checksum_) {
      return Error{ErrorCode::BadData, name() + ": the archive is damaged"};
    }
    return count;
  }

 private:
  std::shared_ptr<const File> range_;
  std::uint32_t checksum_;
  mutable std::mutex mutex_;
  mutable std::uint64_t summed_ = 0;
  mutable uLong sum_ = 0;
};

// Where unzip puts an entry whose name is absolute or climbs out.
std::string path_inside(std::string_view name) {
  std::string path;
  for (std::size_t start = 0; start < name.size();) {
    const std::string_view part = name.substr(start, name.find('/', start) - start);
    start += part.size() + 1;
    if (!part.empty() && part != "." && part != "..") path.append(part).append("/");
  }
  if (!path.empty()) path.pop_back();
  return path;
}

class ArchiveMount final : public Mount {
 public:
  explicit ArchiveMount(std::unique_ptr<ZipSource> source) : source_(std::move(source)) {}

  Result<> read_index() {
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip(), 0));
    entries_.reserve(count);
    for (zip_uint64_t index = 0; index < count; ++index) {
      // A name that is not UTF-8 is decoded from code page 437.
      const char* decoded = zip_get_name(zip(), index, ZIP_FL_ENC_GUESS);
      const char* raw = zip_get_name(zip(), index, ZIP_FL_ENC_RAW);
      if (decoded == nullptr || raw == nullptr || !add(decoded, index, entries_)) {
        return source_->take_error(source_->file()->name());
      }
      if (std::string_view(raw) != decoded) add(raw, index, other_spellings_);
    }
    return {};
  }

  Result<std::shared_ptr<File>> open(std::string_view path) const override {
    const Result<std::string> normal = normalize_mount_path(path);
    if (!normal) return normal.error();
    const std::string name = source_->file()->name() + "!/" + *normal;
    const std::optional<zip_uint64_t> index = find(*normal);
    if (!index) return Error{ErrorCode::NotFound, name + ": no such file"};
    try {
      return open_entry(name, *index);
    } catch (const std::bad_alloc&) {
      return Error{ErrorCode::TooLarge, name + ": no memory to unpack it; store it uncompressed"};
    }
  }

  Result<std::shared_ptr<File>> open_within(std::string_view path,
                                            std::uint64_t max_bytes) const override {
    const Result<std::string> normal = normalize_mount_path(path);
    if (const auto index = normal ? find(*normal) : std::nullopt) {
      const std::string name = source_->file()->name() + "!/" + *normal;
      if (const auto entry = describe(name, *index); entry && entry->size > max_bytes) {
        return Error{ErrorCode::TooLarge,
                     name + ": larger than " + std::to_string(max_bytes) + " bytes"};
      }
    }
    return open(path);
  }

  std::string stamp(std::string_view path) const override {
    const Result<std::string> normal = normalize_mount_path(path);
    if (!normal || !find(*normal)) return "missing";
    // No read works once the archive has been overwritten.
    std::byte first{};
    return source_->file()->read(0, {&first, 1}) ? "" : "overwritten";
  }

  std::vector<std::string> names_in(std::string_view folder) const override {
    const Result<std::string> normal = normalize_mount_folder(folder);
    if (!normal) return {};
    std::set<std::string> names;
    for (const auto& [path, index] : entries_) {
      if (!path.starts_with(*normal)) continue;
      names.insert(path.substr(normal->size(), path.find('/', normal->size()) - normal->size()));
    }
    return {names.begin(), names.end()};
  }

 private:
  using Index = std::unordered_map<std::string, zip_uint64_t>;

  // An entry that libzip is reading. Each call takes the lock, so that threads take turns.
  class Reader {
   public:
    Reader(const ArchiveMount& mount, const std::string& name, zip_uint64_t index)
        : mount_(mount), name_(name), index_(index) {}
    ~Reader() {
      const std::lock_guard lock(mount_.mutex_);
      if (entry_ != nullptr) zip_fclose(entry_);
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    // Reads `count` of the bytes asked for, or fails. Returns where libzip got to in the archive.
    Result<std::uint64_t> read(std::span<std::byte> into, std::size_t count) {
      const std::lock_guard lock(mount_.mutex_);
      if (entry_ == nullptr) entry_ = zip_fopen_index(mount_.zip(), index_, 0);
      if (entry_ == nullptr ||
          std::cmp_not_equal(zip_fread(entry_, into.data(), into.size()), count)) {
        return mount_.source_->take_error(name_);
      }
      return mount_.source_->position();
    }

   private:
    const ArchiveMount& mount_;
    const std::string& name_;
    zip_uint64_t index_;
    zip_file_t* entry_ = nullptr;
  };

  zip_t* zip() const { return source_->zip(); }

  // False if no path could name it.
  bool add(std::string name, zip_uint64_t index, Index& into) {
    std::replace(name.begin(), name.end(), '\\', '/');  // As some Windows archivers write it.
    if (name.ends_with('/')) return true;
    // A file named "." or ".." becomes "_" or "__", as unzip has it.
    const std::size_t last = name.rfind('/') + 1;
    if (const std::string_view own = std::string_view(name).substr(last);
        own == "." || own == "..") {
      name.replace(last, own.size(), own.size(), '_');
    }
    const Result<std::string> normal = normalize_mount_path(name);
    const std::string path = normal ? *normal : path_inside(name);
    (normal ? into : other_spellings_)[path] = index;
    if (std::string apart = decompose(path); apart != path)
      other_spellings_[std::move(apart)] = index;
    return !path.empty();
  }

  std::optional<zip_uint64_t> find(const std::string& path) const {
    if (const auto exact = entries_.find(path); exact != entries_.end()) return exact->second;
    const std::string apart = decompose(path);
    for (const Index* index : {&entries_, &other_spellings_}) {
      if (const auto found = index->find(apart); found != index->end()) return found->second;
    }
    return std::nullopt;
  }

  Result<zip_stat_t> describe(const std::string& name, zip_uint64_t index) const {
    const std::lock_guard lock(mutex_);
    zip_stat_t entry{};
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    if (zip_stat_index(zip(), index, 0, &entry) != 0 ||
        zip_file_get_external_attributes(zip(), index, 0, &system, &attributes) != 0) {
      return source_->take_error(name);
    }
    constexpr unsigned kLink = 0xA;  // The top of a Unix mode.
    if (system == ZIP_OPSYS_UNIX && attributes >> 28U == kLink) {
      return Error{ErrorCode::Unsupported, name + ": a link; store the file itself"};
    }
    if (entry.encryption_method != ZIP_EM_NONE ||
        (entry.comp_method != ZIP_CM_STORE && entry.comp_method != ZIP_CM_DEFLATE)) {
      return Error{ErrorCode::Unsupported,
                   name + ": only stored and deflated entries without a password can be read"};
    }
    return entry;
  }

  Result<std::shared_ptr<File>> open_entry(const std::string& name, zip_uint64_t index) const {
    const Result<zip_stat_t> entry = describe(name, index);
    if (!entry) return entry.error();
    Reader reader(*this, name, index);
    if (entry->comp_method == ZIP_CM_DEFLATE) return unpack(reader, name, entry->size);

    // libzip tells where an entry's data starts only by reading it.
    const std::size_t probed = std::min<std::uint64_t>(entry->size, 1);
    std::byte first{};
    const Result<std::uint64_t> reached = reader.read({&first, 1}, probed);
    if (!reached) return reached.error();
    const std::uint64_t start = *reached - probed;
    if (entry->size != entry->comp_size || entry->size > source_->file()->size() - start) {
      return Error{ErrorCode::BadData, name + ": the archive is damaged"};
    }
    return std::make_shared<StoredEntry>(file_range(name, source_->file(), start, entry->size),
                                         entry->crc);
  }

  static Result<std::shared_ptr<File>> unpack(Reader& reader, const std::string& name,
                                              std::uint64_t size) {
    if (size > kMaxUnpackedBytes) {
      return Error{ErrorCode::TooLarge, name + ": too large to unpack; store it uncompressed"};
    }
    constexpr std::size_t kStep = 256U << 10U;
    os::LargeVector<std::byte> bytes;
    while (bytes.size() < size) {
      const std::size_t done = bytes.size();
      const auto step = std::min<std::size_t>(size - done, kStep);
      // The size is only a claim, so memory grows with what really comes out.
      if (done + step > bytes.capacity())
        bytes.reserve(std::min<std::size_t>(size, 4 * (done + step)));
      bytes.resize(done + step);
      if (const auto read = reader.read({&bytes[done], step}, step); !read) return read.error();
    }
    std::byte beyond{};  // Finding the end compares the checksum.
    if (const auto read = reader.read({&beyond, 1}, 0); !read) return read.error();
    return memory_file(name, Bytes::own(std::move(bytes)));
  }

  mutable std::mutex mutex_;  // For calls of libzip.
  std::unique_ptr<ZipSource> source_;
  // Both are fixed once the index is read. The second has decomposed, undecoded and misplaced
  // names.
  Index entries_;
  Index other_spellings_;
};

}  // namespace

Result<std::shared_ptr<Mount>> archive_mount(const std::shared_ptr<const File>& archive) {
  if (!archive) return Error{ErrorCode::InvalidArgument, "the archive is null"};
  try {
    Result<std::unique_ptr<ZipSource>> source = ZipSource::open(archive);
    if (!source) return source.error();
    auto mount = std::make_shared<ArchiveMount>(*std::move(source));
    if (const Result<> read = mount->read_index(); !read) return read.error();
    return mount;
  } catch (const std::bad_alloc&) {
    return Error{ErrorCode::TooLarge, archive->name() + ": out of memory"};
  }
}

}  // namespace reprise
