#pragma once

#include <cstdint>
#include <vector>

#include "reprise/size.h"

namespace reprise {

// 8-bit sRGB pixels with premultiplied alpha, top row first, with no padding.
struct Image {
  Size size;
  std::vector<std::uint8_t> rgba;

  bool operator==(const Image&) const = default;
};

}  // namespace reprise
