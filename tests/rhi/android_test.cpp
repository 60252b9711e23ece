// The Android platform, on the simulated NDK.
#include <gmock/gmock.h>

#include "reprise/game_renderer.h"
#include "rig.h"
#include "simulator/ndk/device.h"
#include "simulator/standalone.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

using namespace rhi;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr Size kSize{24, 10};

class Android : public OnBothBackends {
 protected:
  void TearDown() override {
    rig.device.reset();
    EXPECT_FALSE(sim::has_producer(window));
    EXPECT_EQ(sim::reference_count(window), 1);
    EXPECT_THAT(sim::violations(), IsEmpty());
  }

  Status try_frame(SurfaceHandle surface) {
    Status status = rig.device->prepare(rig.list);
    if (status == Status::Ok) status = rig.device->draw(surface, kSize, rig.list, nullptr);
    if (status == Status::Ok) status = rig.device->present(surface);
    rig.list.clear();
    return status;
  }

  ANativeWindow* window = sim::make_window(kSize);
  Rig rig{{.settings = {.backend = GetParam()}, .platform = make_android_gpu_platform()}};
};
ON_BOTH_BACKENDS(Android);

TEST_P(Android, ThePictureStaysUprightAsTheDisplayTurns) {
  const SurfaceHandle surface = rig.surface(kSize, window);
  const std::pair<int, Size> rows[] = {{ACONFIGURATION_ORIENTATION_LAND, kSize},
                                       {ACONFIGURATION_ORIENTATION_PORT, {10, 24}},
                                       {ACONFIGURATION_ORIENTATION_LAND, {10, 24}}};
  for (const auto& [orientation, size] : rows) {
    sim::device().orientation = orientation;
    sim::resize_window(window, size);
    for (int frame = 0; frame < 2; ++frame) {
      rig.add_four_colors();
      EXPECT_TRUE(shows_four_colors(rig.frame(surface, size)));
      EXPECT_EQ(sim::last_frame(window).size, size);
      EXPECT_TRUE(shows_four_colors(sim::last_frame(window)));
    }
  }
  EXPECT_THAT(rig.log, IsEmpty());
}

TEST_P(Android, ALostDeviceIsRebuiltFromTheRecipes) {
  SurfaceHandle surface = rig.surface(kSize, window);
  rig.add_four_colors();
  ASSERT_EQ(try_frame(surface), Status::Ok);

  sim::lose_contexts();
  // What arrives while it is lost is kept too.
  const TextureHandle late = rig.create({.size = {1, 1}, .levels = {pixel_bytes({kGreen})}});
  rig.add({.picture = {late}});
  EXPECT_EQ(try_frame(surface), Status::DeviceLost);
  rig.device->destroy_surface(surface);

  surface = rig.surface(kSize, window);
  rig.add_four_colors();
  EXPECT_EQ(try_frame(surface), Status::Ok);
  EXPECT_TRUE(shows_four_colors(sim::last_frame(window)));
  rig.add({.picture = {late}});
  EXPECT_EQ(pixel(rig.picture(), 0, 0), kGreen);
  EXPECT_THAT(rig.log, ElementsAre("gpu: the device was lost, and is being rebuilt"));
}

TEST_P(Android, ALossIsFoundInASteadyFrame) {
  const SurfaceHandle surface = rig.surface(kSize, window);
  rig.add_four_colors();
  ASSERT_EQ(try_frame(surface), Status::Ok);
  sim::lose_contexts();
  rig.add_four_colors();
  EXPECT_EQ(try_frame(surface), Status::DeviceLost);
}

TEST_P(Android, PreparingTouchesNoWindow) {
  const SurfaceHandle surface = rig.surface(kSize, window);
  ASSERT_EQ(try_frame(surface), Status::Ok);
  sim::mark_window_destroyed(window);
  rig.add_four_colors();
  EXPECT_EQ(rig.device->prepare(rig.list), Status::Ok);
  rig.device->destroy_surface(surface);
  EXPECT_FALSE(sim::has_producer(window));
  EXPECT_EQ(sim::reference_count(window), 1);
  EXPECT_TRUE(shows_four_colors(rig.picture()));
}

TEST_P(Android, AnAbandonedWindowLosesOnlyItsSurface) {
  const SurfaceHandle surface = rig.surface(kSize, window);
  ASSERT_EQ(try_frame(surface), Status::Ok);
  EXPECT_TRUE(failed_with(rig.device->create_surface(window, kSize), ErrorCode::Device));
  sim::abandon_window(window);
  EXPECT_EQ(try_frame(surface), Status::SurfaceLost);
  rig.device->destroy_surface(surface);
  EXPECT_TRUE(failed_with(rig.device->create_surface(window, kSize), ErrorCode::Device));
  rig.add_four_colors();
  EXPECT_TRUE(shows_four_colors(rig.picture()));
}

TEST_P(Android, AFrameMayBeDrawnAndNeverPresented) {
  const SurfaceHandle surface = rig.surface(kSize, window);
  ASSERT_EQ(rig.device->prepare(rig.list), Status::Ok);
  for (int frame = 0; frame < 5; ++frame) {
    ASSERT_EQ(rig.device->draw(surface, kSize, rig.list, nullptr), Status::Ok);
  }
  rig.list.set_clear_color({0.2F, 0, 0, 0.4F});
  EXPECT_EQ(try_frame(surface), Status::Ok);
  EXPECT_EQ(sim::frame_count(window), 1);
  EXPECT_EQ(pixel(sim::last_frame(window), 0, 0), (Pixel{51, 0, 0, 102}));
}

TEST(AndroidGlGame, IsToldOfALoss) {
  struct Game final : GlRenderer {
    void draw(const GlFrame& /*frame*/) override {}
    void device_ending(bool lost) override { endings.push_back(lost); }

    std::vector<bool> endings;
  };
  const auto game = std::make_shared<Game>();
  {
    Rig rig({.platform = make_android_gpu_platform(), .game_renderer = game});
    rig.device->release_current();
    sim::lose_contexts();
    rig.device->make_current();
    rig.picture();
  }
  EXPECT_THAT(game->endings, ElementsAre(true, false));
}

}  // namespace
}  // namespace reprise::test
