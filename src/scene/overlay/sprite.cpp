#include <algorithm>
#include <new>
#include <string>
#include <utility>

#include "reprise/overlay.h"
#include "scene/images/decode_image.h"
#include "scene/overlay/overlay_data.h"

namespace reprise {
namespace {

constexpr int kMaxSide = 4096;

Error out_of_memory() { return {ErrorCode::Full, "there is not enough memory for the sprite"}; }

Error too_large() {
  return {ErrorCode::TooLarge,
          "a sprite is at most " + std::to_string(kMaxSide) + " pixels a side"};
}

// Appends a half-size copy of the last level, which has `size`, and returns its size.
Size append_level(std::vector<std::uint8_t>& pixels, Size size) {
  const Size half{std::max(size.width / 2, 1), std::max(size.height / 2, 1)};
  const std::size_t start = pixels.size() - size.width * size.height * 4;
  const auto at = [&](int x, int y, int channel) -> int {
    const int index = std::min(y, size.height - 1) * size.width + std::min(x, size.width - 1);
    return pixels[start + index * 4 + channel];
  };
  for (int y = 0; y < 2 * half.height; y += 2) {
    for (int x = 0; x < 2 * half.width; x += 2) {
      for (int c = 0; c < 4; ++c) {
        const int sum = at(x, y, c) + at(x + 1, y, c) + at(x, y + 1, c) + at(x + 1, y + 1, c);
        pixels.push_back((sum + 2) / 4);
      }
    }
  }
  return half;
}

}  // namespace

Result<Sprite> Sprite::from_image(const Image& image) try {
  const auto [width, height] = image.size;
  if (width > kMaxSide || height > kMaxSide) return too_large();
  if (width <= 0 || height <= 0 || std::cmp_not_equal(image.rgba.size(), width * height * 4)) {
    return Error{ErrorCode::InvalidArgument, "a sprite needs a size, and 4 bytes for each pixel"};
  }
  std::vector<std::uint8_t> pixels;
  pixels.reserve(image.rgba.size() / 3 * 4 + 4 * (width + height));
  pixels.assign(image.rgba.begin(), image.rgba.end());
  int levels = 1;
  for (Size size = image.size; size != Size{1, 1}; ++levels) size = append_level(pixels, size);
  Sprite sprite;
  sprite.texture_ = std::make_shared<const OverlayTexture>(OverlayTexture{
      .size = image.size, .levels = levels, .pixels = Bytes::own(std::move(pixels))});
  return sprite;
} catch (const std::bad_alloc&) {
  return out_of_memory();
}

Result<Sprite> Sprite::load(const Bytes& file) try {
  // By the header, since a small file can decode to a gigabyte.
  if (decoded_bytes(file) > MipChain::bytes_for(kMaxSide, kMaxSide)) return too_large();
  const Result<Image> image = Image::decode(file);
  return image ? from_image(*image) : image.error();
} catch (const Refusal& refusal) {
  return refusal.error;
} catch (const std::bad_alloc&) {
  return out_of_memory();
}

Size Sprite::size() const { return texture_ ? texture_->size : Size{}; }

}  // namespace reprise
