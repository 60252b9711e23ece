#include "pictures.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <initializer_list>

namespace gem_run {
namespace {

using namespace reprise;

// Each gives the opacity of a point, in a square from -1 to 1 with y up.
float edge(float inside) { return inside * Pictures::kSide / 2 + 0.5F; }
float disc(Vec2 at) { return edge(0.98F - length(at)); }
float heart(Vec2 at) {
  const float lobes = 0.53F - length(Vec2{std::abs(at.x) - 0.42F, at.y - 0.32F});
  const float tip = std::min((at.y + 0.85F - std::abs(at.x)) * 0.707F, 0.3F - at.y);
  return edge(std::max(lobes, std::min(tip, 0.8F - std::abs(at.x))));
}
float gem(Vec2 at) {
  const float sides = std::min((at.y + 0.9F) * 0.8F, 1.25F - at.y) - std::abs(at.x);
  const float girdle = std::abs(at.y - 0.3F) - 0.04F;
  return edge(std::min({sides * 0.75F, 0.78F - at.y, girdle}));
}
float glow(Vec2 at) { return std::pow(std::max(0.0F, 0.95F - length(at)), 3.0F); }
float star(Vec2 at) {
  return 3 * (0.95F - std::sqrt(std::abs(at.x)) - std::sqrt(std::abs(at.y))) + glow(at);
}

// One above the other.
Image paint(std::initializer_list<float (*)(Vec2)> shapes) {
  constexpr int kSide = Pictures::kSide;
  const auto place = [](int pixel) { return static_cast<float>(2 * pixel + 1) / kSide - 1; };
  Image image = {{kSide, kSide * static_cast<int>(shapes.size())}, {}};
  for (const auto shape : shapes) {
    for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
      const float opacity = shape({place(pixel % kSide), -place(pixel / kSide)});
      const auto byte = static_cast<std::uint8_t>(255 * std::clamp(opacity, 0.0F, 1.0F));
      image.rgba.insert(image.rgba.end(), 4, byte);
    }
  }
  return image;
}

}  // namespace

Result<Pictures> Pictures::make() {
  Result<> status;
  const auto take = [&]<class T>(const Result<T>& made) {
    if (!made) status = made.error();
    return made ? *made : T();
  };
  Pictures pictures = {take(Sprite::from_image(paint({gem_run::disc}))),
                       take(Sprite::from_image(paint({gem_run::heart}))),
                       take(Sprite::from_image(paint({gem_run::gem}))),
                       take(DynamicTexture::make(paint({glow, star}), {.mipmaps = true}))};
  if (!status) return status.error();
  return pictures;
}

}  // namespace gem_run
