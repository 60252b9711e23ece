#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <string>

#include "reprise/gpu_settings.h"
#include "reprise/image.h"

namespace reprise::test {

struct Pixel {
  int r = 0;
  int g = 0;
  int b = 0;
  int a = 255;
};

inline Pixel pixel_at(const Image& image, int x, int y) {
  const std::uint8_t* bytes = &image.rgba.at((y * image.size.width + x) * 4);
  return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

inline int distance(Pixel a, Pixel b) {
  return std::max(
      {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

inline testing::AssertionResult near(Pixel got, Pixel wanted, int tolerance = 2) {
  const auto text = [](Pixel pixel) {
    return testing::PrintToString(std::tuple(pixel.r, pixel.g, pixel.b, pixel.a));
  };
  if (distance(got, wanted) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << text(got) << " instead of " << text(wanted);
}

// In pixels; right and bottom lie outside.
struct Area {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

template <class Matches>
int count_pixels(const Image& image, Area area, const Matches& matches) {
  int count = 0;
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) count += matches(pixel_at(image, x, y)) ? 1 : 0;
  }
  return count;
}

template <class Matches>
int count_pixels(const Image& image, const Matches& matches) {
  return count_pixels(image, {0, 0, image.size.width, image.size.height}, matches);
}

}  // namespace reprise::test

#define ON_BOTH_BACK_ENDS(Suite)                                                           \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(GpuBackend::Gles, GpuBackend::Vulkan), \
                           [](const auto& row) { return row.index == 0 ? "Gles" : "Vulkan"; })
