#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstring>
#include <thread>

#include "files/zip_writer.h"
#include "support/process.h"

namespace reprise::test {
namespace {

const std::string launch = "create\nstart\nresume\ninit_window 320 200\ngained_focus\n";
const std::string running = launch + "expect running\n";
const std::string leave = "pause\nlost_focus\nterm_window\nstop\n";

std::string press(std::string_view key) { return fmt::format("key down {0}\nkey up {0}\n", key); }

// Plays scenarios against inspector_game.cpp. The parameter is the entry point.
class HostTest : public testing::TestWithParam<std::string> {
 protected:
  testing::AssertionResult passes(const std::string& steps, std::vector<std::string> flags = {}) {
    folder_.write("assets/readme.txt", "");
    flags.insert(flags.begin(), {"sim", build_path("tests/lib/libinspector_game.so"),
                                 folder_.write("test.scenario", steps), "--entry", GetParam(),
                                 "--assets", folder_ / "assets", "--data-dir", folder_ / "data",
                                 "--out", folder_ / "out", "--verbose"});
    const Finished sim = run_reprise(flags);
    if (sim.status == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << sim.out << sim.err;
  }

  bool is_native() const { return GetParam() == "native"; }

  TempDir folder_;
};

INSTANTIATE_TEST_SUITE_P(Entry, HostTest, testing::Values("native", "game"),
                         [](const auto& entry) { return entry.param; });

TEST_P(HostTest, TouchesKeysAndAxesReachTheGameOnce) {
  EXPECT_TRUE(passes(running + R"(
    touch down 0 10 20
    touch down 5 30 40
    expect log touch down 0 at 10,20 history=0 fresh
    expect log touch down 5 at 30,40
    swipe 5 90 80 3
    expect log touch move 5 at 90,80 history=3 fresh
    touch up 0 10 20
    expect log touch up 0
    key down VOLUME_UP
    key up VOLUME_UP
    key down BUTTON_A
    expect log key down 96 #1
    axis RZ -0.5
    expect log axis 3=-0.5
    pause
    expect log touch cancel 5
    expect log key cancel 96
    resume
    expect running
    key down SPACE
    expect log key down 62 #3
  )"));
}

TEST_P(HostTest, TheGameFollowsTheDisplay) {
  std::string steps = running + R"(
    density 480
    expect log display 320x200 density=3 landscape
    window_size 200 320
    config_changed portrait
    expect log display 200x320 density=3 portrait
    pause
    window_resized 200 300
    expect log display 200x300
    resume
    expect running
  )" + press("K") + "expect log keyboard shown and hidden\n";
  if (is_native()) {
    steps += "content_rect 0 24 200 260\nexpect log content=0,24,0,40\n";
    steps += press("I") + "expect log safe=1,2,3,4 keyboard=0,0,0,50\n";
  } else {
    steps += "content_rect 4 24 204 324\ntouch down 0 10 44\nexpect log touch down 0 at 6,20\n";
    steps += "insets 5 6 7 8\nexpect log safe=5,6,7,8\n";
    steps += "text Zo\u00EB \U0001F98A\nexpect log text Zo\u00EB \U0001F98A\n";
  }
  EXPECT_TRUE(passes(steps));
}

TEST_P(HostTest, TheSafeAreaNeedsNoJavaOfOurs) {
  for (const char* api : {"24", "29", "35"}) {
    const std::string left = api == std::string("24") && is_native() ? "0" : "30";
    EXPECT_TRUE(
        passes("create\ninsets 0 8 0 4\ncutout 30 0 0 0\nstart\nresume\ninit_window 320 200\n"
               "expect log safe=" +
                   left +
                   ",8,0,4 keyboard=0,0,0,0\n"
                   "cutout 0 0 0 0\ninsets 0 2 6 0\nexpect log safe=0,2,6,0\n",
               {"--api", api}));
  }
}

TEST_P(HostTest, AStickComesToRestThoughAndroid15SendsNoCancel) {
  const std::string held = "axis X 0.5\nexpect log axis 0=0.5\n";
  const std::string rests = "expect log axis 0=0\n";
  EXPECT_TRUE(
      passes(running + held + "lost_focus\n" + rests + "gained_focus\n" + held + press("G") + rests,
             {"--api", "35"}));
}

TEST_P(HostTest, EnterEndsTextOnceFromEitherKeyboard) {
  if (is_native()) {
    EXPECT_TRUE(passes(running + press("E") + "expect log not served\nexpect keyboard hidden\n"));
    return;
  }
  EXPECT_TRUE(passes(running + press("E") +
                     "expect keyboard shown\nexpect log keyboard=0,0,0,80\n" + press("ENTER") + R"(
    expect log key down 66 #3
    expect log key up 66 #4
    editor_action
    expect log key down 66 #5
    expect log key up 66 #6
    key down F1
    expect log key down 131 #7
  )"));
}

// With predictive back, the key never enters the input queue: Java is told, and passes it on.
TEST_P(HostTest, AGameKeepsBackWhetherItComesAsAKeyOrFromJava) {
  EXPECT_TRUE(passes(running + press("BACK") + "expect log key up 4 #2\n" + press("B") + R"(
    expect log key down 4 #5
    expect log key up 4 #6
    expect running
  )",
                     {"--api", "36"}));
}

TEST_P(HostTest, JavaSendsAndReceivesMessagesAndRefinesFocus) {
  EXPECT_TRUE(
      passes(running + press("M") + "expect log message java heard pong\n" + press("V") + R"(
    expect log key up 50
    frames 3
    pause
    lost_focus
    resume
    expect running
  )"));
}

TEST_P(HostTest, TheGameOutlivesItsActivityAndHearsOfTheNext) {
  EXPECT_TRUE(passes(launch + "expect log process api=24 java=true\nexpect running\n" + leave + R"(
    save_state
    destroy
    expect log activity gone
  )" + running + R"(
    expect no_log game: start 2
    expect log activity replaced
  )" + leave + "destroy\nexpect log game: quit\n" +
                         running + "expect log game: start 2\n",
                     {"--api", "24"}));
}

TEST_P(HostTest, MemoryPressureReachesTheGame) {
  EXPECT_TRUE(passes(running + "trim 10\nexpect log memory 10\n" + leave + R"(
    low_memory
    expect log memory 40
    start
    resume
    init_window 320 200
    gained_focus
    expect running
  )"));
}

TEST_P(HostTest, AStalledGameThatIsPausedSticksAtItsNextWork) {
  EXPECT_TRUE(passes(running + leave +
                     "expect log state: inactive\nstall game 1000\nsave_state\n"
                     "expect log has kept \"save state\" waiting\n"));
}

TEST_P(HostTest, ARouteChangeThatOnlyJavaHearsOfReopensTheStream) {
  EXPECT_TRUE(passes(running + press("P") + "expect log playing on aaudio\n" + press("R") +
                         "expect log playing on aaudio\n",
                     {"--api", "28"}));
}

TEST_P(HostTest, RelativeFoldersLieInTheAppsOwnStorage) {
  folder_.write("assets/reprise.toml", "data_dir = 'progress'\ncache_dir = 'models'");
  EXPECT_TRUE(passes(launch + "expect log data/cache/models;\nexpect running\n" + press("S") +
                     "expect log saved true\n"));
  EXPECT_TRUE(read_file(folder_ / "data/files/progress/slot.save").ends_with("level 2"));
}

TEST_P(HostTest, SavedStateOfAnySizeAndSlotsSurviveAKill) {
  const std::string die = "expect log snapshot taken\n" + leave + "save_state\nkill\n" + launch;
  EXPECT_TRUE(passes(launch + "expect log slot empty\nexpect running\n" + press("S") +
                     "expect log saved true\n" + press("L") + die +
                     "expect log restored 262144 bytes\nexpect log slot level 2\nexpect running\n" +
                     press("X") + die + "expect log restored 3000000 bytes\n"));
}

TEST_P(HostTest, ThePatchHidesTheMainArchiveWhichHidesTheAssets) {
  for (const char* name : {"a.txt", "b.txt", "c.txt"}) {
    folder_.write(std::string("assets/") + name, "from assets");
  }
  folder_.write("data/obb/main.9.org.game.obb", make_zip({{"a.txt", "outdated"}}));
  folder_.write("data/obb/main.10.org.game.obb",
                make_zip({{"b.txt", "from main"}, {"c.txt", "from main"}}));
  folder_.write("data/obb/patch.3.org.game.obb", make_zip({{"c.txt", "from patch", true}}));
  EXPECT_TRUE(passes(launch + R"(
    expect log file a.txt: from assets
    expect log file b.txt: from main
    expect log file c.txt: from patch
    expect log file ../a.txt: ../a.txt: the path leaves its mount
  )"));
}

TEST_P(HostTest, AHalfDownloadedArchiveIsPassedOverAndTheGameIsTold) {
  folder_.write("data/obb/main.1.org.game.obb", make_zip({{"a.txt", "the good one"}}));
  folder_.write("data/obb/main.2.org.game.obb", make_zip({{"a.txt", "newer"}}).substr(0, 60));
  folder_.write("data/obb/patch.2.org.game.obb", "");
  EXPECT_TRUE(passes(launch + R"(
    expect log file a.txt: the good one
    expect log game: skipped main.2.org.game.obb
    expect log game: skipped patch.2.org.game.obb
    expect running
  )"));
}

TEST_P(HostTest, LaterSourcesOfSettingsWin) {
  folder_.write("assets/reprise.toml", R"(
    game = { a = "toml", b = "toml", c = "toml", d = "toml", source = "toml" }
    [[rule]]
    model = "Test Phone*"
    max_api = 29
    game = { b = "rule", c = "rule", d = "rule" }
  )");
  folder_.write("data/files/reprise-args.txt", "--game.c=file --game.d=file --threads=single");
  EXPECT_TRUE(passes(
      launch + R"(
    expect log game: start 1 single
    expect log setting a=toml;
    expect log setting b=rule;
    expect log setting c=file;
    expect log setting d=launch;
    expect log setting source=toml;
  )",
      {"--args=--game.d=launch", "--api", "29", "--property", "ro.product.model=Test Phone 2"}));
}

TEST_P(HostTest, ABadSettingIsLoggedAndClosesTheActivity) {
  folder_.write("assets/reprise.toml", "\n[gpu]\nbackand = 'gles'\n");
  EXPECT_TRUE(passes(launch + R"(
    expect log assets/reprise.toml:3: unknown key 'gpu.backand'
    expect finished
  )" + leave + "destroy\nexpect destroyed\n"));
}

TEST_P(HostTest, AWindowMayDieBeforeItsCallback) {
  EXPECT_TRUE(passes(running + R"(
    abandon_window
    wait 300
    term_window
    init_window 320 200
    expect running
  )"));
}

TEST_P(HostTest, ARoleIsPlacedWithoutMovingTheOthers) {
  // The test itself may be held to fewer cores than a thread can ask for.
  cpu_set_t cores;
  std::thread([&] {
    std::memset(&cores, 0xFF, sizeof cores);
    EXPECT_EQ(sched_setaffinity(0, sizeof cores, &cores), 0);
    EXPECT_EQ(sched_getaffinity(0, sizeof cores, &cores), 0);
  }).join();
  int core = 0;
  while (!CPU_ISSET(core, &cores)) ++core;
  // Lower by one step only, or a busy machine would never run the thread.
  const int nice = std::min(getpriority(PRIO_PROCESS, 0) + 1, 19);
  EXPECT_TRUE(passes(
      running + press("T") + fmt::format("expect log game thread cores=1 nice={}\n", nice) +
          fmt::format("expect log render thread cores={} \n", CPU_COUNT(&cores)) + press("U") +
          fmt::format("expect log loader thread cores={} \n", CPU_COUNT(&cores)),
      {fmt::format("--args=roles.game.cores={} roles.game.priority={}", core, nice)}));
}

}  // namespace
}  // namespace reprise::test
