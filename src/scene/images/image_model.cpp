#include "scene/images/image_model.h"

#include <algorithm>

#include "scene/gltf/compression.h"
#include "scene/images/decode_image.h"
#include "scene/images/ktx2.h"
#include "scene/images/orientation.h"
#include "scene/images/spread_color.h"
#include "scene/packing.h"

namespace reprise {
namespace {

// Unlike one inside a glTF file, a photo is turned as its EXIF data says.
Texture decode_upright(Job& job, const Bytes& file, bool srgb) {
  if constexpr (gltf::kWithKtx2) {
    if (is_ktx2(file)) return decode_ktx2(job, file, srgb);
  }
  MipChain decoded = decode_image(job, file);
  if (is_upright(file.text())) return std::move(decoded).finish(job, srgb);
  const std::span pixels = decoded.first_level();
  Image image{decoded.size(), {pixels.begin(), pixels.end()}};
  turn_upright(image, file.text());
  MipChain turned(job, image.size.width, image.size.height);
  std::ranges::copy(image.rgba, turned.first_level().begin());
  return std::move(turned).finish(job, srgb);
}

}  // namespace

ModelData import_image(Job& job, const Bytes& bytes, Size pixels, bool srgb) {
  ModelData model;
  model.nodes.emplace_back();
  model.textures.push_back(pixels == Size{} ? decode_upright(job, bytes, srgb)
                                            : texture_from_premultiplied(
                                                  job, pixels, view_as<std::uint8_t>(bytes), srgb));
  return model;
}

void straighten_alpha(std::span<std::uint8_t> pixels) {
  for (std::size_t i = 0; i < pixels.size(); i += 4) {
    const unsigned alpha = pixels[i + 3];
    for (std::size_t at = i; alpha < 255 && at < i + 3; ++at) {
      pixels[at] = alpha == 0 ? 0 : std::min((pixels[at] * 255U + alpha / 2) / alpha, 255U);
    }
  }
}

Texture texture_from_premultiplied(Job& job, Size size, std::span<const std::uint8_t> rgba,
                                   bool srgb, bool is_see_through) {
  if (size.width <= 0 || size.height <= 0 ||
      rgba.size() != static_cast<std::uint64_t>(size.width) * size.height * 4) {
    refuse(ErrorCode::InvalidArgument, "its texture's size does not match its pixels");
  }
  MipChain chain(job, size.width, size.height);
  std::ranges::copy(rgba, chain.first_level().begin());
  straighten_alpha(chain.first_level());
  if (is_see_through) spread_color(chain.first_level(), size, kWholeImage);
  return std::move(chain).finish(job, srgb);
}

}  // namespace reprise
