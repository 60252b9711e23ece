#pragma once

#include <spng.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "reprise/image.h"
#include "support/paths.h"

namespace reprise::test {

inline Image read_png(const std::string& path) {
  const std::string file = read_file(path);
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(0), spng_ctx_free);
  spng_ihdr header{};
  spng_set_png_buffer(png.get(), file.data(), file.size());
  if (spng_get_ihdr(png.get(), &header) != 0) throw std::runtime_error(path + ": not a PNG file");
  Image image{{static_cast<int>(header.width), static_cast<int>(header.height)},
              std::vector<std::uint8_t>(std::size_t{4} * header.width * header.height)};
  spng_decode_image(png.get(), image.rgba.data(), image.rgba.size(), SPNG_FMT_RGBA8, 0);
  for (std::size_t at = 0; at < image.rgba.size(); ++at) {
    if (at % 4 != 3) image.rgba[at] = (image.rgba[at] * image.rgba[at | 3U] + 127) / 255;
  }
  return image;
}

}  // namespace reprise::test
