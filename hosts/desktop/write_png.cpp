#include <spng.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "desktop/desktop.h"

namespace reprise::desktop {

Result<> write_png(const Image& image, const std::string& path) {
  // PNG's alpha is not premultiplied.
  std::vector<std::uint8_t> pixels = image.rgba;
  for (std::size_t at = 0; at < pixels.size(); at += 4) {
    const unsigned alpha = pixels[at + 3];
    for (std::size_t channel = at; alpha != 0 && alpha != 255 && channel < at + 3; ++channel) {
      pixels[channel] = std::min(255U, (pixels[channel] * 255U + alpha / 2) / alpha);
    }
  }

  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return Error{ErrorCode::Io, path + ": " + std::strerror(errno)};
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER),
                                                               spng_ctx_free);
  spng_ihdr header = {.width = static_cast<std::uint32_t>(image.size.width),
                      .height = static_cast<std::uint32_t>(image.size.height),
                      .bit_depth = 8,
                      .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
  spng_set_png_file(encoder.get(), file);
  spng_set_ihdr(encoder.get(), &header);
  const int status = spng_encode_image(encoder.get(), pixels.data(), pixels.size(), SPNG_FMT_PNG,
                                       SPNG_ENCODE_FINALIZE);
  if (std::fclose(file) != 0 || status == SPNG_IO_ERROR) {
    return Error{ErrorCode::Io, path + ": " + std::strerror(errno)};
  }
  if (status != 0) return Error{ErrorCode::Io, path + ": " + spng_strerror(status)};
  return {};
}

}  // namespace reprise::desktop
