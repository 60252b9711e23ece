#include <algorithm>

#include "rig.h"
#include "support/eventually.h"
#include "support/expect_result.h"
#include "x_server.h"

namespace reprise::test {
namespace {

using namespace rhi;

constexpr std::array<float, 4> kRedTint{1, 0, 0, 1};
constexpr std::array<float, 4> kGreenTint{0, 1, 0, 1};

class Drawing : public OnBothBackends {
 protected:
  void TearDown() override { EXPECT_EQ(rig.log, std::vector<std::string>{}); }

  Rig rig{GetParam()};
};
ON_BOTH_BACKENDS(Drawing);

TEST_P(Drawing, PictureIsUprightAndFollowsTheSize) {
  const SurfaceHandle surface = rig.surface({8, 8});
  for (const Size size : {Size{8, 8}, Size{30, 6}, Size{2, 14}}) {
    rig.add_four_colors();
    const Image image = rig.frame(surface, size);
    EXPECT_EQ(image.size, size);
    EXPECT_TRUE(shows_four_colors(image));
  }
}

TEST_P(Drawing, BlendingKeepsAlphaForTransparentViews) {
  PipelineDesc blended = Rig::plain_pipeline();
  blended.blend = Blend::Premultiplied;
  const PipelineHandle pipeline = rig.create(blended);
  rig.add({.scale_and_offset = {0.5, 1, 0.5, 0}, .tint = {0.4F, 0, 0, 0.4F}, .pipeline = pipeline});
  rig.add({.scale_and_offset = {1, 0.5, 0, 0.5}, .tint = {0, 0.4F, 0, 0.4F}, .pipeline = pipeline});
  const Image image = rig.picture();
  EXPECT_EQ(pixel(image, 0, 7), kClear);
  EXPECT_EQ(pixel(image, 7, 7), (Pixel{102, 0, 0, 102}));
  EXPECT_EQ(pixel(image, 7, 0), (Pixel{61, 102, 0, 163}));
}

TEST_P(Drawing, DepthRunsFromMinusOneToOne) {
  const struct {
    const char* name;
    float first_z;
    Depth first_mode;
    float second_z;
    Depth second_mode;
    Pixel expected;
  } rows[] = {
      {"nearer wins", -0.9F, Depth::TestAndWrite, 0.9F, Depth::TestAndWrite, kRed},
      {"equal passes", 0.5F, Depth::TestAndWrite, 0.5F, Depth::Test, kGreen},
      {"a test alone writes nothing", -0.9F, Depth::Test, 0.9F, Depth::TestAndWrite, kGreen},
      {"off ignores it", -0.9F, Depth::TestAndWrite, 0.9F, Depth::Off, kGreen},
      {"outside is clipped", -1.1F, Depth::Off, 1.1F, Depth::Off, kClear},
  };
  for (const auto& row : rows) {
    PipelineDesc desc = Rig::plain_pipeline();
    desc.depth = row.first_mode;
    rig.add({.tint = kRedTint, .depth = row.first_z, .pipeline = rig.create(desc)});
    desc.depth = row.second_mode;
    rig.add({.tint = kGreenTint, .depth = row.second_z, .pipeline = rig.create(desc)});
    EXPECT_EQ(pixel(rig.picture(), 4, 4), row.expected) << row.name;
  }
}

TEST_P(Drawing, BackFacesAreCulledByWinding) {
  for (const bool mirrored : {false, true}) {
    for (const Winding front : {Winding::CounterClockwise, Winding::Clockwise}) {
      for (const bool cull : {false, true}) {
        PipelineDesc desc = Rig::plain_pipeline();
        desc.front = front;
        desc.cull_back = cull;
        rig.add({.scale_and_offset = {mirrored ? -1.F : 1.F, 1}, .pipeline = rig.create(desc)});
        const bool shown = !cull || mirrored == (front == Winding::Clockwise);
        EXPECT_EQ(pixel(rig.picture(), 2, 2), shown ? kWhite : kClear) << mirrored << cull;
      }
    }
  }
}

TEST_P(Drawing, InstancesStepWhileAConstantStays) {
  rig.add({.scale_and_offset = {0.5, 0.5}, .shifts = {{-0.5, 0.5}, {0.5, -0.5}}});
  const Image image = rig.picture();
  EXPECT_EQ(pixel(image, 1, 1), kWhite);
  EXPECT_EQ(pixel(image, 6, 6), kWhite);
  EXPECT_EQ(pixel(image, 6, 1), kClear);
}

TEST_P(Drawing, EachTopologyCoversWhatItShould) {
  // The corners lie on the centres of the pixels (1,6), (6,6), (1,1) and (6,1). A line leaves out
  // its last pixel, and where two meet a driver may differ by one.
  const std::pair<Topology, int> rows[] = {{Topology::Points, 4},
                                           {Topology::Lines, 10},
                                           {Topology::LineStrip, 15},
                                           {Topology::TriangleStrip, 25}};
  for (const auto& [topology, expected] : rows) {
    PipelineDesc desc = Rig::plain_pipeline();
    desc.topology = topology;
    Draw draw = rig.make_draw({.scale_and_offset = {0.625, 0.625}, .pipeline = rig.create(desc)});
    draw.index_type = IndexType::None;
    draw.count = 4;
    rig.list.draw(draw);
    EXPECT_NEAR(std::ranges::count(rig.picture().rgba, 255) / 4.0, expected,
                topology == Topology::LineStrip ? 1 : 0);
  }
}

TEST_P(Drawing, TextureFormatsReadAsTheirValues) {
  const std::tuple<PixelFormat, Bytes, Pixel> rows[] = {
      {PixelFormat::R8, Bytes::own(std::string("333")), {51, 0, 0, 255}},
      {PixelFormat::Srgb8Alpha8, pixel_bytes({3, {188, 0, 255, 188}}), {128, 0, 255, 188}},
      {PixelFormat::Rgba16F, Bytes::own(std::vector<std::uint16_t>(12, 0x3400)), {64, 64, 64, 64}},
      {PixelFormat::Rgba32F, Bytes::own(std::vector<float>(12, 0.2F)), {51, 51, 51, 51}},
  };
  for (const auto& [format, bytes, expected] : rows) {
    rig.add({.picture = {rig.create({.size = {1, 3}, .format = format, .levels = {bytes}}),
                         {Filter::Nearest, Filter::Nearest, MipFilter::None}}});
    EXPECT_EQ(pixel(rig.picture(), 4, 7), expected);
  }
}

TEST_P(Drawing, SamplersChooseLevelsAndWrap) {
  const TextureHandle chain = rig.create(
      {.size = {4, 4},
       .levels = {pixel_bytes({16, kRed}), pixel_bytes({4, kGreen}), pixel_bytes({kBlue})}});
  rig.add({.picture = {chain, {.mip = MipFilter::Nearest}}});
  EXPECT_EQ(pixel(rig.picture({2, 2}), 0, 0), kGreen);
  rig.add({.picture = {chain, {.mip = MipFilter::None}}});
  EXPECT_EQ(pixel(rig.picture({2, 2}), 0, 0), kRed);

  const TextureHandle pair = rig.create({.size = {2, 1}, .levels = {pixel_bytes({kRed, kBlue})}});
  rig.add({.picture = {pair, {.wrap_u = Wrap::Clamp}}});
  EXPECT_EQ(pixel(rig.picture(), 0, 0), kRed);
  rig.add({.picture = {pair, {.wrap_u = Wrap::Repeat}}});
  EXPECT_NEAR(pixel(rig.picture(), 0, 0)[2], 96, 1);
}

TEST_P(Drawing, ATextureTooLargeForTheGpuLosesItsTopLevel) {
  const int limit = rig.device->capabilities().max_texture_size;
  rig.add({.picture = {rig.create({.size = {2 * limit, 1},
                                   .levels = {pixel_bytes(std::vector(2 * limit, kRed)),
                                              pixel_bytes(std::vector(limit, kGreen))}})}});
  EXPECT_EQ(pixel(rig.picture(), 4, 4), kGreen);
}

TEST_P(Drawing, AVariantReadsEachFaceOfACube) {
  PipelineDesc desc = Rig::plain_pipeline();
  desc.variant = 1;
  const PipelineHandle pipeline = rig.create(desc);
  const std::pair<std::array<float, 4>, Pixel> rows[] = {
      {{1, 0, 0}, kRed}, {{0, 1, 0}, kGreen}, {{0, 0, -1}, kBlue}};
  for (const auto& [direction, expected] : rows) {
    rig.add({.direction = direction, .pipeline = pipeline});
    EXPECT_EQ(pixel(rig.picture(), 4, 4), expected);
  }
}

TEST_P(Drawing, AThousandDrawsEachKeepTheirOwnTexture) {
  constexpr int kCount = 1000;
  for (int x = 0; x < kCount; ++x) {
    const TextureHandle texture =
        rig.create({.size = {1, 1}, .levels = {pixel_bytes({{x % 256, x / 256, 0, 255}})}});
    rig.add(
        {.scale_and_offset = {1.F / kCount, 1, (2.F * x + 1) / kCount - 1}, .picture = {texture}});
  }
  const Image image = rig.picture({kCount, 1});
  for (int x = 0; x < kCount; ++x) ASSERT_EQ(pixel(image, x, 0), (Pixel{x % 256, x / 256, 0, 255}));
}

TEST_P(Drawing, WhatCannotBeBuiltIsReportedOnceAndTheRestIsDrawn) {
  const TextureHandle short_data = rig.create({.size = {2, 2}, .levels = {pixel_bytes({kRed})}});
  for (int frame = 0; frame < 2; ++frame) {
    rig.add({.picture = {short_data}});
    Draw past_its_indices = rig.make_draw({.tint = kRedTint});
    past_its_indices.count = 9;
    rig.list.draw(past_its_indices);
    rig.add({.tint = kRedTint, .pipeline = {.slot = 0, .generation = 7}});
    EXPECT_EQ(pixel(rig.picture(), 4, 4), kWhite);
  }
  EXPECT_EQ(std::exchange(rig.log, {}),
            std::vector<std::string>{"gpu: level 0 of a 2x2 texture has 4 bytes, not 16"});
  EXPECT_TRUE(failed_with(rig.device->create_surface(nullptr, {0, 5}), ErrorCode::InvalidArgument));
  EXPECT_TRUE(failed_with(rig.device->create_surface(&rig, {5, 5}), ErrorCode::Unsupported));
}

TEST_P(Drawing, MultisamplingSoftensAnEdge) {
  // An edge through the middle of a column. No GPU has 1,000 samples: it gives what it has.
  for (const int samples : {1, 4, 1000}) {
    Rig sampled({.settings = {.backend = GetParam(), .msaa = samples}});
    sampled.add({.scale_and_offset = {0.63F, 1}});
    const Image image = sampled.picture();
    EXPECT_EQ(pixel(image, 4, 4), kWhite);
    EXPECT_NEAR(pixel(image, 1, 4)[0], samples == 1 ? 255 : 128, 1) << samples;
  }
}

class Windows : public OnBothBackends {
 protected:
  DeviceDesc desc(int msaa = 1) const {
    return {.settings = {.backend = GetParam(), .msaa = msaa},
            .platform = make_x11_gpu_platform(server.name())};
  }
  bool comes_to_show_four_colors(void* window, Size size) {
    return eventually([&] { return shows_four_colors(server.grab(window, size)); },
                      std::chrono::seconds(20));
  }

  XServer server;
};
ON_BOTH_BACKENDS(Windows);

TEST_P(Windows, TheFirstFrameAfterAResizeIsRight) {
  for (const int msaa : {1, 4}) {
    Rig rig(desc(msaa));
    void* window = server.create_window({16, 16});
    const SurfaceHandle surface = rig.surface({16, 16}, window);
    for (const Size size : {Size{16, 16}, Size{60, 24}, Size{10, 40}}) {
      server.resize(window, size);
      rig.add_four_colors();
      EXPECT_TRUE(shows_four_colors(rig.frame(surface, size)));
      EXPECT_TRUE(comes_to_show_four_colors(window, size)) << size.width;
    }
    EXPECT_EQ(rig.log, std::vector<std::string>{});
  }
}

TEST_P(Windows, OneDeviceServesTwelveWindowsAndABitmap) {
  Rig rig(desc());
  std::vector<std::pair<void*, SurfaceHandle>> views;
  for (int column = 0; column < 12; ++column) {
    void* window = server.create_window({16, 16}, column);
    views.emplace_back(window, rig.surface({16, 16}, window));
    for (const auto& view : views) {
      rig.add_four_colors();
      rig.frame(view.second, {16, 16});
    }
  }
  for (const auto& view : views) EXPECT_TRUE(comes_to_show_four_colors(view.first, {16, 16}));
  rig.add_four_colors();
  EXPECT_TRUE(shows_four_colors(rig.picture()));
}

TEST_P(Windows, AWindowThatHasGoneHarmsNothing) {
  Rig rig(desc());
  void* window = server.create_window({16, 16});
  const SurfaceHandle surface = rig.surface({16, 16}, window);
  rig.frame(surface, {16, 16});
  server.destroy(window);

  rig.add_four_colors();
  ASSERT_EQ(rig.device->prepare(rig.list), Status::Ok);
  // X11 may say nothing until the surface is made anew.
  EXPECT_EQ(rig.device->draw(surface, {20, 20}, rig.list, nullptr), Status::SurfaceLost);
  rig.device->destroy_surface(surface);

  window = server.create_window({16, 16});
  rig.frame(rig.surface({16, 16}, window), {16, 16});
  EXPECT_TRUE(comes_to_show_four_colors(window, {16, 16}));
}

}  // namespace
}  // namespace reprise::test
