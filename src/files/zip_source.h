#pragma once

#include <zip.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "reprise/files.h"

namespace reprise {

// An archive that libzip has open, read from a File. Thread: one at a time.
class ZipSource {
 public:
  static Result<std::unique_ptr<ZipSource>> open(std::shared_ptr<const File> file);
  ~ZipSource();
  ZipSource(const ZipSource&) = delete;
  ZipSource& operator=(const ZipSource&) = delete;

  zip_t* zip() const { return zip_; }
  // The part of the file that is the archive.
  const std::shared_ptr<const File>& file() const { return file_; }
  // Where libzip's last read ended.
  std::uint64_t position() const { return position_; }
  // After a call of libzip has failed: the file's own error, or that the archive is damaged.
  Error take_error(const std::string& name);

 private:
  // An end record's two counts of entries, as libzip should see them.
  struct Counts {
    std::uint64_t offset;
    std::size_t bytes;  // Of each.
    std::uint64_t value;
  };

  explicit ZipSource(std::shared_ptr<const File> file);

  Result<> start();
  bool mend();
  zip_int64_t command(void* data, zip_uint64_t length, zip_source_cmd_t what) noexcept;
  Result<std::size_t> read(std::span<std::byte> into);

  std::shared_ptr<const File> file_;
  std::vector<Counts> counts_;
  std::uint64_t position_ = 0;
  std::uint64_t read_while_starting_ = 0;
  std::vector<std::byte> buffer_;
  std::uint64_t buffer_start_ = 0;
  std::optional<Error> error_;
  zip_error_t zip_error_{};
  zip_t* zip_ = nullptr;
};

}  // namespace reprise
