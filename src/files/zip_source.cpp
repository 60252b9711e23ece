#include "files/zip_source.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "files/read_bytes.h"
#include "files/system_file.h"

namespace reprise {
namespace {

constexpr std::uint64_t kMaxDirectoryBytes = 64U << 20U;
constexpr std::uint64_t kEndRecordBytes = 22;
constexpr std::size_t kEnd64Bytes = 56 + 20;  // ZIP64's end record and its locator.
constexpr std::uint64_t kDirectoryEntryBytes = 46;
constexpr std::uint64_t kBufferBytes = 8192;

std::uint64_t number_at(std::string_view text, std::size_t offset, std::size_t size) {
  std::uint64_t number = 0;
  while (size > 0) number = number << 8U | static_cast<std::uint8_t>(text[offset + --size]);
  return number;
}

}  // namespace

ZipSource::ZipSource(std::shared_ptr<const File> file) : file_(std::move(file)) {
  zip_error_init(&zip_error_);
}

ZipSource::~ZipSource() {
  if (zip_ != nullptr) zip_discard(zip_);
  zip_error_fini(&zip_error_);
}

Result<std::unique_ptr<ZipSource>> ZipSource::open(std::shared_ptr<const File> file) {
  std::unique_ptr<ZipSource> source(new ZipSource(std::move(file)));
  Result<> started = source->start();
  if (!started && started.error().code == ErrorCode::BadData && source->mend()) {
    started = source->start();
  }
  if (!started) return started.error();
  return source;
}

Result<> ZipSource::start() {
  const auto call = [](void* self, void* data, zip_uint64_t length, zip_source_cmd_t what) {
    return static_cast<ZipSource*>(self)->command(data, length, what);
  };
  read_while_starting_ = 0;
  // libzip would take an empty file for a new archive.
  if (file_->size() > 0) {
    zip_source_t* source = zip_source_function_create(call, this, &zip_error_);
    if (source != nullptr) zip_ = zip_open_from_source(source, ZIP_RDONLY, &zip_error_);
    if (zip_ != nullptr) return {};
    zip_source_free(source);
  }
  if (error_) return take_error(file_->name());
  if (zip_error_code_zip(&zip_error_) == ZIP_ER_MEMORY) {
    return Error{ErrorCode::TooLarge, file_->name() + ": out of memory"};
  }
  return Error{ErrorCode::BadData, file_->name() + ": not a ZIP archive, or damaged or cut short"};
}

// Two kinds of archive that unzip reads and libzip refuses: one that follows a program, as those
// that unpack themselves do, and one whose count of entries is too low, as when it stops at 65,535.
bool ZipSource::mend() {
  const std::uint64_t tail_start =
      file_->size() - std::min(file_->size(), kEnd64Bytes + kEndRecordBytes + UINT16_MAX);
  const Result<Bytes> tail = read_bytes(*file_, tail_start, file_->size() - tail_start);
  std::size_t found = tail ? tail->text().rfind("PK\5\6") : std::string_view::npos;
  if (found == std::string_view::npos) return false;
  std::string_view record = tail->text().substr(found);
  if (record.size() < kEndRecordBytes ||
      record.size() != kEndRecordBytes + number_at(record, 20, 2)) {
    return false;
  }
  const bool is_64 =
      found >= kEnd64Bytes && tail->text().substr(found - kEnd64Bytes).starts_with("PK\6\6");
  if (is_64) found -= kEnd64Bytes;
  record = tail->text().substr(found);
  // Each has two counts, and then the directory's size and place.
  const std::size_t counts_at = is_64 ? 24 : 8;
  const std::size_t count_bytes = is_64 ? 8 : 2;
  const std::size_t size_bytes = is_64 ? 8 : 4;
  const std::size_t size_at = counts_at + 2 * count_bytes;
  const std::uint64_t directory_bytes = number_at(record, size_at, size_bytes);
  const std::uint64_t directory_at = number_at(record, size_at + size_bytes, size_bytes);
  const std::uint64_t end = tail_start + found;
  if (directory_bytes > std::min(end, kMaxDirectoryBytes) || directory_at > end - directory_bytes) {
    return false;
  }

  if (const std::uint64_t lead = end - directory_bytes - directory_at; lead > 0) {
    // An archive that was cut may happen to end with one that it holds.
    const Result<Bytes> first = read_bytes(*file_, 0, 4);
    if (!first || first->text() == "PK\3\4") return false;
    file_ = file_range(file_->name(), file_, lead, file_->size() - lead);
  }
  const Result<Bytes> bytes = read_bytes(*file_, directory_at, directory_bytes);
  if (!bytes) return false;
  const std::string_view directory = bytes->text();
  std::uint64_t count = 0;
  for (std::size_t at = 0; at + kDirectoryEntryBytes <= directory.size(); ++count) {
    at += kDirectoryEntryBytes + number_at(directory, at + 28, 2) +
          number_at(directory, at + 30, 2) + number_at(directory, at + 32, 2);
  }
  // One that is too high means that entries are lost.
  if (number_at(record, counts_at + count_bytes, count_bytes) > count) return false;
  const std::uint64_t record_at = directory_at + directory_bytes;
  counts_ = {{record_at + counts_at, count_bytes, count}};
  // libzip holds the short record's counts against the long one's, unless they are all ones.
  if (is_64) counts_.push_back({record_at + kEnd64Bytes + 8, 2, UINT16_MAX});
  buffer_.clear();
  return true;
}

Error ZipSource::take_error(const std::string& name) {
  return std::exchange(error_, std::nullopt)
      .value_or(Error{ErrorCode::BadData, name + ": the archive is damaged"});
}

zip_int64_t ZipSource::command(void* data, zip_uint64_t length, zip_source_cmd_t what) noexcept {
  switch (what) {
    case ZIP_SOURCE_SUPPORTS:
      return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_STAT: {
      auto* status = static_cast<zip_stat_t*>(data);
      status->size = file_->size();
      status->valid |= ZIP_STAT_SIZE;
      return sizeof *status;
    }
    case ZIP_SOURCE_OPEN:
      position_ = 0;
      return 0;
    case ZIP_SOURCE_SEEK: {
      const zip_int64_t place =
          zip_source_seek_compute_offset(position_, file_->size(), data, length, &zip_error_);
      if (place < 0) return -1;
      position_ = place;
      return 0;
    }
    case ZIP_SOURCE_TELL:
      return static_cast<zip_int64_t>(position_);
    case ZIP_SOURCE_READ:
      // No exception may pass through libzip.
      try {
        const Result<std::size_t> count =
            read({static_cast<std::byte*>(data), static_cast<std::size_t>(length)});
        if (count) return static_cast<zip_int64_t>(*count);
        error_ = count.error();
      } catch (...) {
        error_ = Error{ErrorCode::Io, "read failed"};  // Short, so it allocates nothing.
      }
      zip_error_set(&zip_error_, ZIP_ER_READ, 0);
      return -1;
    case ZIP_SOURCE_ERROR:
      return zip_error_to_data(&zip_error_, data, length);
    default:
      return 0;
  }
}

Result<std::size_t> ZipSource::read(std::span<std::byte> into) {
  into = into.first(std::min<std::uint64_t>(into.size(), file_->size() - position_));
  if (zip_ == nullptr) read_while_starting_ += into.size();
  if (zip_ == nullptr && read_while_starting_ > kMaxDirectoryBytes) {
    return Error{ErrorCode::TooLarge, file_->name() + ": its directory is larger than 64 MiB"};
  }
  if (into.size() >= kBufferBytes) {
    if (Result<> filled = read_exactly(*file_, position_, into); !filled) return filled.error();
  } else if (!into.empty()) {
    // libzip reads each name and header by itself, which would cost system calls.
    if (position_ < buffer_start_ || position_ + into.size() > buffer_start_ + buffer_.size()) {
      std::vector<std::byte> fresh(std::min(kBufferBytes, file_->size() - position_));
      if (Result<> filled = read_exactly(*file_, position_, fresh); !filled) return filled.error();
      buffer_ = std::move(fresh);
      buffer_start_ = position_;
    }
    std::copy_n(&buffer_[position_ - buffer_start_], into.size(), into.begin());
  }
  for (const auto& [offset, bytes, value] : counts_) {
    for (std::size_t i = 0; i < 2 * bytes; ++i) {
      const std::uint64_t at = offset + i - position_;
      if (at < into.size()) into[at] = static_cast<std::byte>(value >> (i % bytes * 8));
    }
  }
  position_ += into.size();
  return into.size();
}

}  // namespace reprise
