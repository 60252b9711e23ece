// Packages under the reprise command, and as games of their own.
#include <gmock/gmock.h>

#include <filesystem>

#include "files/disk_mounts.h"
#include "support/eventually.h"
#include "support/process.h"
#include "viewer/viewer.h"

namespace reprise::test {
namespace {

using testing::HasSubstr;

class PlayPackageTest : public testing::Test {
 protected:
  std::vector<std::string> play(const std::string& path, const std::vector<std::string>& flags) {
    std::vector<std::string> words = {build_path("bin/reprise"), "play", path, "--headless",
                                      "--size=64x64"};
    words.insert(words.end(), flags.begin(), flags.end());
    return words;
  }
  Finished play_script(const std::string& main) {
    work_.write("game/main.lua", main);
    return run(play(game_, {"--gpu=null", "--frames=20"}), env_);
  }
  static bool prints(const Process& player, const std::string& text) {
    return eventually([&] { return player.err().find(text) != std::string::npos; });
  }
  void zip_game() {
    ASSERT_EQ(run({"env", "-C", work_.path(), "zip", "-qr", "game.zip", "game"}).status, 0);
  }

  const TempDir work_;
  const std::string game_ = work_ / "game";
  const std::string chimes_ = source_path("examples/lua/chimes");
  const std::vector<std::string> env_ = {"XDG_DATA_HOME=" + (work_ / "data")};
};

TEST_F(PlayPackageTest, MainRunsOnceAndPrintsToStandardError) {
  const Finished folder = play_script("print('hello', 1 + 1)");
  zip_game();
  for (const Finished& played : {folder, run(play(game_ + ".zip", {"--frames=2"}), env_)}) {
    EXPECT_EQ(played.status, 0);
    EXPECT_EQ(played.out, "");
    EXPECT_THAT(played.err, testing::MatchesRegex("hello[\t ]2\n"));
  }
}

TEST_F(PlayPackageTest, AnErrorOrALimitIsExitTwoWithTheFileAndTheLine) {
  work_.write("game/lib/bad.lua", "\n\nerror('in a module')");
  const std::pair<const char*, const char*> rows[] = {
      {"\nlocal = 1", "main.lua:2: "},
      {"require 'lib.bad'", "lib/bad.lua:3: in a module"},
      {"function app.tick()\n  error('later')\nend", "main.lua:2: later"},
      {"\nassets.model('gone.glb')", "main.lua:2: "},
      {"\nfunction app.quit() error('last') end", "main.lua:2: last"},
      {"app.state.hero = scene.add()", "main.lua: app.state.hero is a Node"},
      {"\n\nwhile true do end", "main.lua:3: "},
      {"local s = 'x'\nwhile true do s = s .. s end", "main.lua:2: "},
  };
  for (const auto& [script, cause] : rows) {
    const Finished played = play_script(script);
    EXPECT_EQ(played.status, 2) << script;
    EXPECT_THAT(played.err, testing::StartsWith(std::string("reprise: ") + cause)) << script;
    EXPECT_EQ(std::ranges::count(played.err, '\n'), 1) << played.err;
  }
}

TEST_F(PlayPackageTest, ExitEndsTheRun) {
  work_.write("game/main.lua", "task.wait(0.05)\napp.exit()");
  EXPECT_EQ(run(play(game_, {"--gpu=null"}), env_).status, 0);
}

TEST_F(PlayPackageTest, SavingReloadsItWithItsStateAndASyntaxErrorLeavesItRunning) {
  const std::string main = R"(
    app.state.runs = (app.state.runs or 0) + 1
    print("run " .. app.state.runs .. " " .. require "words" .. " " .. assets.read "art/name.txt")
    task.every(0.02, function() print("alive " .. app.state.runs) end))";
  work_.write("game/main.lua", main);
  work_.write("game/words.lua", "return 'one'");
  work_.write("game/art/name.txt", "red");
  Process player(play(game_, {"--gpu=null"}), env_);
  ASSERT_TRUE(prints(player, "run 1 one red\n")) << player.err();
  work_.write("game/words.lua", "return 'two'");
  ASSERT_TRUE(prints(player, "run 2 two red\n")) << player.err();
  work_.write("game/art/name.txt", "blue");
  ASSERT_TRUE(prints(player, "run 3 two blue\n")) << player.err();

  const auto stays_alive = [&](const std::string& after) {
    return eventually([&] {
      const std::string all = player.err();
      return all.find("alive 3", all.find(after)) != std::string::npos;
    });
  };
  work_.write("game/words.lua", "return\n\n'three");
  ASSERT_TRUE(stays_alive("reprise: words.lua:3: ")) << player.err();
  work_.write("game/main.lua", "\nend");
  ASSERT_TRUE(stays_alive("reprise: main.lua:2: ")) << player.err();

  work_.write("game/words.lua", "return 'four'");
  work_.write("game/main.lua", "error('at once')");
  ASSERT_TRUE(prints(player, "reprise: main.lua:1: at once\n")) << player.err();
  work_.write("game/main.lua", main);
  ASSERT_TRUE(prints(player, "run 4 four blue\n")) << player.err();

  work_.write("game/main.lua", "app.state.hero = scene.add() print 'unsaved'");
  ASSERT_TRUE(prints(player, "unsaved\n")) << player.err();
  work_.write("game/main.lua", "print 'mended'");
  ASSERT_TRUE(prints(player, "reprise: main.lua: app.state.hero is a Node")) << player.err();
  ASSERT_TRUE(prints(player, "mended\n")) << player.err();
  EXPECT_EQ(player.terminate().status, 0);
}

TEST_F(PlayPackageTest, ANewZipIsReloadedAndAScreenshotInAPackageIsNoChange) {
  work_.write("game/main.lua", "print('first')");
  Process in_folder(play(game_, {"--script=-"}), env_);
  in_folder.send("activate\nscreenshot " + game_ + "/shot.png\nframes 20\n");
  EXPECT_EQ(in_folder.finish().err, "first\n");

  zip_game();
  Process player(play(game_ + ".zip", {"--gpu=null"}), env_);
  ASSERT_TRUE(prints(player, "first\n"));
  work_.write("game/main.lua", "print('second')");
  zip_game();
  EXPECT_TRUE(prints(player, "second\n")) << player.err();
}

TEST_F(PlayPackageTest, TheExampleIsShortAndPassesTheScenariosAndTorture) {
  EXPECT_LT(std::ranges::count(read_file(chimes_ + "/main.lua"), '\n'), 150);
  const std::string game = build_path("lib/liblua_game.so");
  std::vector<std::string> words = {"sim", game};
  for (const auto& file :
       std::filesystem::directory_iterator(source_path("tools/simulator/scenarios"))) {
    words.push_back(file.path());
  }
  words.insert(words.end(), {"--assets", chimes_, "--out", work_.path()});
  const Finished simulated = run_reprise(words);
  EXPECT_EQ(simulated.status, 0) << simulated.out << simulated.err;
  const Finished tortured =
      run_reprise({"torture", game, "--assets", chimes_, "--runs=3", "--out", work_.path()});
  EXPECT_EQ(tortured.status, 0) << tortured.out << tortured.err;
}

TEST_F(PlayPackageTest, AGameEmbedsOne) {
  work_.write("game/main.lua", "function app.message(text) app.send(text .. ' on') end");
  const Finished played = run({build_path("bin/game_with_package"), "--headless", "--gpu=null",
                               "--frames=2", "--assets", game_},
                              env_);
  EXPECT_EQ(played.status, 0) << played.err;
  EXPECT_THAT(played.err, HasSubstr("the level says: play on"));
}

TEST_F(PlayPackageTest, AGameThatUsesNoLuaLinksNone) {
  const auto symbols = [](const char* file) {
    const std::string path = build_path(file);
    return run({"nm", "--demangle", path}).out + run({"readelf", "--dynamic", path}).out;
  };
  for (const char* name : {"lua_newstate", "reprise::Package::", "mount_package"}) {
    EXPECT_THAT(symbols("bin/reprise").find(name), testing::Ne(std::string::npos)) << name;
  }
  for (const char* game : {"lib/libprobe_game.so", "bin/sample_game"}) {
    const std::string linked = symbols(game);
    for (const char* name : {"lua_", "liblua", "reprise::Package::", "mount_package"}) {
      EXPECT_EQ(linked.find(name), std::string::npos) << game << " has " << name;
    }
  }
}

TEST_F(PlayPackageTest, AViewerWithoutLuaSaysSo) {
  work_.write("game/main.lua", "");
  const auto found = Viewer().find_package({whole_disk_mount(), game_});
  ASSERT_FALSE(found);
  EXPECT_EQ(found.error().code, ErrorCode::Unsupported);
  EXPECT_THAT(found.error().message, HasSubstr("without REPRISE_WITH_LUA"));
}

}  // namespace
}  // namespace reprise::test
