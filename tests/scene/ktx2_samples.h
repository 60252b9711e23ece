#pragma once

#include <array>
#include <string>

#include "support/paths.h"

// samples/*.ktx2 hold the picture below, as Binomial's encoder 1.16 wrote it:
//   etc1s, etc1s-alpha    basisu -ktx2 -mipmap -mip_filter box -q 255
//   uastc, uastc-alpha    basisu -ktx2 -mipmap -mip_filter box -uastc
//   uastc-plain           basisu -ktx2 -uastc -linear -ktx2_no_zstandard

namespace reprise::test {

inline constexpr int kSampleWidth = 26;
inline constexpr int kSampleHeight = 14;
inline constexpr int kSampleTolerance = 12;  // ETC has five bits a channel, and few steps.

// No block is like its neighbours, or like itself turned or mirrored.
inline std::array<int, 4> sample_pixel(int x, int y, bool has_alpha) {
  std::array<int, 4> pixel;
  pixel.fill(x % 4 == 0 && y % 4 < 3 ? 96 : 40);
  pixel[(x / 4 + 2 * (y / 4)) % 3] += 120;
  pixel[3] = !has_alpha ? 255 : 60 + 20 * (x / 4) + (y % 4 == 0 ? 56 : 0);
  return pixel;
}

inline std::string ktx2_sample(const std::string& name) {
  return read_file(source_path("tests/scene/samples/" + name + ".ktx2"));
}

}  // namespace reprise::test
