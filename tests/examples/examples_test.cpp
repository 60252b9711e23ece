// The examples of docs/own-drawing.md, as programs.
#include <gmock/gmock.h>

#include <filesystem>

#include "play/play_support.h"
#include "render/pixels.h"

namespace reprise::test {
namespace {

bool is_red(Pixel it) { return it.r > 90 && it.r > 2 * it.g && it.r > 2 * it.b; }
bool is_orange(Pixel it) { return is_fox_orange(it.r, it.g, it.b); }

class ExamplesTest : public testing::Test {
 protected:
  // After the steps.
  Image picture(const std::string& name, std::vector<std::string> arguments,
                const std::string& steps = {}) {
    const std::string script =
        work_.write("steps", steps + "screenshot " + (work_ / "picture.png") + "\n");
    arguments.insert(arguments.begin(), {"timeout", "120", build_path("bin/" + name), "--headless",
                                         "--fast", "--script", script});
    const Finished game =
        run(arguments, {"XDG_DATA_HOME=" + work_.path(), "XDG_CACHE_HOME=" + work_.path()});
    EXPECT_EQ(game.status, 0) << name;
    EXPECT_EQ(game.err, "") << name;
    return read_png(work_ / "picture.png");
  }

  TempDir work_;
};

TEST_F(ExamplesTest, EffectsDrawsItsFlagSparksAndWater) {
  const Image image = picture("effects", {"--size=160x90"}, "frames 2\n");
  EXPECT_GT(count_pixels(image, {0, 0, 70, 45}, is_red), 100);
  EXPECT_GT(count_pixels(image, {80, 10, 100, 40}, is_orange), 50);
  EXPECT_GT(count_pixels(image, {0, 65, 160, 90}, [](Pixel it) { return it.b > it.r + 40; }), 1000);
}

TEST_F(ExamplesTest, AHookDrawsWithTheSceneWhicheverBackEndIsAskedFor) {
  const Image image = picture("grid_hook", {"--size=96x96", "--gpu=vulkan"});
  const auto is_green = [](Pixel it) { return it.g > 200 && it.r < 100; };
  EXPECT_GT(count_pixels(image, is_green), 500);
  EXPECT_EQ(count_pixels(image, {44, 44, 52, 60}, is_green), 0) << "the pyramid hides the grid";
}

TEST_F(ExamplesTest, EffectsAndHooksComeBackFromALossATrimAndAQuit) {
  const std::string away = "pause\nlost_focus\nterm_window\nstop\n";
  const std::string back = "start\nresume\ninit_window 32 32\ngained_focus\nexpect running\n";
  const std::string scenario = work_.write(
      "example.scenario", "create\n" + back + "lose_context\nframes 2\nexpect running\n" + away +
                              "trim 80\n" + back + away + "destroy\nactivity 2\ncreate\n" + back);
  for (const char* game : {"lib/libeffects_game.so", "lib/libgrid_hook_game.so"}) {
    const Finished sim = run_reprise({"sim", build_path(game), scenario, "--out", work_.path()});
    EXPECT_EQ(sim.status, 0) << game << sim.out << sim.err;
  }
}

TEST_F(ExamplesTest, CratesFallAndLieOnTheFloor) {
  if (!std::filesystem::exists(build_path("bin/physics"))) GTEST_SKIP() << "no Box2D";
  const Area sky = {0, 0, 64, 18};
  const Area ground = {0, 20, 64, 36};
  const Image first = picture("physics", {"--size=64x36"});
  EXPECT_GT(count_pixels(first, sky, is_orange), 30);
  EXPECT_EQ(count_pixels(first, ground, is_orange), 0);
  const Image last = picture("physics", {"--size=64x36"}, "frames 100\n");
  EXPECT_EQ(count_pixels(last, sky, is_orange), 0);
  EXPECT_GT(count_pixels(last, ground, is_orange), 30);
}

TEST_F(ExamplesTest, DearImGuiLiesOverTheSceneAndClipsItsList) {
  if (!std::filesystem::exists(build_path("bin/dear_imgui"))) GTEST_SKIP() << "no Dear ImGui";
  const auto is_white = [](Pixel it) { return std::min({it.r, it.g, it.b}) > 230; };
  const Image image = picture("dear_imgui", {"--size=480x270"}, "frames 2\n");
  EXPECT_GT(count_pixels(image, {10, 130, 250, 232}, is_white), 500);
  EXPECT_EQ(count_pixels(image, {10, 233, 250, 270}, is_white), 0);
  EXPECT_GT(count_pixels(image, {260, 0, 480, 270}, is_red), 3000);

  const Image hidden = picture("dear_imgui", {"--size=480x270"}, "frames 2\ntap 27 46\nframes 3\n");
  EXPECT_EQ(hidden.size, image.size);
  EXPECT_EQ(count_pixels(hidden, {260, 0, 480, 270}, is_red), 0) << "the tap clears Visible";
}

}  // namespace
}  // namespace reprise::test
