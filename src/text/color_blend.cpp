#include "text/color_blend.h"

#include <algorithm>
#include <cmath>

namespace reprise::text {
namespace {

// Those below are Porter and Duff's.
enum Mode : std::uint8_t {
  kScreen = 13,
  kOverlay,
  kDarken,
  kLighten,
  kDodge,
  kBurn,
  kHardLight,
  kSoftLight,
  kDifference,
  kExclusion,
  kMultiply,
  kHue,
  kSaturation,
  kColor,
  kLuminosity
};

using Rgb = std::array<float, 3>;

float blend_channel(std::uint32_t mode, float source, float back) {
  const auto screen = [](float a, float b) { return a + b - a * b; };
  const auto hard = [&](float a, float b) { return a <= 0.5F ? 2 * a * b : screen(2 * a - 1, b); };
  switch (mode) {
    case kScreen:
      return screen(source, back);
    case kOverlay:
      return hard(back, source);
    case kDarken:
      return std::min(source, back);
    case kLighten:
      return std::max(source, back);
    case kDodge:
      return std::min(back / std::max(1 - source, 1e-6F), 1.0F);
    case kBurn:
      return 1 - std::min((1 - back) / std::max(source, 1e-6F), 1.0F);
    case kHardLight:
      return hard(source, back);
    case kSoftLight: {
      if (source <= 0.5F) return back - (1 - 2 * source) * back * (1 - back);
      const float lit = back <= 0.25F ? ((16 * back - 12) * back + 4) * back : std::sqrt(back);
      return back + (2 * source - 1) * (lit - back);
    }
    case kDifference:
      return std::abs(source - back);
    case kExclusion:
      return source + back - 2 * source * back;
    default:
      return source * back;
  }
}

float luminosity(const Rgb& color) { return 0.3F * color[0] + 0.59F * color[1] + 0.11F * color[2]; }
float saturation(const Rgb& color) { return std::ranges::max(color) - std::ranges::min(color); }

// The hue of `color`, with that saturation and luminosity as far as they are in range.
Rgb recolor(Rgb color, float wanted_saturation, float wanted_luminosity) {
  const float own = luminosity(color);
  float gain = wanted_saturation / std::max(saturation(color), 1e-6F);
  for (float& value : color) {
    value -= own;
    if (value < 0) gain = std::min(gain, wanted_luminosity / -value);
    if (value > 0) gain = std::min(gain, (1 - wanted_luminosity) / value);
  }
  for (float& value : color) value = wanted_luminosity + value * gain;
  return color;
}

Rgb blend(std::uint32_t mode, const Rgb& source, const Rgb& back) {
  if (mode >= kHue) {
    return recolor(mode == kHue || mode == kColor ? source : back,
                   saturation(mode == kSaturation || mode == kColor ? source : back),
                   luminosity(mode == kLuminosity ? source : back));
  }
  return {blend_channel(mode, source[0], back[0]), blend_channel(mode, source[1], back[1]),
          blend_channel(mode, source[2], back[2])};
}

Rgb straight(const Rgba& color) {
  const float alpha = std::max(color[3], 1e-6F);
  return {color[0] / alpha, color[1] / alpha, color[2] / alpha};
}

}  // namespace

Rgba composite(std::uint32_t mode, const Rgba& source, const Rgba& backdrop) {
  const float s = source[3];
  const float b = backdrop[3];
  Rgba result{};
  if (mode < kScreen) {
    // Clear, source, backdrop, then over, in, out and atop each way round, xor and plus.
    const std::array<float, kScreen> of_source{0,     1, 0, 1,     1 - b, b, 0,
                                               1 - b, 0, b, 1 - b, 1 - b, 1};
    const std::array<float, kScreen> of_backdrop{0, 0,     1,     1 - s, 1,     0, s,
                                                 0, 1 - s, 1 - s, s,     1 - s, 1};
    for (int c = 0; c < 4; ++c) {
      result[c] = std::min(source[c] * of_source[mode] + backdrop[c] * of_backdrop[mode], 1.0F);
    }
  } else if (mode <= kLuminosity) {
    const Rgb both = blend(mode, straight(source), straight(backdrop));
    for (int c = 0; c < 3; ++c) {
      result[c] = source[c] * (1 - b) + backdrop[c] * (1 - s) + both[c] * s * b;
    }
    result[3] = s + b - s * b;
  }
  return result;
}

}  // namespace reprise::text
