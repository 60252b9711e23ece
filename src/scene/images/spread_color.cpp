#include "scene/images/spread_color.h"

#include <cstring>
#include <vector>

namespace reprise {

void spread_color(std::span<std::uint8_t> pixels, Size size, int reach) {
  const std::size_t count = pixels.size() / 4;
  std::size_t first_clear = 0;
  while (first_clear < count && pixels[4 * first_clear + 3] != 0) ++first_clear;
  if (first_clear == count) return;

  std::vector<std::uint16_t> steps(count);  // To the pixel whose colour each has.
  for (std::size_t at = first_clear; at < count; ++at) {
    if (pixels[4 * at + 3] == 0) steps[at] = static_cast<std::uint16_t>(reach + 1);
  }
  const auto take = [&](std::size_t at, std::size_t from) {
    if (steps[from] + 1 >= steps[at]) return;
    steps[at] = steps[from] + 1;
    std::memcpy(&pixels[4 * at], &pixels[4 * from], 3);
  };
  // A sweep from the top left and one back find the shortest way to each pixel.
  const auto width = static_cast<std::size_t>(size.width);
  for (std::size_t row = 0; row < count; row += width) {
    for (std::size_t at = row; at < row + width; ++at) {
      if (at > row) take(at, at - 1);
      if (row > 0) take(at, at - width);
    }
  }
  for (std::size_t end = count; end > 0; end -= width) {
    for (std::size_t at = end; at-- > end - width;) {
      if (at + 1 < end) take(at, at + 1);
      if (end < count) take(at, at + width);
    }
  }
}

}  // namespace reprise
