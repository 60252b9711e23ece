#include "scene/images/orientation.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace reprise {
namespace {

constexpr std::string_view kExifMark("Exif\0\0", 6);

std::string_view part(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset >= bytes.size()) return {};
  return bytes.substr(offset, std::min<std::uint64_t>(size, bytes.size()));
}

// Zero past the end.
std::uint32_t number(std::string_view bytes, std::uint64_t offset, int size, bool big_endian) {
  const std::string_view digits = part(bytes, offset, size);
  std::uint32_t value = 0;
  for (int i = 0; i < size && std::cmp_equal(digits.size(), size); ++i) {
    value = value << 8U | static_cast<unsigned char>(digits[big_endian ? i : size - 1 - i]);
  }
  return value;
}

std::string_view find_exif(std::string_view file) {
  if (file.starts_with("\xFF\xD8")) {
    constexpr std::uint32_t kApp1 = 0xFFE1;
    constexpr std::uint32_t kStartOfScan = 0xFFDA;
    for (std::uint64_t at = 2; at < file.size(); at += 2 + number(file, at + 2, 2, true)) {
      const std::uint32_t marker = number(file, at, 2, true);
      const std::string_view body = part(file, at + 4, number(file, at + 2, 2, true));
      if (marker == kApp1 && body.starts_with(kExifMark)) return body;
      if (marker == kStartOfScan) break;
    }
    return {};
  }
  const bool is_png = file.starts_with("\x89PNG");
  for (std::uint64_t at = is_png ? 8 : 12; at < file.size();) {
    const std::uint64_t size = number(file, at + (is_png ? 0 : 4), 4, is_png);
    const std::string_view type = part(file, at + (is_png ? 4 : 0), 4);
    if (type == "eXIf" || type == "EXIF") return part(file, at + 8, size);
    at += 8 + size + (is_png ? 4 : size % 2);
  }
  return {};
}

// From 1, which is upright, to 8.
std::uint32_t orientation_in(std::string_view tiff) {
  constexpr std::uint32_t kOrientationTag = 0x0112;
  if (tiff.starts_with(kExifMark)) tiff.remove_prefix(kExifMark.size());
  const bool big_endian = tiff.starts_with("MM");
  const std::uint64_t table = number(tiff, 4, 4, big_endian);
  for (std::uint64_t row = 0; row < number(tiff, table, 2, big_endian); ++row) {
    const std::uint64_t at = table + 2 + 12 * row;
    if (number(tiff, at, 2, big_endian) != kOrientationTag) continue;
    const std::uint32_t value = number(tiff, at + 8, 2, big_endian);
    return value >= 1 && value <= 8 ? value : 1;
  }
  return 1;
}

}  // namespace

bool is_upright(std::string_view file) { return orientation_in(find_exif(file)) == 1; }

void turn_upright(Image& image, std::string_view file) {
  const std::uint32_t orientation = orientation_in(find_exif(file));
  if (orientation == 1) return;
  const bool transposes = orientation >= 5;
  const bool starts_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool starts_low =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const auto [width, height] = image.size;
  if (transposes) image.size = {height, width};
  std::vector<std::uint8_t> turned(image.rgba.size());
  auto next = turned.begin();
  for (int row = 0; row < image.size.height; ++row) {
    for (int column = 0; column < image.size.width; ++column) {
      const int x = transposes ? row : column;
      const int y = transposes ? column : row;
      const std::size_t pixel = static_cast<std::size_t>(starts_low ? height - 1 - y : y) * width +
                                (starts_right ? width - 1 - x : x);
      next = std::copy_n(&image.rgba[4 * pixel], 4, next);
    }
  }
  image.rgba = std::move(turned);
}

}  // namespace reprise
