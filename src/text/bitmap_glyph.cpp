#include "text/bitmap_glyph.h"

#include <hb-ot.h>
#include <spng.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

namespace reprise::text {
namespace {

constexpr std::uint32_t kMaxPictureSide = 1024;

// With straight alpha. Empty if the file is damaged.
GlyphBitmap decode(hb_blob_t* file) {
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(0), spng_ctx_free);
  unsigned size = 0;
  const char* bytes = hb_blob_get_data(file, &size);
  spng_ihdr header{};
  if (size == 0 || spng_set_png_buffer(png.get(), bytes, size) != 0 ||
      spng_get_ihdr(png.get(), &header) != 0 ||
      std::max(header.width, header.height) > kMaxPictureSide) {
    return {};
  }
  GlyphBitmap picture{
      .box = {0, 0, static_cast<int>(header.width), static_cast<int>(header.height)}};
  picture.pixels.resize(picture.box.area() * 4);
  if (spng_decode_image(png.get(), picture.pixels.data(), picture.pixels.size(), SPNG_FMT_RGBA8,
                        SPNG_DECODE_TRNS) != 0) {
    return {};
  }
  return picture;
}

// The premultiplied mean of a rectangle of the picture, outside which all is clear.
std::array<float, 4> mean(const GlyphBitmap& picture, Point center, Point reach) {
  const auto overlap = [](int pixel, float middle, float half) {
    return std::max(std::min(pixel + 1.0F, middle + half) - std::max<float>(pixel, middle - half),
                    0.0F) /
           (2 * half);
  };
  const auto down = [](float value) { return static_cast<int>(std::floor(value)); };
  const Box box = picture.box & Box{down(center.x - reach.x), down(center.y - reach.y),
                                    down(center.x + reach.x) + 1, down(center.y + reach.y) + 1};
  std::array<float, 4> sum{};
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      const std::uint8_t* pixel = &picture.pixels[picture.box.index(x, y) * 4];
      const float alpha = pixel[3] * overlap(x, center.x, reach.x) * overlap(y, center.y, reach.y);
      for (int c = 0; c < 3; ++c) sum[c] += pixel[c] * alpha / 255;
      sum[3] += alpha;
    }
  }
  return sum;
}

}  // namespace

std::optional<GlyphBitmap> scale_bitmap_glyph(hb_font_t* font, std::uint32_t glyph,
                                              float pixels_per_unit) {
  const std::unique_ptr<hb_blob_t, void (*)(hb_blob_t*)> file(
      hb_ot_color_glyph_reference_png(font, glyph), hb_blob_destroy);
  const GlyphBitmap picture = decode(file.get());
  hb_glyph_extents_t extents{};
  if (picture.pixels.empty() || hb_font_get_glyph_extents(font, glyph, &extents) == 0) return {};
  Point size{extents.width * pixels_per_unit, -(extents.height * pixels_per_unit)};
  Point corner{extents.x_bearing * pixels_per_unit, -(extents.y_bearing * pixels_per_unit)};
  const float longest = std::max({size.x, size.y, std::abs(corner.x), std::abs(corner.y)});
  if (std::min(size.x, size.y) < 0.01F || longest > 30000) return {};

  const float scale = scale_to_fit(std::max(size.x, size.y));
  size = {size.x / scale, size.y / scale};
  corner = {corner.x / scale, corner.y / scale};
  const Box box{static_cast<int>(std::floor(corner.x)), static_cast<int>(std::floor(corner.y)),
                static_cast<int>(std::ceil(corner.x + size.x)),
                static_cast<int>(std::ceil(corner.y + size.y))};
  GlyphBitmap bitmap{box, true, scale, std::vector<std::uint8_t>(box.area() * 4)};
  const Point step{picture.box.width() / size.x, picture.box.height() / size.y};
  // A rectangle of at least one pixel makes an enlargement bilinear.
  const Point reach{std::max(step.x, 1.0F) / 2, std::max(step.y, 1.0F) / 2};
  auto next = bitmap.pixels.begin();
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      const Point center{(x + 0.5F - corner.x) * step.x, (y + 0.5F - corner.y) * step.y};
      for (const float value : mean(picture, center, reach)) {
        *next++ = static_cast<std::uint8_t>(std::lround(std::min(value, 255.0F)));
      }
    }
  }
  return bitmap;
}

}  // namespace reprise::text
