// `reprise play` without a display.
#include <algorithm>
#include <csignal>
#include <filesystem>

#include "play_support.h"
#include "support/figure.h"

namespace reprise::test {
namespace {

void expect_refusal(const Finished& run, const std::string& text) {
  EXPECT_EQ(run.status, 2) << text;
  EXPECT_NE(run.err.find(text), std::string::npos) << run.err;
  EXPECT_EQ(std::count(run.err.begin(), run.err.end(), '\n'), 1) << run.err;
}

int count_of(const std::string& text, const std::string& part) {
  int count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST(CommandsTest, AHugeFileIsRefusedByNameWithLittleMemory) {
  const TempDir folder;
  const std::string game = build_path("lib/libprobe_game.so");
  const std::string scenario = folder.write("a.scenario", "create\n");
  for (const int mebibytes : {250, 300, 3000}) {
    const std::string huge = folder.write("huge.log", "");
    std::filesystem::resize_file(huge, std::uintmax_t{1} * mebibytes << 20U);
    const std::vector<std::string> rows[] = {
        {"sim", game, huge},
        {"sim", huge, scenario},
        {"sim", game, scenario, "--known-failures", huge},
        {"mix", huge, "--output", folder / "a.wav"},
        {"mix", "--cues", huge, "--output", folder / "a.wav"},
        {"play", huge, "--headless", "--gpu=null", "--threads=manual", "--cache-dir",
         folder / "cache"},
        {"play", "--headless", "--sound", huge},
        {"play", "--headless", "--gpu=null", "--script", huge},
    };
    for (std::vector<std::string> words : rows) {
      SCOPED_TRACE(testing::PrintToString(words));
      words.insert(words.begin(), {"prlimit", "--as=200000000", build_path("bin/reprise")});
      expect_refusal(run(words, {"MALLOC_ARENA_MAX=1"}), "huge.log");
    }
  }
}

TEST(PlayTest, AModelMayReferToAFileOutsideItsFolder) {
  const TempDir folder;
  std::filesystem::create_directory(folder / "chair");
  folder.write("points.bin", std::string(36, '\0'));
  const std::string model = folder.write("chair/model.gltf", R"({"asset": {"version": "2.0"},
      "buffers": [{"uri": "../points.bin", "byteLength": 36}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}]})");
  const Finished run = run_reprise({"play", model, "--headless", "--gpu=null", "--frames", "1"});
  EXPECT_EQ(run.status, 0) << run.err;
}

TEST(PlayTest, ASignalEndsItInGoodOrderWithItsTrace) {
  const TempDir out;
  for (const int number : {SIGTERM, SIGINT, SIGHUP}) {
    Process player({"env", "--default-signal", build_path("bin/reprise"), "play", "--headless",
                    "--gpu=null", "--trace", out / "trace.json", "--script", "-"});
    ASSERT_TRUE(perform(player, number == SIGHUP ? "activate\npause" : "activate"));
    kill(player.id(), number);
    kill(player.id(), number);  // As `timeout` does.
    ASSERT_TRUE(has_ended(player)) << number;
    EXPECT_EQ(player.finish().status, 0) << number;
    EXPECT_GT(count_of(read_file(out / "trace.json"), "\"tick\""), 0) << number;
  }
}

TEST(PlayTest, ShowsTheSameTexturedFoxInEveryLayoutAndRecordsItsMusic) {
  SKIP_WITHOUT_SHARED();
  const TempDir out;
  std::vector<Image> pictures;
  for (const char* layout : {"pipelined", "single", "manual"}) {
    const Finished run = run_reprise({"play", fox(), "--headless", "--size", "160x120", "--threads",
                                      layout, "--frames", "40", "--sound", music(), "--screenshot",
                                      out / "fox.png", "--record", out / "fox.wav"});
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(run.err, "");
    pictures.push_back(read_png(out / "fox.png"));
    EXPECT_TRUE(pictures.back() == pictures.front()) << layout;
    const std::string wave = read_file(out / "fox.wav");
    EXPECT_GT(wave.size() - std::count(wave.begin(), wave.end(), '\0'), 20'000U) << layout;
  }
  EXPECT_EQ(pictures[0].size, (Size{160, 120}));
  EXPECT_GT(orange_pixels(pictures[0]), 150);

  ASSERT_EQ(run_reprise({"play", fox(), "--headless", "--size", "160x120", "--screenshot",
                         out / "first.png"})
                .status,
            0);
  EXPECT_FALSE(read_png(out / "first.png") == pictures[0]) << "the first animation plays";
}

TEST(PlayTest, TheLookFlagsChangeThePictureOrAreRefusedByName) {
  SKIP_WITHOUT_SHARED();
  const TempDir out;
  const std::string sky = shared_path("fidelity/studio.hdr");
  const auto play = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"play", fox(), "--headless", "--size", "64x64", "--cache-dir",
                                 out / "cache", "--screenshot", out / "a.png"});
    return run_reprise(flags);
  };
  std::vector<Image> pictures;
  const std::vector<std::string> looks[] = {{"--background", "20A0F0"},
                                            {},
                                            {"--animation", "Run"},
                                            {"--animation", "none"},
                                            {"--camera=-90,40,300,0,30,0,30"},
                                            {"--camera=-90,40,300,0,30,0,30", "--ground-shadow"},
                                            {"--environment", sky},
                                            {"--environment", sky, "--sky"}};
  for (const auto& flags : looks) {
    const Finished run = play(flags);
    ASSERT_EQ(run.status, 0) << run.err;
    const Image picture = read_png(out / "a.png");
    EXPECT_TRUE(std::ranges::find(pictures, picture) == pictures.end()) << &flags - looks;
    pictures.push_back(picture);
  }
  EXPECT_EQ(pictures[0].rgba[1], 0xA0);
  ASSERT_EQ(play({"--camera=-90,40,300,0,30,0,30", "--ground-shadow", "--no-shadows"}).status, 0);
  EXPECT_TRUE(read_png(out / "a.png") == pictures[4]);

  const std::pair<std::vector<std::string>, const char*> refused[] = {
      {{"--camera=1,2,3"}, "seven numbers"},
      {{"--camera=0,91,3,0,0,0,30"}, "pitch"},
      {{"--background", "red"}, "needs a colour"},
      {{"--variant", "gilt"}, "Fox.gltf: no variant is named 'gilt'"},
      {{"--animation", "Fly"}, "no animation is named 'Fly'"},
      {{"--environment", out / "none.hdr"}, "none.hdr"},
      {{"--environment", out.write("cut.hdr", read_file(sky).substr(0, 5000))},
       "cut.hdr: it is truncated"}};
  for (const auto& [flags, cause] : refused) {
    const Finished run = play(flags);
    EXPECT_EQ(run.status, 2) << cause;
    EXPECT_EQ(count_of(run.err, cause), 1) << run.err;
    EXPECT_EQ(count_of(run.err, "\n"), 1) << run.err;
  }
}

TEST(PlayTest, ABodyItsGarmentsAndItsAnimationsFromOtherFilesDrawAsOneModel) {
  const TempDir out;
  const auto play = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"play", "--headless", "--size", "64x64", "--threads", "manual",
                                 "--frames", "20", "--animation", "Kick", "--cache-dir",
                                 out / "cache", "--screenshot", out / "a.png"});
    return run_reprise(flags);
  };
  const std::string body = out.write("body.glb", Figure{.clips = false}.glb());
  const std::string moves = out.write("moves.glb", Figure{.body = false}.glb());
  const std::string sleeve = out.write("sleeve.glb", Figure{.body = false, .sleeve = true}.glb());
  const std::string camera = "--camera=0,0,5,0,1,0,40";
  ASSERT_EQ(play({camera, out.write("whole.glb", Figure{.sleeve = true}.glb())}).status, 0);
  const Image whole = read_png(out / "a.png");
  const Finished run =
      play({camera, "--wear", sleeve, "--wear", sleeve, body, "--animations", moves});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_TRUE(read_png(out / "a.png") == whole);

  const std::string alien = out.write("alien.glb", Figure{.prefix = "Alien"}.glb());
  const Finished refused = play({body, "--animations", moves, "--wear", alien});
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(count_of(refused.err, "alien.glb: it is for another skeleton"), 1) << refused.err;
}

TEST(PlayTest, RunsEveryStepOfAScriptInEveryLayout) {
  SKIP_WITHOUT_SHARED();
  const TempDir out;
  const std::string script = out.write(
      "all.txt",
      "mark Created\r\nactivate\nscreenshot " + (out / "empty.png") + "\nopen " + fox() +
          "\nframes 2\npause\nresize 90 120\nwait 1\nresume\nresize 100 120\nquit\nreenter\n"
          "screenshot " +
          (out / "back.png") + "\ndestroy\nmark gone");
  for (const char* layout : {"pipelined", "single", "manual"}) {
    const Finished run = run_reprise({"play", "--headless", "--size", "64x64", "--threads", layout,
                                      "--script", script, "--trace", out / "trace.json"});
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(run.out, "Created\ngone\n");
    EXPECT_EQ(orange_pixels(read_png(out / "empty.png")), 0);
    const Image back = read_png(out / "back.png");
    EXPECT_EQ(back.size, (Size{100, 120}));
    EXPECT_GT(orange_pixels(back), 50);
    const std::string trace = read_file(out / "trace.json");
    for (const char* span :
         {"settings", "mounts", "engine", "game", "tick", "present", "reenter"}) {
      EXPECT_GT(count_of(trace, std::string("\"") + span + "\""), 0) << span;
    }
  }
}

class PausedTest : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Play, PausedTest, testing::Values("pipelined", "single", "manual"));

TEST_P(PausedTest, NoThreadWakesForTenSeconds) {
  SKIP_WITHOUT_SHARED();
  Process player({build_path("bin/reprise"), "play", fox(), "--headless", "--size", "64x64",
                  "--sound", music(), "--threads", GetParam(), "--script", "-"});
  ASSERT_TRUE(perform(player, "activate\nframes 10\npause")) << player.err();
  ASSERT_TRUE(falls_asleep(player.id()));
  const std::string before = context_switches(player.id());
  std::this_thread::sleep_for(std::chrono::seconds(10));  // The span that is watched.
  EXPECT_EQ(context_switches(player.id()), before);
  ASSERT_TRUE(perform(player, "resume\nframes 3"));
  EXPECT_NE(context_switches(player.id()), before);
  EXPECT_EQ(player.finish().status, 0);
}

TEST(PlayTest, FollowsALinkToAModel) {
  SKIP_WITHOUT_SHARED();
  const TempDir in;
  std::filesystem::create_symlink(shared_path("assets/models/Fox/glTF-Binary/Fox.glb"),
                                  in / "link.glb");
  const Finished run = run_reprise(
      {"play", in / "link.glb", "--headless", "--size", "160x120", "--screenshot", in / "a.png"});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_GT(orange_pixels(read_png(in / "a.png")), 150);
}

TEST(PlayTest, RefusesBadFilesInOneLine) {
  SKIP_WITHOUT_SHARED();
  const TempDir in;
  const std::string model = read_file(shared_path("assets/models/Fox/glTF-Binary/Fox.glb"));
  const std::string sound = read_file(music());
  for (const std::string& map :
       {in / "missing.glb", in.write("empty.glb", ""), in.path(),
        in.write("cut.glb", model.substr(0, model.size() / 2)), in.write("music.glb", sound)}) {
    expect_refusal(run_reprise({"play", map, "--headless", "--frames", "1"}), map);
  }
  for (const std::string& file :
       {in / "missing.ogg", in.write("empty.ogg", ""), in.write("cut.ogg", sound.substr(0, 200)),
        in.write("half.ogg", sound.substr(0, sound.size() / 2)), in.write("model.ogg", model)}) {
    expect_refusal(run_reprise({"play", "--sound", file, "--headless", "--frames", "1"}), file);
  }
}

TEST(PlayTest, RefusesBadUseInOneLine) {
  const TempDir in;
  expect_refusal(run_reprise({"play", "--frames", "1"}, {"DISPLAY"}), "no display");
  expect_refusal(run_reprise({"play", "--headless", "--size", "wide"}), "size");
  expect_refusal(run_reprise({"play", "--headless", "--frames", "0"}), "--frames");
  expect_refusal(
      run_reprise({"play", "--headless", "--size", "8x8", "--screenshot", in / "no/a.png"}),
      "no/a.png");
  const auto script = [&](const char* steps) {
    return run_reprise(
        {"play", "--headless", "--size", "8x8", "--script", in.write("s.txt", steps)});
  };
  expect_refusal(script("\n# two\njump\n"), "s.txt:3: there is no step");
  expect_refusal(script("resume\n"), "s.txt:1: resume: the engine has not been activated");
  expect_refusal(script("activate\npause\nframes 1\n"), "s.txt:3: frames: the engine is inactive");
  expect_refusal(script("activate\nopen nowhere.glb\n"), "s.txt:2: nowhere.glb");
}

TEST(PlayTest, OverwritesNoInput) {
  const TempDir in;
  const std::string script = in.write("s.txt", "mark kept\n");
  for (const char* flag : {"--record", "--trace"}) {
    expect_refusal(run_reprise({"play", "--headless", "--script", script, flag, in / "./s.txt"}),
                   "s.txt: is an input");
    EXPECT_EQ(read_file(script), "mark kept\n");
  }
}

TEST(PlayTest, ARecordingThatIsCutShortIsAnError) {
  SKIP_WITHOUT_SHARED();
  const TempDir out;
  // Files may hold 512 bytes: a header, and no sound.
  expect_refusal(run({"sh", "-c", R"(trap '' XFSZ; ulimit -f 1; exec "$@")", "sh",
                      build_path("bin/reprise"), "play", "--headless", "--gpu", "null", "--size",
                      "8x8", "--frames", "40", "--sound", music(), "--record", out / "a.wav"}),
                 "a.wav: the recording ends here");
}

}  // namespace
}  // namespace reprise::test
