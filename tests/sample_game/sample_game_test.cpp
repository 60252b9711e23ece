// The sample game, on the desktop and as an Android game in the simulator.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "play/play_support.h"
#include "reprise/saves.h"
#include "support/xvfb.h"

namespace reprise::test {
namespace {

constexpr const char* kLaunch = "create\nstart\nresume\ninit_window 160 240\ngained_focus\n";
constexpr const char* kTap = "touch down 0 80 200\ntouch up 0 80 200\n";
constexpr const char* kTapPause = "touch down 0 146 14\ntouch up 0 146 14\n";
constexpr const char* kTapResume = "touch down 0 80 126\ntouch up 0 80 126\n";

std::size_t count_colors(const Image& image) {
  std::set<std::array<std::uint8_t, 3>> colors;
  for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
    colors.insert({image.rgba[at], image.rgba[at + 1], image.rgba[at + 2]});
  }
  return colors.size();
}

std::string rest_of_line(const std::string& text, const std::string& start) {
  const auto at = text.find(start);
  if (at == std::string::npos) return {};
  return text.substr(at + start.size(), text.find('\n', at) - at - start.size());
}

class SampleGameTest : public testing::Test {
 protected:
  // Returns the log.
  std::string simulate(const std::vector<std::string>& steps, const std::string& arguments = {}) {
    std::string scenario;
    for (const std::string& step : steps) scenario += step + "\n";
    const Finished sim =
        run_reprise({"sim", build_path("lib/libgem_run.so"), work_.write("game.scenario", scenario),
                     "--verbose", "--args=" + arguments, "--out", work_.path()});
    EXPECT_EQ(sim.status, 0) << sim.out << sim.err;
    return sim.out + sim.err;
  }

  Finished run_headless(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"timeout", "120", build_path("bin/sample_game"),
                                         "--size=160x90", "--headless"});
    return run(arguments, {"XDG_DATA_HOME=" + work_.path()});
  }

  TempDir work_;
};

TEST_F(SampleGameTest, HeadlessItDrawsAndPlaysMusic) {
  const Finished game =
      run_headless({"--frames=40", "--screenshot", work_ / "a.png", "--record", work_ / "a.wav"});
  ASSERT_EQ(game.status, 0) << game.err;
  EXPECT_EQ(game.err, "");
  EXPECT_GT(count_colors(read_png(work_ / "a.png")), 100U);
  const std::string wave = read_file(work_ / "a.wav");
  EXPECT_GT(wave.size() - std::ranges::count(wave, '\0'), 20'000U);
}

// bench/desktop plays all of ten seconds.
TEST_F(SampleGameTest, FastRunsGiveTheSamePictureAndSamples) {
  for (const std::string name : {"a", "b"}) {
    const std::string steps =
        "tap 48 45\nwait 500\ntap 80 45\nwait 1000\nscreenshot " + (work_ / (name + ".png"));
    const Finished game =
        run_headless({"--fast", "--size=96x54", "--data_dir=" + (work_ / name), "--record",
                      work_ / (name + ".wav"), "--script", work_.write("steps", steps)});
    ASSERT_EQ(game.status, 0) << game.err;
  }
  EXPECT_GT(count_colors(read_png(work_ / "a.png")), 100U);
  EXPECT_TRUE(read_png(work_ / "b.png") == read_png(work_ / "a.png"));
  const std::string wave = read_file(work_ / "a.wav");
  EXPECT_GT(wave.size() - std::ranges::count(wave, '\0'), 200'000U);
  EXPECT_TRUE(read_file(work_ / "b.wav") == wave);
}

TEST_F(SampleGameTest, AHeadlessRunEndsAlsoOnAStillMenu) {
  ASSERT_TRUE(Saves(work_ / "sample_game").write("progress", {1, "9 1 4 2 12"}));
  const Finished game = run_headless({"--frames=10", "--screenshot", work_ / "a.png", "--verbose"});
  ASSERT_EQ(game.status, 0) << game.err;
  EXPECT_THAT(game.err, testing::HasSubstr("continuing 1 4 2 12"));

  ASSERT_EQ(run_headless({"--screenshot", work_ / "b.png"}).status, 0);
  EXPECT_GT(count_colors(read_png(work_ / "a.png")), 50U);
  EXPECT_TRUE(read_png(work_ / "b.png") == read_png(work_ / "a.png"));
}

TEST_F(SampleGameTest, ALaterVersionsSlotStaysAndADamagedOneIsKept) {
  const Saves saves(work_ / "saves");
  const auto play_and_pause = [&] {
    return simulate({kLaunch, "frames 3", kTap,
                     "frames 3\npause\nexpect suspended\nterm_window\nstop\ndestroy"},
                    "--data_dir=" + (work_ / "saves"));
  };
  const Save later = {3, "a layout to come"};
  ASSERT_TRUE(saves.write("progress", later));
  EXPECT_THAT(play_and_pause(), testing::HasSubstr("a later version's"));
  EXPECT_EQ(*saves.read("progress"), later);

  work_.write("saves/progress.save", "damaged");
  EXPECT_THAT(play_and_pause(), testing::HasSubstr("progress.save: not a save"));
  EXPECT_TRUE(saves.read("progress"));
  EXPECT_EQ(read_file(saves.kept("progress")->at(0)), "damaged");
}

TEST_F(SampleGameTest, ASignalSavesTheRunAndOnlyTheGamesOwnLogShows) {
  const Xvfb server({160, 240});
  const std::vector<std::string> env = {"DISPLAY=" + server.display(),
                                        "XDG_DATA_HOME=" + work_.path(), "SDL_AUDIODRIVER=dummy"};
  const Saves saves(work_ / "sample_game");
  ASSERT_TRUE(saves.write("progress", {1, "9 1 4 2 12"}));
  Process game({build_path("bin/sample_game"), "--size=160x240", "--fixed_step=0.0001", "--record",
                work_ / "a.wav"},
               env);
  ASSERT_TRUE(eventually([&] { return game.err().ends_with(": continuing 1 4 2 12\n"); }))
      << game.err();
  // The paused game is silent, so sound shows that a press has resumed it.
  ASSERT_TRUE(eventually([&] {
    run({"xdotool", "mousemove", "80", "126", "click", "1"}, env);
    const std::string wave = read_file(work_ / "a.wav");
    return wave.size() - std::ranges::count(wave, '\0') > 10'000;
  }));
  ASSERT_TRUE(saves.remove("progress"));
  kill(game.id(), SIGTERM);
  const Finished finished = game.finish();
  EXPECT_EQ(finished.status, 0);
  ASSERT_TRUE(saves.read("progress")) << finished.err;
  EXPECT_THAT(finished.err,
              testing::EndsWith("sample_game: saved " + saves.read("progress")->data + "\n"));
  EXPECT_THAT(finished.err, testing::Not(testing::HasSubstr("lifecycle")));
}

TEST_F(SampleGameTest, ASwitchSwallowsNoWord) {
  const Finished game = run_headless({"gpu=vulkan", "--frames=1"});
  EXPECT_EQ(game.status, 2);
  EXPECT_EQ(game.err, "sample_game: --headless takes no value, but got 'gpu=vulkan'\n");
}

TEST_F(SampleGameTest, ARunGoesOnAfterTheProcessHasDied) {
  const std::string log = simulate(
      {kLaunch, "expect running\nexpect sound\nexpect no_log continuing", kTap,
       "frames 20\npause\nexpect log saved\nterm_window\nstop\nkill", kLaunch,
       "expect log continuing\nexpect silence", kTapResume, "expect running\nexpect sound"});
  const std::string run = rest_of_line(log, "continuing ");
  ASSERT_NE(run, "");
  EXPECT_THAT(rest_of_line(log, "saved "), testing::EndsWith(" " + run));
}

// 120 frames are twelve seconds of the game's time.
TEST_F(SampleGameTest, PlayNeitherDrainsTheGpuNorBuildsAShader) {
  for (const char* backend : {"--gpu=gles", "--gpu=vulkan"}) {
    simulate({"refresh_rate 120\ncreate\nstart\nresume\ninit_window 80 120\ngained_focus",
              "expect running\ngpu_stalls forbidden\ntouch down 0 40 100\ntouch up 0 40 100",
              "frames 120\nexpect no_log beside the frames"},
             std::string(backend) + " --fixed_step=0.1 --gpu.msaa=1");
  }
}

TEST_F(SampleGameTest, TheShadeAndAnEdgeSwipePauseTheRun) {
  simulate({kLaunch, "expect running", kTap, "expect sound\nlost_focus\nexpect log saved",
            "expect silence\ngained_focus", kTapResume, "expect sound",
            "touch down 0 2 120\ntouch cancel 0 20 120\nexpect log saved\nexpect silence",
            "key down BACK\nkey up BACK\nframes 3\nexpect not_finished",
            "key down BACK\nkey up BACK\nexpect finished"});
}

TEST_F(SampleGameTest, AGestureThatEndsWithNoBackDoesNotSwallowTheNextOne) {
  for (const char* afterwards :
       {"lost_focus\ngained_focus", "touch down 0 2 120\ntouch cancel 0 20 120"}) {
    simulate({kLaunch, "expect running", kTap, "expect sound",
              "touch down 0 2 120\ntouch cancel 0 20 120\nexpect log saved", afterwards,
              "expect silence\nkey down BACK\nkey up BACK\nexpect finished"});
  }
}

TEST_F(SampleGameTest, ItIsStalledAndTorturedAsItShipsThoughItsMenuIsStill) {
  const std::string log =
      simulate({kLaunch, "expect running", kTap, "frames 2\nstall game 1500\npause",
                "expect log stall: the game role\nresume\nexpect log state: active\nexpect running",
                "stall render 1500\nredraw_needed\npause\nexpect log stall: the render role"});
  EXPECT_THAT(log, testing::HasSubstr("asked for a frame"));
  const Finished torture = run_reprise({"torture", build_path("lib/libgem_run.so"), "--api", "30",
                                        "--runs", "4", "--out", work_.path()});
  EXPECT_EQ(torture.status, 0) << torture.out << torture.err;
  EXPECT_THAT(torture.out, testing::Not(testing::HasSubstr("reprise_game_stall")));
}

// The save is as version 1 wrote it, with one life left, a gem ahead and a block after that.
TEST_F(SampleGameTest, AGemAndACrashAreFeltAndTheNewBestKeepsItsName) {
  const Saves saves(work_ / "saves");
  const std::string arguments = "--fixed_step=0.1 --data_dir=" + (work_ / "saves");
  ASSERT_TRUE(saves.write("progress", {1, "4 1 4 1 3"}));
  const std::string log = simulate(
      {kLaunch, "expect log continuing 1 4 1 3\nexpect no_log Vibrator", kTapResume,
       "expect log Vibrator: tick\nexpect log Vibrator: heavy\nexpect keyboard shown",
       "keyboard_dismiss\nexpect keyboard hidden\nframes 3\ntap 60 130\nexpect keyboard shown",
       "compose liming\ntype 李明\neditor_action\nexpect keyboard hidden\nexpect log saved 5 |李明",
       "kill", kLaunch, "expect running", kTap, kTapPause, "expect log saved 5 "},
      arguments);
  ASSERT_TRUE(saves.read("progress")) << log;
  EXPECT_THAT(saves.read("progress")->data, testing::MatchesRegex("5 [0-9 ]+[|]李明"));
}

TEST_F(SampleGameTest, ItSpeaksThePlayersLanguageAndFollowsAChange) {
  ASSERT_TRUE(Saves(work_ / "saves").write("progress", {2, "9 1 4 2 12|李明"}));
  const auto shot = [&](const char* name) { return "frames 3\nscreenshot " + (work_ / name); };
  simulate(
      {"locale zh-Hans-CN", kLaunch, shot("zh.png"), "locale en-GB\nexpect log speaking en",
       shot("en.png"), "locale fr-FR\nexpect log speaking en", shot("fr.png"),
       "locale zh-CN\nexpect log speaking zh-Hans", shot("zh-again.png"),
       "locale fr-FR,ar-EG\nexpect log speaking ar", shot("ar.png"), kTapResume,
       // Arabic has the pause button on the left.
       "expect sound", kTapPause, "frames 2\nexpect no_log saved\ntap 14 14\nexpect log saved"},
      "--fixed_step=0.001 --data_dir=" + (work_ / "saves"));
  const Image english = read_png(work_ / "en.png");
  const Image chinese = read_png(work_ / "zh.png");
  const Image arabic = read_png(work_ / "ar.png");
  EXPECT_FALSE(chinese == english || arabic == english || arabic == chinese);
  EXPECT_TRUE(read_png(work_ / "fr.png") == english);
  EXPECT_TRUE(read_png(work_ / "zh-again.png") == chinese);
}

TEST_F(SampleGameTest, ThePauseMenuIsTheSamePictureAfterALostContext) {
  for (const char* arguments : {"--gpu=gles", "--gpu=gles --threads=single", "--gpu=vulkan"}) {
    simulate({kLaunch, "expect running", kTap, "frames 5", kTapPause,
              "expect log saved\nredraw_needed\nexpect silence\nscreenshot " + (work_ / "a.png"),
              "term_window\nlose_context\ninit_window 160 240\nframes 1",
              "screenshot " + (work_ / "b.png")},
             arguments);
    const Image before = read_png(work_ / "a.png");
    EXPECT_GT(count_colors(before), 50U) << arguments;
    EXPECT_TRUE(read_png(work_ / "b.png") == before) << arguments;
  }
}

}  // namespace
}  // namespace reprise::test
