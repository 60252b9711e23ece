#pragma once

#include <cstdint>
#include <string_view>

namespace reprise::text {

// A font file, from some place in it to its end. Numbers are big-endian, and zero past the end.
class FontBytes {
 public:
  FontBytes() = default;
  explicit FontBytes(std::string_view bytes) : bytes_(bytes) {}

  std::size_t size() const { return bytes_.size(); }
  bool starts_with(std::string_view tag) const { return bytes_.starts_with(tag); }
  FontBytes from(std::uint64_t offset) const {
    return FontBytes(offset < size() ? bytes_.substr(static_cast<std::size_t>(offset)) : "");
  }
  std::uint32_t u8(std::uint64_t offset) const {
    return offset < size() ? static_cast<std::uint8_t>(bytes_[static_cast<std::size_t>(offset)])
                           : 0;
  }
  std::uint32_t u16(std::uint64_t offset) const {
    if (offset + 2 > size()) return 0;
    const auto at = static_cast<std::size_t>(offset);
    return static_cast<std::uint8_t>(bytes_[at]) << 8U | static_cast<std::uint8_t>(bytes_[at + 1]);
  }
  std::uint32_t u32(std::uint64_t offset) const { return u16(offset) << 16U | u16(offset + 2); }
  int s16(std::uint64_t offset) const { return static_cast<std::int16_t>(u16(offset)); }
  // What the offset of so many bits at that place points to.
  FontBytes follow24(std::uint64_t offset) const { return at(u8(offset) << 16U | u16(offset + 1)); }
  FontBytes follow32(std::uint64_t offset) const { return at(u32(offset)); }

 private:
  FontBytes at(std::uint32_t offset) const { return offset == 0 ? FontBytes() : from(offset); }

  std::string_view bytes_;
};

}  // namespace reprise::text
