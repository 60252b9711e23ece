#include "reprise/image.h"

#include <new>

#include "scene/images/decode_image.h"
#include "scene/images/orientation.h"

namespace reprise {

Result<Image> Image::decode(const Bytes& file) try {
  Job job;
  Image image;
  {
    const MipChain decoded = decode_image(job, file);
    const std::span pixels = decoded.first_level();
    image = {decoded.size(), {pixels.begin(), pixels.end()}};
  }
  for (std::size_t pixel = 0; pixel < image.rgba.size(); pixel += 4) {
    for (std::size_t c = pixel; c < pixel + 3; ++c) {
      image.rgba[c] = (image.rgba[c] * image.rgba[pixel + 3] + 127) / 255;
    }
  }
  turn_upright(image, file.text());
  return image;
} catch (const Refusal& refusal) {
  return refusal.error;
} catch (const std::bad_alloc&) {
  return Error{ErrorCode::Full, "there is not enough memory for the image"};
}

}  // namespace reprise
