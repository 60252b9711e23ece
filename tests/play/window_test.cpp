// `reprise play` in a real window, under a window manager, with a real sound server.
#include "audio_device/pulse_server.h"
#include "play_support.h"
#include "support/xvfb.h"
// After GoogleTest, whose names its macros would break.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace reprise::test {
namespace {

class WindowTest : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_SHARED();
    env = {"DISPLAY=" + server.display(), "HOME=" + home.path()};
    manager.emplace(std::vector<std::string>{"openbox", "--sm-disable", "--startup",
                                             "touch " + (home / "ready")},
                    env);
    ASSERT_TRUE(eventually([this] { return std::filesystem::exists(home / "ready"); }));
  }
  void TearDown() override {
    if (manager) manager->terminate();
  }

  std::string xdotool(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "xdotool");
    const Finished finished = run(arguments, env);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out.substr(0, finished.out.find('\n'));
  }

  // As the X server has them, so as a user sees them.
  int orange_on_screen() {
    ::Display* connection = XOpenDisplay(server.display().c_str());
    XImage* screen =
        XGetImage(connection, DefaultRootWindow(connection), 0, 0, 400, 300, AllPlanes, ZPixmap);
    int count = 0;
    for (int at = 0; at < 400 * 300; ++at) {
      const auto pixel = static_cast<int>(XGetPixel(screen, at % 400, at / 400));
      count += is_fox_orange(pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255) ? 1 : 0;
    }
    XDestroyImage(screen);
    XCloseDisplay(connection);
    return count;
  }

  TempDir home;
  Xvfb server{{400, 300}};
  std::optional<Process> manager;
  std::vector<std::string> env;
};
INSTANTIATE_TEST_SUITE_P(Play, WindowTest, testing::Values("gles", "vulkan"));

TEST_P(WindowTest, MinimisingSuspendsPictureAndSoundAndRestoringResumesThem) {
  PulseServer pulse;
  std::vector<std::string> both = pulse.env();
  both.push_back(env[0]);
  Process player({build_path("bin/reprise"), "play", fox(), "--size", "240x180", "--sound", music(),
                  "--gpu", GetParam()},
                 both);
  const auto plays = [&] {
    return eventually([&] { return orange_on_screen() > 300; }) &&
           eventually([&] { return pulse.peak(100) > 0.01; });
  };
  ASSERT_TRUE(plays()) << player.err();
  const std::string window = xdotool({"search", "--onlyvisible", "--name", "^Reprise$"});
  for (int round = 0; round < 2; ++round) {
    xdotool({"windowminimize", "--sync", window});
    ASSERT_TRUE(falls_asleep(player.id()));
    EXPECT_TRUE(eventually([&] { return pulse.peak(200) == 0 && orange_on_screen() == 0; }));
    xdotool({"windowactivate", "--sync", window});
    ASSERT_TRUE(plays());
  }
  xdotool({"key", "Escape"});
  const Finished finished = player.finish();
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.err, "");
}

TEST_P(WindowTest, WithNoSoundCardItSaysSoAndPlaysOn) {
  const Finished finished =
      run_reprise({"play", fox(), "--size", "120x90", "--sound", music(), "--gpu", GetParam(),
                   "--frames", "40", "--record", home / "out.wav"},
                  {env[0], "SDL_AUDIODRIVER=pulseaudio", "PULSE_SERVER=unix:" + (home / "absent")});
  EXPECT_EQ(finished.status, 0);
  EXPECT_NE(finished.err.find("no sound card"), std::string::npos) << finished.err;
  EXPECT_GT(read_file(home / "out.wav").size(), 10'000U);
}

}  // namespace
}  // namespace reprise::test
