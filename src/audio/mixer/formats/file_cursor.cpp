#include "audio/mixer/formats/file_cursor.h"

#include <algorithm>
#include <cstdio>
#include <new>
#include <span>
#include <utility>

#include "audio/mixer/decoder.h"

namespace reprise {

std::size_t FileCursor::read(void* into, std::size_t bytes) noexcept {
  std::size_t done = 0;
  while (done < bytes && position_ < size()) {
    if ((position_ < buffer_begin_ || position_ >= buffer_end_) && !refill()) break;
    const std::size_t run =
        std::min(bytes - done, static_cast<std::size_t>(buffer_end_ - position_));
    std::copy_n(buffer_.begin() + (position_ - buffer_begin_), run,
                static_cast<char*>(into) + done);
    done += run;
    position_ += static_cast<std::int64_t>(run);
  }
  return done;
}

bool FileCursor::refill() noexcept try {
  buffer_begin_ = buffer_end_ = position_;
  const std::uint64_t offset = part_.begin + position_;
  const std::span wanted(buffer_.data(), static_cast<std::size_t>(std::min<std::uint64_t>(
                                             buffer_.size(), part_.end - offset)));
  const Result<std::size_t> count = file().read(offset, std::as_writable_bytes(wanted));
  if (!count || *count < wanted.size()) {
    error_ = count ? changed(file()) : count.error();
    return false;
  }
  for (std::size_t index = 0; index < part_.patch.size(); ++index) {
    const std::uint64_t place = part_.patch_at + index;
    if (place >= offset && place < offset + *count) buffer_[place - offset] = part_.patch[index];
  }
  buffer_end_ += static_cast<std::int64_t>(*count);
  return true;
} catch (const std::bad_alloc&) {
  lacked_memory_ = true;
  return false;
}

bool FileCursor::seek(std::int64_t offset, int whence) noexcept {
  std::int64_t target = whence == SEEK_CUR ? position_ : 0;
  if (whence == SEEK_END) target = size();
  if (__builtin_add_overflow(target, offset, &target) || target < 0) return false;
  position_ = target;
  return true;
}

bool FileCursor::has_sync_at(std::int64_t offset) {
  const std::int64_t before = std::exchange(position_, offset);
  std::array<unsigned char, 2> bytes = {0, 0xE0};
  read(bytes.data(), bytes.size());
  position_ = before;
  return bytes[0] == 0xFF && bytes[1] >= 0xE0 && bytes[1] != 0xFF;  // That is padding.
}

void FileCursor::forget_failure() {
  error_.reset();
  lacked_memory_ = false;
}

Error FileCursor::error(std::string_view cause, ErrorCode code) const {
  if (lacked_memory_) return out_of_memory(file());
  return error_ ? *error_ : bad_file(file(), cause, code);
}

}  // namespace reprise
