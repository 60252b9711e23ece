// Whole programs: the simulator, `reprise play` and the example.
#include <gmock/gmock.h>

#include "rig.h"
#include "support/process.h"

namespace reprise::test {
namespace {

using testing::HasSubstr;

std::vector<std::string> validated() {
  std::vector<std::string> environment = Validation::environment();
  environment.emplace_back("VK_LOADER_DEBUG=layer");  // The loader then says what it inserts.
  return environment;
}

void expect_silent_vulkan(const Finished& finished) {
  const std::string output = finished.out + finished.err;
  EXPECT_THAT(output, HasSubstr("Inserted device layer \"VK_LAYER_KHRONOS_validation\""));
  for (const char* complaint : {"Validation ", "VUID-", "SYNC-", "UNASSIGNED-", "falling back"}) {
    const std::size_t at = output.find(complaint);
    EXPECT_EQ(at, std::string::npos) << output.substr(std::min(at, output.size()), 1500);
  }
}

std::string running_activity() {
  return "create\nstart\nresume\ninit_window 64 32\ngained_focus\nexpect running\n";
}

TEST(VulkanPrograms, TheSharedScenariosPassAndValidationIsSilent) {
  SKIP_WITHOUT_SHARED();
  const Finished sim = run_reprise({"sim", build_path("lib/libprobe_game.so"),
                                    shared_path("scenarios"), "--args=--gpu=vulkan", "--verbose"},
                                   validated());
  EXPECT_EQ(sim.status, 0) << sim.out.substr(std::min(sim.out.find("FAIL"), sim.out.size()), 3000);
  EXPECT_THAT(sim.out, HasSubstr("PASS  context-lost-in-background"));
  expect_silent_vulkan(sim);
}

TEST(VulkanPrograms, AHundredQuitsChangeNothingAndValidationIsSilent) {
  SKIP_WITHOUT_SHARED();
  const TempDir folder;
  std::string script = "activate\nscreenshot " + folder / "first.png" + "\n";
  for (int cycle = 0; cycle < 100; ++cycle) script += "quit\nreenter\n";
  script += "screenshot " + folder / "last.png" + "\n";
  const Finished play =
      run_reprise({"play", shared_path("assets/models/KenneyCoin/coin.glb"), "--headless", "--gpu",
                   "vulkan", "--size", "32x32", "--cache-dir", folder / "cache", "--script",
                   folder.write("script", script)},
                  validated());
  EXPECT_EQ(play.status, 0);
  expect_silent_vulkan(play);
  EXPECT_NE(read_file(folder / "first.png"), "");
  EXPECT_EQ(read_file(folder / "first.png"), read_file(folder / "last.png"));
}

TEST(PacingPrograms, AndroidIsToldTheFrameRateAndTheWork) {
  const TempDir folder;
  const auto play = [&](const std::string& arguments, const std::string& steps) {
    const std::string scenario = "refresh_rate 120\n" + running_activity() + steps;
    const Finished sim =
        run_reprise({"sim", build_path("lib/libprobe_game.so"), "--api", "35", "--verbose",
                     folder.write("rate.scenario", scenario), "--args=" + arguments});
    return std::pair(sim.status, sim.out + sim.err);
  };
  const auto [own, log] =
      play("", "frames 5\nexpect log the first work is reported\npause\nexpect log at 60 Hz\n");
  EXPECT_EQ(own, 0) << log;
  EXPECT_THAT(log, testing::AllOf(HasSubstr("runs at 120 Hz"), HasSubstr("session for 3 threads")));
  EXPECT_EQ(play("--frame_rate=30", "frames 5\nexpect no_log runs at 120 Hz\n").first, 0);
  for (const char* backend : {"--gpu=gles", "--gpu=vulkan"}) {
    const auto [rebuilt, why] =
        play(backend, "frames 1\ngpu_stalls forbidden\nlose_context\nframes 5\n");
    EXPECT_EQ(rebuilt, 1);
    EXPECT_THAT(why, HasSubstr("gpu_stall"));
  }
}

TEST(OwnRendererPrograms, TheExampleComesBackFromALossATrimAndAQuit) {
  const TempDir folder;
  const std::string away = "pause\nlost_focus\nterm_window\nstop\n";
  const std::string back = "start\nresume\ninit_window 32 64\ngained_focus\nexpect running\n";
  const std::string scenario = running_activity() + "lose_context\nframes 5\nexpect running\n" +
                               away + "trim 80\n" + back + away + "destroy\nactivity 2\ncreate\n" +
                               back;
  const Finished sim = run_reprise({"sim", build_path("lib/libown_renderer_game.so"),
                                    folder.write("example.scenario", scenario)});
  EXPECT_EQ(sim.status, 0) << sim.out << sim.err;

  const Finished desktop = run({build_path("bin/own_renderer"), "--headless", "--size=32x32",
                                "--frames", "2", "--screenshot", folder / "triangle.png"});
  EXPECT_EQ(desktop.status, 0) << desktop.err;
  EXPECT_THAT(read_file(folder / "triangle.png"), HasSubstr("PNG"));
}

// The game is freed only after term_window has returned, so a wait for it would be an ANR.
TEST(OwnRendererPrograms, AStuckFrameHoldsNoWindowAndIsNotPresented) {
  const TempDir folder;
  const std::string new_window = "term_window\ninit_window 64 32\nstall game 1\nexpect running\n";
  const std::string scenario =
      running_activity() + "expect log GL is current in start\n" +
      "touch down 0 1 1\ntouch up 0 1 1\nexpect log stuck in tick\n" + new_window +
      "touch down 1 1 1\ntouch up 1 1 1\nexpect log stuck in draw\n" + new_window;
  const Finished sim = run_reprise(
      {"sim", build_path("tests/lib/libstuck_game.so"), folder.write("stuck.scenario", scenario)});
  EXPECT_EQ(sim.status, 0) << sim.out << sim.err;
}

}  // namespace
}  // namespace reprise::test
