#pragma once

#include <cstdint>
#include <vector>

#include "reprise/bytes.h"
#include "reprise/export.h"
#include "reprise/result.h"
#include "reprise/size.h"

namespace reprise {

// 8-bit sRGB pixels with premultiplied alpha, top row first, with no padding.
struct Image {
  Size size;
  std::vector<std::uint8_t> rgba;

  // From the bytes of a PNG, JPEG or WebP file, turned as its EXIF data says. Blocks. Thread: any.
  REPRISE_API static Result<Image> decode(const Bytes& file);

  bool operator==(const Image&) const = default;
};

}  // namespace reprise
