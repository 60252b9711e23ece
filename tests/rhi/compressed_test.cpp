#include <gmock/gmock.h>

#include "rhi/builder.h"
#include "rhi/rig.h"

namespace reprise::test {
namespace {

using namespace rhi;

// Blocks of one colour, by the formats' specifications.
std::string block_of(PixelFormat format, Pixel color) {
  std::string block;
  if (is_astc(format)) {
    block = "\xFC\xFD\xFF\xFF\xFF\xFF\xFF\xFF";  // A void extent.
    for (const int channel : color) block.append(2, static_cast<char>(channel));
    return block;
  }
  // Four bits for each half, and every pixel 2 above that.
  for (int i = 0; i < 3; ++i) block += static_cast<char>(color[i]);
  return block.append(5, '\0');
}

// Red above, blue in the middle, and green in the last row of blocks.
std::vector<Blob> bands(PixelFormat format, Size size) {
  std::string level;
  for (int y = 0; y < size.height; y += block_side(format)) {
    const Pixel color = y >= (size.height - 1) / 4 * 4 ? kGreen : y < 8 ? kRed : kBlue;
    const std::string block =
        is_compressed(format) ? block_of(format, color) : std::string(pixel_bytes({color}).text());
    for (int x = 0; x < size.width; x += block_side(format)) level += block;
  }
  return {Bytes::own(std::move(level))};
}

class Compressed : public OnBothBackends {
 protected:
  Rig rig{GetParam()};
};
ON_BOTH_BACKENDS(Compressed);

TEST_P(Compressed, TheFirstFormatThatTheGpuHasIsUploadedOverFramesAndWhole) {
  constexpr Size kSize{2047, 2050};
  for (const auto& formats : {std::pair(PixelFormat::Astc, PixelFormat::Etc2Rgb),
                              {PixelFormat::Etc2Rgb, PixelFormat::Astc}}) {
    const TextureHandle texture =
        rig.create({.size = kSize,
                    .format = formats.first,
                    .levels = bands(formats.first, kSize),
                    .fallbacks = {{formats.second, bands(formats.second, kSize)},
                                  {PixelFormat::Rgba8, bands(PixelFormat::Rgba8, kSize)}}});
    rig.add({});
    rig.picture();
    const std::uint64_t before = rig.device->memory().textures;
    const Quad quad{.picture = {texture, {Filter::Nearest, Filter::Nearest, MipFilter::None}}};
    rig.list.warm(rig.make_draw(quad));
    rig.picture();
    PixelFormat taken = PixelFormat::Rgba8;
    for (const PixelFormat format : {formats.second, formats.first}) {
      if (rig.device->capabilities().can_sample(format)) taken = format;
    }
    const std::uint64_t bytes =
        taken == PixelFormat::Rgba8 ? 4 * 2047 * 2050 : 512 * 513 * (is_astc(taken) ? 16 : 8);
    EXPECT_EQ(rig.device->memory().textures - before, bytes);
    EXPECT_EQ(rig.device->is_uploading(), bytes > Builder::kBytesAhead);

    rig.add(quad);
    const Image image = rig.picture({2, kSize.height});
    for (int y = 0; y < kSize.height; ++y) {
      const Pixel wanted = y >= 2048 ? kGreen : y < 8 ? kRed : kBlue;
      for (int c = 0; c < 4; ++c) ASSERT_NEAR(pixel(image, 1, y)[c], wanted[c], 2) << y;
    }
  }
  EXPECT_THAT(rig.log, testing::IsEmpty());
}

TEST(CompressedRecipe, MustHaveWholeBlocksInEveryFormat) {
  const TextureDesc good{
      .size = {5, 9}, .format = PixelFormat::Astc, .levels = bands(PixelFormat::Astc, {8, 12})};
  EXPECT_TRUE(check(good));
  TextureDesc bad = good;
  bad.fallbacks = {{PixelFormat::Etc2Rgb, bands(PixelFormat::Etc2Rgb, {4, 12})}};
  EXPECT_FALSE(check(bad));
  bad.fallbacks = {{PixelFormat::Rgba8, {}}};
  EXPECT_FALSE(check(bad));
  EXPECT_FALSE(check(TextureDesc{.size = {4, 4}, .format = PixelFormat::Astc, .target_levels = 1}));
}

}  // namespace
}  // namespace reprise::test
