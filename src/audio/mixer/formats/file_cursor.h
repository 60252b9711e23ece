#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "audio/mixer/formats/container.h"

namespace reprise {

// A part of a file with a read position, for C libraries' callbacks, which can neither return an
// Error nor throw. Positions count from the part's beginning.
class FileCursor {
 public:
  explicit FileCursor(Part part) : part_(std::move(part)) {}

  std::size_t read(void* into, std::size_t bytes) noexcept;
  bool seek(std::int64_t offset, int whence) noexcept;  // As fseek.
  std::int64_t position() const { return position_; }
  std::int64_t size() const { return static_cast<std::int64_t>(part_.end - part_.begin); }
  const File& file() const { return *part_.file; }
  // Whether a frame of MP3 or FLAC starts there. It leaves the position alone.
  bool has_sync_at(std::int64_t offset);

  bool has_failed() const { return error_ || lacked_memory_; }
  void forget_failure();
  // The file's own error if reading it has failed, which is then the real cause.
  Error error(std::string_view cause, ErrorCode code = ErrorCode::BadData) const;

 private:
  bool refill() noexcept;

  Part part_;
  std::int64_t position_ = 0;
  std::optional<Error> error_;
  bool lacked_memory_ = false;
  // The codecs ask for a few bytes at a time.
  std::array<char, 8192> buffer_{};
  std::int64_t buffer_begin_ = 0;
  std::int64_t buffer_end_ = 0;
};

}  // namespace reprise
