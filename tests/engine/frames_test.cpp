// Pictures on the real driver, and what a frame costs.
#include "reprise/mixer.h"
#include "reprise/overlay.h"
#include "reprise/scene.h"
#include "rig.h"
#include "scene/hdr_file.h"
#include "support/allocation_counter.h"

namespace reprise::test {
namespace {

// Of the pixels that are plainly red.
Size red_extent(const Image& image) {
  int left = image.size.width, right = -1, top = image.size.height, bottom = -1;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const std::uint8_t* pixel = &image.rgba[4 * (y * image.size.width + x)];
      if (pixel[0] < 200 || pixel[1] > 60) continue;
      left = std::min(left, x), right = std::max(right, x);
      top = std::min(top, y), bottom = std::max(bottom, y);
    }
  }
  return {right - left + 1, bottom - top + 1};
}

using FramesTest = EngineTest;
IN_ALL_LAYOUTS(FramesTest);

TEST_P(FramesTest, ASquareStaysSquareThroughPauseResizeResume) {
  rig->real_gpu = true;
  ASSERT_TRUE(open_squares(kMainView, "1,0,0") && launch());
  for (const Size size : {Size{60, 160}, Size{200, 70}}) {
    ASSERT_TRUE(runtime->send(Event::Pause) && until(State::Inactive));
    window->set_size(size);
    ASSERT_TRUE(runtime->views().resize(kMainView, size, {}) && show(Event::Resume));
    EXPECT_EQ(rig->last_frame_size(), size);
    const Image image = capture();
    EXPECT_EQ(image.size, size);
    const Size square = red_extent(image);
    EXPECT_GT(square.width, 25);
    EXPECT_NEAR(square.width, square.height, 1);
  }
}

TEST_P(FramesTest, ThePictureIsTheSameAfterItsContextWentAndAfterAQuit) {
  SKIP_WITHOUT_SHARED();
  rig->real_gpu = true;
  ASSERT_TRUE(runtime->open_model(
      kMainView,
      ModelSource{*folder_mount(shared_path("assets/models/Fox/glTF-Binary")), "Fox.glb"}));
  ASSERT_TRUE(launch());
  const Image before = capture();
  ASSERT_TRUE(runtime->send(Event::Pause) && until(State::Inactive));
  runtime->trim_memory(80);
  ASSERT_TRUE(until([this] { return runtime->memory().gpu.textures == 0; }) && show(Event::Resume));
  EXPECT_TRUE(capture() == before);
  ASSERT_TRUE(runtime->send(Event::Quit) && until(State::Dormant) && show(Event::Reenter));
  EXPECT_TRUE(capture() == before);
  ASSERT_TRUE(runtime->open_model(kMainView, {}));
  EXPECT_FALSE(capture() == before);
}

TEST_P(FramesTest, AStillViewGoesOnDrawingUntilItsNewFogShows) {
  rig->real_gpu = true;
  rig->configure = [](Settings& settings) { settings.draw_on_demand = true; };
  ASSERT_TRUE(open_squares(kMainView, "1,0,0") && launch());
  rig->partial_frames = 0;
  const int before = rig->frames;
  ASSERT_TRUE(on_game(
      [](Engine& engine) { engine.view().scene().set_environment({.fog = {{0, 1, 0}, 100}}); }));
  if (GetParam() == ThreadLayout::Manual) {
    ASSERT_TRUE(until([&] { return rig->frames > before; }));
    EXPECT_EQ(rig->partial_frames, 0);
  } else {
    ASSERT_TRUE(until([&] { return rig->partial_frames > 0 && rig->last_frame_is_whole; }));
  }
}

TEST_P(FramesTest, AnEnvironmentThatLoadsDuringPlayIsOnTheGpuBeforeTheGameGetsIt) {
  folder.write("grey.hdr", hdr_file(16, [](Vec3) { return Vec3{1, 1, 1}; }));
  std::atomic<std::uint64_t> at_first = 0;
  ASSERT_TRUE(launch() && on_game([&](Engine& engine) {
                ASSERT_TRUE(succeeded(engine.files().mount(mount)));
                engine.load_environment("grey.hdr", [&](const auto& loaded) {
                  EXPECT_TRUE(succeeded(loaded));
                  at_first = runtime->memory().gpu.textures + 1;
                });
              }));
  ASSERT_TRUE(until([&] { return at_first != 0; }));
  EXPECT_GT(at_first, 4'000'000U);
}

// On the null back end, since a driver's allocations cannot be told from ours.
TEST_P(FramesTest, ASteadyFrameAllocatesNothing) {
  SKIP_WITHOUT_SHARED();
  ASSERT_TRUE(runtime->open_model(
      kMainView,
      ModelSource{*folder_mount(shared_path("assets/models/Fox/glTF-Binary")), "Fox.glb"}));
  std::atomic<std::uint64_t> at_first = 0, at_last = 0;
  int ticks = -1;
  rig->on = [&](std::string_view name, Engine& engine) {
    if (name != "tick" || ticks < 0) return;
    Overlay& overlay = engine.view().scene().overlay();
    overlay.clear();
    overlay.text("score", static_cast<float>(++ticks % 9), 0, {});
    if (ticks == 30) at_first = allocations_in_process();
    if (ticks == 90) at_last = allocations_in_process();
  };
  ASSERT_TRUE(launch() && on_game([&](Engine& engine) {
                Scene& scene = engine.view().scene();
                ASSERT_TRUE(succeeded(scene.play(scene.roots().at(0), "Run")));
                const Result<Sound> sound =
                    Sound::from_samples(std::vector(4800, 0.1F), {48000, 1});
                ASSERT_TRUE(succeeded(engine.mixer().play(*sound, {.loop = true})));
                ticks = 0;
              }));
  ASSERT_TRUE(until([&] { return at_last != 0; }));
  EXPECT_EQ(at_last - at_first, 0U);
  runtime.reset();
  runtime.reset();  // Before the hook's variables go.
}

TEST_P(FramesTest, AModelThatLoadsDuringPlayIsOnTheGpuBeforeTheGameGetsIt) {
  SKIP_WITHOUT_SHARED();
  std::atomic<std::uint64_t> at_first = 0;
  std::shared_ptr<const Model> model;
  ASSERT_TRUE(launch() && on_game([&](Engine& engine) {
                engine.load_model(*folder_mount(shared_path("assets/models/Fox/glTF-Binary")),
                                  "Fox.glb", [&](const auto& loaded) {
                                    model = *loaded;
                                    at_first = runtime->memory().gpu.textures + 1;
                                  });
              }));
  ASSERT_TRUE(until([&] { return at_first != 0; }));
  ASSERT_TRUE(on_game([&](Engine& engine) {
                engine.view().scene().spawn(std::move(model));
                EXPECT_GT(engine.frame_timing().frames, 0U);
              }) &&
              frames(3));
  EXPECT_GT(at_first, 4U * 64 * 64);
  EXPECT_EQ(at_first - 1, runtime->memory().gpu.textures);
}

using PacingTest = EngineTest;
IN_THREADED_LAYOUTS(PacingTest);

TEST_P(PacingTest, NeverExceedsTheFrameRate) {
  rig->configure = [](Settings& settings) { settings.frame_rate = 20; };
  const Clock::time_point began = Clock::now();
  ASSERT_TRUE(launch() && until([this] { return rig->ticks >= 9; }));
  EXPECT_GT(Clock::now() - began, std::chrono::milliseconds(390));
  EXPECT_FLOAT_EQ(rig->first_step, 0.05F);
}

}  // namespace
}  // namespace reprise::test
