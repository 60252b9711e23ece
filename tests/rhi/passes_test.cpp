#include <gmock/gmock.h>

#include "rhi/builder.h"
#include "rig.h"

namespace reprise::test {
namespace {

using namespace rhi;
using testing::IsEmpty;

constexpr Sampler kNearest{Filter::Nearest, Filter::Nearest, MipFilter::None};
constexpr std::array<float, 4> kLeftHalf = {0.5F, 1, -0.5F, 0};

class Passes : public OnBothBackends {
 protected:
  void TearDown() override { EXPECT_THAT(rig.log, IsEmpty()); }

  TextureHandle target(PixelFormat format = PixelFormat::Rgba8, int levels = 1) {
    return rig.create({.size = {8, 8}, .format = format, .target_levels = levels});
  }
  template <class Change>
  PipelineHandle pipeline(const Change& change) {
    PipelineDesc desc = Rig::plain_pipeline();
    change(desc);
    return rig.create(desc);
  }
  void pass(const PassDesc& desc, const std::vector<Quad>& quads) {
    rig.list.begin_pass(desc);
    for (const Quad& quad : quads) rig.add(quad);
    rig.list.end_pass();
  }
  // The test's quad has v = 0 at its top, so this shows a target upside down.
  Image show(TextureHandle texture, float gain = 1) {
    rig.add({.tint = {gain, gain, gain, 1}, .picture = {texture, kNearest}});
    return rig.picture();
  }

  Rig rig{GetParam()};
};
ON_BOTH_BACKENDS(Passes);

TEST_P(Passes, ATargetHasClipSpacesBottomInItsFirstRowAndComesBackAfterATrim) {
  const TextureHandle color = target();
  for (int frame = 0; frame < 3; ++frame) {
    pass({.color = color, .clear_color = {0, 0, 1, 1}},
         {{.scale_and_offset = {0.5F, 0.5F, -0.5F, -0.5F}, .tint = {1, 0, 0, 1}}});
    const Image image = show(color);
    EXPECT_EQ(pixel(image, 0, 0), kRed);
    EXPECT_EQ(pixel(image, 0, 7), kBlue);
    EXPECT_EQ(pixel(image, 7, 0), kBlue);
    EXPECT_EQ(rig.device->memory().targets, 8 * 8 * 4);
    if (frame == 1) rig.device->trim();
  }
}

TEST_P(Passes, EitherSideCanBeCulled) {
  const TextureHandle color = target();
  const PipelineHandle backs = pipeline([](auto& it) { std::swap(it.cull_back, it.cull_front); });
  pass({.color = color},
       {{.pipeline = backs}, {.scale_and_offset = {-0.5F, 1, -0.5F, 0}, .pipeline = backs}});
  const Image image = show(color);
  EXPECT_EQ(pixel(image, 0, 4), kWhite);
  EXPECT_EQ(pixel(image, 7, 4), kClear);
}

TEST_P(Passes, ALaterPassKeepsColorAndDepth) {
  const TextureHandle color = target();
  const TextureHandle depth = target(PixelFormat::Depth24);
  pass({.color = color, .depth = depth, .load = Load::Discard},
       {{.tint = {0, 0, 1, 1}, .depth = 0.9F}, {kLeftHalf, {1, 0, 0, 1}}});
  pass({.color = color, .depth = depth, .load = Load::Keep},
       {{.tint = {0, 1, 0, 1}, .depth = 0.5F}});
  const Image image = show(color);
  EXPECT_EQ(pixel(image, 0, 4), kRed);
  EXPECT_EQ(pixel(image, 7, 4), kGreen);
}

TEST_P(Passes, AShadowSamplerComparesWithAPassesDepth) {
  const PipelineHandle shaded = pipeline([](auto& it) { it.variant = std::uint64_t{1} << 32U; });
  PipelineDesc casting = Rig::depth_pipeline();
  const PipelineHandle plain = rig.create(casting);
  casting.depth_bias = 4096;
  const PipelineHandle biased = rig.create(casting);
  const auto lit = [&](TextureHandle depth, float reference) {
    Draw draw = rig.make_draw({.direction = {0, 0, reference}, .pipeline = shaded});
    draw.textures[15] = {depth, kNearest};
    rig.list.draw(draw);
    const Image image = rig.picture();
    return std::pair(pixel(image, 0, 4)[0], pixel(image, 7, 4)[0]);
  };
  EXPECT_EQ(lit({}, 0.99F), std::pair(255, 255));
  for (const PixelFormat format : {PixelFormat::Depth16, PixelFormat::Depth24}) {
    const TextureHandle depth = target(format);
    pass({.depth = depth}, {{.scale_and_offset = kLeftHalf, .depth = -0.5F, .pipeline = plain}});
    EXPECT_EQ(lit(depth, 0.24F), std::pair(255, 255));
    pass({.depth = depth}, {{.scale_and_offset = kLeftHalf, .depth = -0.5F, .pipeline = plain}});
    EXPECT_EQ(lit(depth, 0.25005F), std::pair(0, 255));
    pass({.depth = depth}, {{.scale_and_offset = kLeftHalf, .depth = -0.5F, .pipeline = biased}});
    EXPECT_EQ(lit(depth, 0.25005F), std::pair(255, 255));
  }
}

TEST_P(Passes, HalfFloatsHoldMoreThanOne) {
  ASSERT_TRUE(rig.device->capabilities().can_draw_to(PixelFormat::Rgba16F));
  const TextureHandle color = target(PixelFormat::Rgba16F);
  pass({.color = color, .samples = 4, .clear_color = {0, 2, 0, 1}}, {{kLeftHalf, {4, 0, 0, 1}}});
  const Image image = show(color, 0.1F);
  EXPECT_EQ(pixel(image, 0, 4), (Pixel{102, 0, 0, 255}));
  EXPECT_EQ(pixel(image, 7, 4), (Pixel{0, 51, 0, 255}));
}

// Half of white is 128 when read back as light. Blending sRGB values would make it 55.
TEST_P(Passes, AnSrgbTargetBlendsInLinearLight) {
  const TextureHandle color = target(PixelFormat::Srgb8Alpha8);
  const PipelineHandle blended = pipeline([](auto& it) { it.blend = Blend::Premultiplied; });
  pass({.color = color, .clear_color = {1, 1, 1, 1}},
       {{.tint = {0, 0, 0, 0.5F}, .pipeline = blended}});
  EXPECT_NEAR(pixel(show(color), 4, 4)[0], 128, 1);
}

TEST_P(Passes, SamplesAreResolvedOverAScratchDepth) {
  const TextureHandle color = target();
  for (const int samples : {1, 4, 1000}) {
    pass({.color = color, .scratch_depth = true, .samples = samples},
         {{.scale_and_offset = {0.63F, 1}}, {.tint = {0, 0, 0, 1}, .depth = 0.5F}});
    const Image image = show(color);
    EXPECT_EQ(pixel(image, 4, 4), kWhite);
    EXPECT_NEAR(pixel(image, 1, 4)[0], samples == 1 ? 255 : 128, 1) << samples;
  }
}

TEST_P(Passes, MipLevelsAverageThePicture) {
  const TextureHandle color = target(PixelFormat::Rgba8, 4);
  for (const float green : {0.0F, 1.0F}) {
    pass({.color = color, .clear_color = {0, green, 0, 1}, .make_mips = true},
         {{.scale_and_offset = {0.25F, 1, -0.75F, 0}, .tint = {1, 0, 0, 1}}});
    rig.add({.picture = {color}});
    const Pixel mean = pixel(rig.picture({1, 1}), 0, 0);
    EXPECT_NEAR(mean[0], 64, 1);
    EXPECT_NEAR(mean[1], green * 191, 1);
  }
}

TEST_P(Passes, TargetsThatDoNotFitAreAShortfall) {
  pass({.color = target(), .depth = target()}, {{}});
  rig.picture();
  ASSERT_TRUE(rig.device->shortfall());
  EXPECT_FALSE(rig.device->shortfall()->retry_at);
  EXPECT_THAT(std::exchange(rig.log, {}),
              testing::ElementsAre("gpu: a pass's targets do not fit together"));
}

TEST_P(Passes, AnUpdateUploadsItsRowsAloneAndTheRecipeHasThemAll) {
  const auto column = [](Pixel top, Pixel bottom) {
    return TextureDesc{.size = {1, 2}, .levels = {pixel_bytes({top, bottom})}};
  };
  const TextureHandle texture = rig.create(column(kRed, kRed));
  show(texture);
  rig.list.update(texture, column(kBlue, kGreen), {1, 1});
  Image image = show(texture);
  EXPECT_EQ(pixel(image, 0, 0), kRed);
  EXPECT_EQ(pixel(image, 0, 7), kGreen);
  rig.device->trim();
  image = show(texture);
  EXPECT_EQ(pixel(image, 0, 0), kBlue);
  EXPECT_EQ(pixel(image, 0, 7), kGreen);
}

TEST_P(Passes, AWarmedDrawsTextureIsSpreadOverFramesUnlessADrawNeedsIt) {
  constexpr int kSide = 2048;
  std::vector<std::uint32_t> pixels(kSide * kSide / 2, 0xff0000ff);
  pixels.resize(kSide * kSide, 0xff00ff00);
  const TextureDesc desc{.size = {kSide, kSide}, .levels = {Bytes::own(std::move(pixels))}};
  const int shares = desc.levels[0].size() / Builder::kBytesAhead;
  for (const int frames : {shares, 1}) {
    const TextureHandle texture = rig.create(desc);
    rig.list.warm(rig.make_draw({.picture = {texture}}));
    for (int frame = 1; frame <= frames; ++frame) {
      EXPECT_EQ(pixel(rig.picture(), 4, 4), kClear);
      EXPECT_EQ(rig.device->is_uploading(), frame < shares) << frame;
    }
    const Image image = show(texture);
    EXPECT_EQ(pixel(image, 0, 0), kRed);
    EXPECT_EQ(pixel(image, 7, 7), kGreen);
    EXPECT_FALSE(rig.device->is_uploading());
  }
}

}  // namespace
}  // namespace reprise::test
