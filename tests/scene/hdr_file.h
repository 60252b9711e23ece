#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "reprise/math.h"

namespace reprise::test {

// An uncompressed Radiance panorama of `radiance`, which takes a direction.
template <class Radiance>
std::string hdr_file(int width, const Radiance& radiance) {
  constexpr float kPi = std::numbers::pi_v<float>;
  const int height = width / 2;
  std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y " + std::to_string(height) + " +X " +
                     std::to_string(width) + "\n";
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const float down = kPi * (y + 0.5F) / height;
      const float around = 2 * kPi * ((x + 0.5F) / width - 0.5F);
      const Vec3 color = radiance(Vec3{std::sin(down) * std::cos(around), std::cos(down),
                                       std::sin(down) * std::sin(around)});
      int exponent = 0;
      std::frexp(std::max({color.x, color.y, color.z}), &exponent);
      for (const float value : {color.x, color.y, color.z}) {
        file += static_cast<char>(static_cast<int>(std::ldexp(value, 8 - exponent)));
      }
      file += static_cast<char>(exponent + 128);
    }
  }
  return file;
}

}  // namespace reprise::test
