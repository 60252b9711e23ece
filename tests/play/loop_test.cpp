// What every desktop game gets: scripts, --fast, --trace, and assets that reload.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <nlohmann/json.hpp>

#include "desktop/folder_watcher.h"
#include "play/play_support.h"

namespace reprise::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// An unlit triangle, whose corners lie in a file beside it.
std::string triangle(const std::string& rgb) {
  return R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
    "extensionsUsed":["KHR_materials_unlit"],
    "materials":[{"doubleSided":true,"extensions":{"KHR_materials_unlit":{}},
                  "pbrMetallicRoughness":{"baseColorFactor":[)" +
         rgb + R"(,1]}}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3",
                  "min":[-1,-1,0],"max":[1,1,0]}],
    "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"uri":"corners.bin","byteLength":36}]})";
}

std::string corners(float tip_y) {
  const float xyz[] = {-1, -tip_y, 0, 1, -tip_y, 0, 0, tip_y, 0};
  return {reinterpret_cast<const char*>(xyz), sizeof xyz};
}

std::string sky(int channel) {
  std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n";
  std::string pixel("\0\0\0\x81", 4);
  pixel[channel] = '\x80';
  for (int i = 0; i < 8; ++i) file += pixel;
  return file;
}

char strongest(const Image& image, int x, int y) {
  const auto pixel = image.rgba.begin() + 4L * (y * image.size.width + x);
  return "rgb"[std::max_element(pixel, pixel + 3) - pixel];
}

std::size_t recorded_frames(const std::string& wave) {
  return (wave.size() - wave.find("data") - 8) / (2 * sizeof(float));
}

class LoopTest : public testing::Test {
 protected:
  LoopTest() { fs::create_directories(work_ / "assets/models"); }

  std::vector<std::string> game(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(),
                     {build_path("tests/bin/loop_game"), "--headless", "--size=48x32", "--assets",
                      work_ / "assets", "--cache_dir=" + (work_ / "cache")});
    return arguments;
  }

  Finished play(const std::string& script, std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--script", work_.write("steps", script)});
    return run(game(arguments));
  }

  Image picture(const Process& process) const {
    if (!perform(process, "screenshot " + (work_ / "now.png")))
      return {{48, 32}, std::vector<std::uint8_t>(48 * 32 * 4)};
    return read_png(work_ / "now.png");
  }
  bool comes_to_show(const Process& process, char color, int x = 24, int y = 16) const {
    return eventually([&] { return strongest(picture(process), x, y) == color; });
  }
  static bool comes_to_log(const Process& process, const std::string& text) {
    return eventually([&] { return process.err().find(text) != std::string::npos; });
  }

  void save_by_rename(const std::string& name, const std::string& text) const {
    fs::rename(work_.write(name + ".tmp", text), work_ / name);
  }

  TempDir work_;
};

TEST_F(LoopTest, AScriptsInputComesOnItsFrame) {
  const Finished finished = play(
      "activate\nframes 3\ntap 10 20.5\nwait 1000\ntouch down 1 5 6\ntouch cancel 1 5 6\n"
      "key down dpad_left\nframes 2\nkey up DPAD_LEFT\naxis RZ -0.5\naxis RZ 0\nmark end\n",
      {"--fast", "--gpu=null", "--draw_on_demand=true"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.out, "end\n");
  EXPECT_EQ(finished.err,
            "loop_game: touch 0 0 10 20 at 4\nloop_game: touch 2 0 10 20 at 5\n"
            "loop_game: touch 0 1 5 6 at 6\nloop_game: touch 3 1 5 6 at 6\n"
            "loop_game: key 0 21 at 6\nloop_game: key 2 21 at 8\n"
            "loop_game: axis 3 -50 at 8\nloop_game: axis 3 0 at 8\n");
}

TEST_F(LoopTest, AScriptTypesIntoTheOpenField) {
  const Finished finished = play(
      "key down F1\nframes 1\ncompose li\nframes 1\ntype 李明\nkey down ENTER\nframes 1\ntype x\n",
      {"--fast", "--gpu=null"});
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("text li 2 0"));
  EXPECT_THAT(finished.err, HasSubstr("text 李明 0 1"));
  EXPECT_THAT(finished.err, HasSubstr("steps:8: no text field is open"));
}

TEST_F(LoopTest, BadUseIsRefusedWithItsCause) {
  const auto refusal = [](const Finished& finished) {
    EXPECT_EQ(finished.status, 2);
    return finished.err;
  };
  EXPECT_THAT(refusal(run({build_path("tests/bin/loop_game"), "--fast"})), HasSubstr("--headless"));
  EXPECT_THAT(refusal(play("frames 1\ntap 3", {"--gpu=null"})), HasSubstr("steps:2: tap takes"));
  EXPECT_THAT(refusal(play("open a.glb", {"--gpu=null"})), HasSubstr("steps:1: open:"));
  EXPECT_THAT(refusal(play("mark a", {"--trace", work_ / "steps"})), HasSubstr("is an input"));
  EXPECT_EQ(read_file(work_ / "steps"), "mark a");
}

TEST_F(LoopTest, APictureShowsTheTapBeforeItAndTwoTapsAreApart) {
  for (const char* pace : {"--fast", "--threads=pipelined"}) {
    const std::string png = work_ / "after.png";
    EXPECT_EQ(play("tap 1 1\nmark it\nscreenshot " + png, {pace, "--draw_on_demand=true"}).status,
              0);
    EXPECT_EQ(strongest(read_png(png), 0, 0), 'g') << pace;
  }
  EXPECT_EQ(play("tap 1 1\ntap 2 2\n", {"--fast", "--gpu=null"}).err,
            "loop_game: touch 0 0 1 1 at 1\nloop_game: touch 2 0 1 1 at 2\n"
            "loop_game: touch 0 0 2 2 at 3\nloop_game: touch 2 0 2 2 at 4\n");
}

TEST_F(LoopTest, FastRunsAreTheSameWithLoadsAndStreams) {
  SKIP_WITHOUT_SHARED();
  fs::copy(fs::path(fox()).parent_path(), work_ / "assets/models");
  fs::rename(work_ / "assets/models/Fox.gltf", work_ / "assets/models/model.gltf");
  fs::copy(music(), work_ / "assets/music.ogg");
  work_.write("assets/sky.hdr", sky(2));
  const auto record = [&](const std::string& name, const std::string& flag) {
    // Longer than a stream's ring. The pause is left out of the recording.
    const Finished finished = play(
        "frames 49\npause\nwait 60000\nresume\nwait 500\nscreenshot " + (work_ / (name + ".png")),
        {"--fast", "--record", work_ / (name + ".wav"), flag});
    EXPECT_EQ(finished.status, 0);
    EXPECT_EQ(finished.err, "loop_game: loaded at 2\nloop_game: lit at 2\n");
    return read_file(work_ / (name + ".wav"));
  };
  const std::string cold = record("cold", "--threads=pipelined");
  EXPECT_TRUE(record("warm", "--audio.mix_ahead_ms=100") == cold);
  EXPECT_EQ(recorded_frames(cold), 81U * 800);
  EXPECT_LT(std::ranges::count(cold, '\0'), std::ssize(cold) / 10);
  EXPECT_TRUE(read_png(work_ / "warm.png") == read_png(work_ / "cold.png"));
  EXPECT_EQ(strongest(read_png(work_ / "cold.png"), 0, 0), 'b');
}

TEST_F(LoopTest, PlayIsFastTooAndNoStreamRunsDry) {
  SKIP_WITHOUT_SHARED();
  const Finished played =
      run_reprise({"play", fox(), "--sound", music(), "--headless", "--fast", "--gpu", "null",
                   "--frames", "600", "--record", work_ / "a.wav", "--cache-dir", work_ / "cache"});
  ASSERT_EQ(played.status, 0) << played.err;
  const std::string wave = read_file(work_ / "a.wav");
  ASSERT_EQ(recorded_frames(wave), 480'000U);
  // A stream that had run dry would have left silence.
  EXPECT_EQ(wave.find(std::string(256, '\0'), wave.size() / 10), std::string::npos);
}

TEST_F(LoopTest, TheGamesZonesLieInsideTheEnginesTick) {
  ASSERT_EQ(run(game({"--fast", "--gpu=null", "--frames=3", "--trace", work_ / "t.json"})).status,
            0);
  std::vector<std::string> open;
  std::vector<int> counts;
  const auto trace = nlohmann::json::parse(read_file(work_ / "t.json"));
  for (const auto& event : trace["traceEvents"]) {
    if (event["ph"] == "B") open.push_back(event["name"]);
    if (event["ph"] == "E") open.pop_back();
    if (event["ph"] != "C" || event["name"] != "ticks") continue;
    counts.push_back(event["args"]["value"]);
    EXPECT_THAT(open, ElementsAre("tick", "game logic"));
  }
  EXPECT_THAT(counts, ElementsAre(1, 2, 3));
}

TEST_F(LoopTest, OnAndroidTheGamesZonesGoToATrace) {
  const Finished sim =
      run_reprise({"sim", build_path("tests/lib/libloop_android.so"),
                   work_.write("a.scenario",
                               "create\nstart\nresume\ninit_window 32 32\ngained_focus\nframes 2"),
                   "--trace", work_ / "t.json", "--out", work_.path()});
  ASSERT_EQ(sim.status, 0) << sim.out << sim.err;
  EXPECT_THAT(read_file(work_ / "t.json"), HasSubstr(R"("name":"game logic")"));
}

TEST_F(LoopTest, AGamesAssetsReloadAndABadFileLeavesTheOldOne) {
  work_.write("assets/models/model.gltf", triangle("1,0,0"));
  work_.write("assets/models/corners.bin", corners(1));
  work_.write("assets/sky.hdr", sky(2));
  Process process(game({"--script", "-", "--draw_on_demand=true"}));
  ASSERT_TRUE(perform(process, "frames 3"));
  ASSERT_TRUE(comes_to_log(process, "lit"));
  ASSERT_TRUE(comes_to_show(process, 'r'));
  EXPECT_TRUE(falls_asleep(process.id()));

  save_by_rename("assets/models/model.gltf", triangle("0,1,0"));
  ASSERT_TRUE(comes_to_show(process, 'g'));
  EXPECT_THAT(process.err(), HasSubstr("changed models/model.gltf at"));
  EXPECT_THAT(process.err(), Not(HasSubstr(".tmp")));

  work_.write("assets/models/model.gltf", triangle("1,0,0").substr(0, 100));
  ASSERT_TRUE(comes_to_log(process, "the old one stays"));
  EXPECT_EQ(strongest(picture(process), 24, 16), 'g');

  ASSERT_TRUE(perform(process, "pause"));
  work_.write("assets/models/model.gltf", triangle("1,0,0"));
  work_.write("assets/sky.hdr", sky(1));
  EXPECT_TRUE(comes_to_show(process, 'r'));
  EXPECT_TRUE(comes_to_show(process, 'g', 0, 0));
  EXPECT_TRUE(falls_asleep(process.id()));
  const Finished finished = process.finish();
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(finished.err.find("loaded"), finished.err.rfind("loaded"));
}

TEST_F(LoopTest, PlayReloadsAModelWhenAFileThatItRefersToChanges) {
  const std::string model = work_.write("model.gltf", triangle("0,1,0"));
  work_.write("corners.bin", corners(1));
  const std::vector<std::string> command = {
      build_path("bin/reprise"), "play",     model, "--headless", "--size=48x32", "--cache-dir",
      work_ / "cache",           "--script", "-"};
  // The second run finds the model in the cache.
  for (const float tip_y : {-1.0F, 1.0F}) {
    Process player(command);
    ASSERT_TRUE(perform(player, "activate"));
    const Image before = picture(player);
    save_by_rename("corners.bin", corners(tip_y));
    EXPECT_TRUE(eventually([&] { return picture(player) != before; }));
    EXPECT_EQ(strongest(picture(player), 24, 16), 'g');
    work_.write("corners.bin", "cut");
    EXPECT_TRUE(comes_to_log(player, "the old one stays"));
    EXPECT_EQ(player.finish().status, 0);
    work_.write("corners.bin", corners(tip_y));
  }
}

TEST_F(LoopTest, TheWatcherWaitsForTheCloseAndFollowsNewFolders) {
  std::mutex mutex;
  std::vector<std::string> told;
  const auto watcher = desktop::FolderWatcher::start(
      work_ / "assets", desktop::FolderWatcher::Depth::Tree, [&](const auto& paths) {
        const std::lock_guard lock(mutex);
        told.insert(told.end(), paths.begin(), paths.end());
      });
  ASSERT_TRUE(watcher);
  const auto told_until = [&](const std::string& last) {
    EXPECT_TRUE(eventually([&] {
      const std::lock_guard lock(mutex);
      return std::ranges::count(told, last) > 0;
    }));
    const std::lock_guard lock(mutex);
    return std::exchange(told, {});
  };
  std::ofstream slow(work_ / "assets/half.txt");
  slow << "half" << std::flush;
  for (const char* name : {"assets/.a.swp", "assets/a~", "assets/z"}) work_.write(name, "");
  EXPECT_THAT(told_until("z"), ElementsAre("z"));
  slow.close();
  EXPECT_THAT(told_until("half.txt"), ElementsAre("half.txt"));

  work_.write("outside/deep/a", "");
  fs::rename(work_ / "outside", work_ / "assets/new");
  EXPECT_THAT(told_until("new/deep/a"), ElementsAre("new/deep/a"));
  fs::rename(work_ / "assets/new", work_ / "assets/renamed");
  told_until("renamed/deep/a");
  work_.write("assets/renamed/deep/b", "");
  EXPECT_THAT(told_until("renamed/deep/b"), ElementsAre("renamed/deep/b"));

  EXPECT_FALSE(
      desktop::FolderWatcher::start(work_ / "none", desktop::FolderWatcher::Depth::Tree, {}));
}

}  // namespace
}  // namespace reprise::test
