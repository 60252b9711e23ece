// Each way of getting Reprise builds and runs a game outside the checkout.
#include <gmock/gmock.h>

#include <filesystem>

#include "support/process.h"

namespace reprise::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class PackageTest : public testing::Test {
 protected:
  testing::AssertionResult runs(const std::vector<std::string>& command) {
    // With paths relative to the folder, ccache knows the sources from one run to the next.
    last_ = run(command, {"CCACHE_BASEDIR=" + work_.path(), "CMAKE_GENERATOR=Ninja",
                          "CMAKE_CXX_COMPILER_LAUNCHER=ccache", "LDFLAGS=-fuse-ld=mold"});
    if (last_.status == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << command[0] << " failed:\n" << last_.out << last_.err;
  }

  testing::AssertionResult builds(const std::string& source, const std::string& option) {
    const testing::AssertionResult configured = runs({"cmake", "-S", source, "-B", build_, option});
    return configured ? runs({"cmake", "--build", build_, "-j", "2"}) : configured;
  }

  void expect_game_draws() {
    const std::string picture = work_ / "game.png";
    ASSERT_TRUE(runs(
        {build_ + "/game", "--headless", "--size=96x96", "--frames=1", "--screenshot", picture}));
    const std::string first = read_file(picture);
    ASSERT_TRUE(runs(
        {build_ + "/game", "--headless", "--size=96x96", "--frames=30", "--screenshot", picture}));
    EXPECT_THAT(first, testing::StartsWith("\x89PNG"));
    EXPECT_NE(read_file(picture), first) << "the game's shape turns";
  }

  // Uses the starter that this `reprise` writes, and those of its tests that match.
  void expect_starter_works(const std::string& reprise, const std::string& tests) {
    ASSERT_TRUE(runs({reprise, "new", work_ / "my game"}));
    ASSERT_TRUE(builds(work_ / "my game", "-DCMAKE_CXX_FLAGS=-Wall"));
    expect_game_draws();
    EXPECT_EQ(std::filesystem::read_symlink(build_ + "/game"), "my_game-game");
    ASSERT_TRUE(runs({"ctest", "--test-dir", build_, "-j", "3", "--output-on-failure",
                      "--no-tests=error", "-R", tests}));
    EXPECT_THAT(last_.out, HasSubstr("game.taps"));
  }

  TempDir work_;
  const std::string build_ = work_ / "build";
  Finished last_;
};

TEST_F(PackageTest, TheStarterFromTheBuildFolderPassesTheSimulator) {
  expect_starter_works(build_path("bin/reprise"), ".");
}

TEST_F(PackageTest, TheGameActivityStarterPassesTheSimulator) {
  ASSERT_TRUE(runs({build_path("bin/reprise"), "new", "--entry", "game", work_ / "my game"}));
  ASSERT_TRUE(runs({"cmake", "-S", work_ / "my game", "-B", build_}));
  ASSERT_TRUE(runs({"cmake", "--build", build_, "--target", "game"}));
  ASSERT_TRUE(runs({"ctest", "--test-dir", build_, "--verbose", "--no-tests=error", "-R", "taps"}));
  EXPECT_THAT(last_.out, HasSubstr(R"("--entry" "game")"));

  const std::string android = work_ / "my game/android/";
  EXPECT_THAT(read_file(android + "src/main/AndroidManifest.xml"), HasSubstr("game.MainActivity"));
  EXPECT_THAT(read_file(android + "src/main/res/values/themes.xml"), Not(HasSubstr("Material")));
  EXPECT_THAT(read_file(android + "build.gradle.kts"),
              testing::AllOf(HasSubstr("targetSdk"), HasSubstr("androidx.games:games-activity")));
}

#if REPRISE_WITH_LUA
TEST_F(PackageTest, TheLuaStarterPassesTheSimulatorWithNoCpp) {
  const std::string game = work_ / "my game";
  ASSERT_TRUE(runs({build_path("bin/reprise"), "new", "--lua", game}));
  EXPECT_FALSE(std::filesystem::exists(game + "/game.cpp"));
  EXPECT_EQ(read_file(game + "/types/reprise.d.lua"),
            read_file(source_path("src/script/reprise.d.lua")));
  EXPECT_THAT(read_file(game + "/.luarc.json"), HasSubstr("types"));
  ASSERT_TRUE(builds(game, "-DCMAKE_CXX_FLAGS=-Wall"));
  expect_game_draws();
  ASSERT_TRUE(runs({"ctest", "--test-dir", build_, "-j", "3", "--output-on-failure", "-R",
                    "taps|rotate|context-lost"}));
  EXPECT_THAT(last_.out, HasSubstr("game.taps"));
}
#endif

TEST_F(PackageTest, AnInstallCanBeMoved) {
  ASSERT_TRUE(runs({"cmake", "--install", build_path(""), "--prefix", work_ / "first"}));
  const std::string prefix = work_ / "moved here";
  std::filesystem::rename(work_ / "first", prefix);
  expect_starter_works(prefix + "/bin/reprise", "taps|rotate");
  for (const char* text : {"/build.ninja", "/CMakeCache.txt"}) {
    EXPECT_THAT(read_file(build_ + text), Not(HasSubstr(source_path("")))) << text;
  }

  std::filesystem::remove_all(build_);
  work_.write(
      "my shader/CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.22)\nproject(Shaded CXX)\n"
      "find_package(Reprise REQUIRED COMPONENTS engine)\nadd_library(game OBJECT game.cpp)\n"
      "target_link_libraries(game Reprise::engine)\n"
      "reprise_add_shader(game red FRAGMENT red.frag)\n");
  work_.write(
      "my shader/game.cpp",
      "#include \"red.shader.h\"\n"
      "static_assert(shaders::red.fragment.glsl.find(\"0.375\") != std::string_view::npos);\n");
  work_.write("my shader/red.frag",
              "\xEF\xBB\xBF#include \"shade.glsl\"\nvoid fragment() { COLOR.r = SHADE; }\n");
  work_.write("my shader/shade.glsl", "\xEF\xBB\xBF#include \"../all/value.glsl\"\r\n");
  work_.write("all/value.glsl", "\xEF\xBB\xBF#define SHADE 0.375");
  ASSERT_TRUE(builds(work_ / "my shader", "-DCMAKE_PREFIX_PATH=" + prefix));
  work_.write("my shader/shade.glsl", "\nno such words\n");
  EXPECT_FALSE(runs({"cmake", "--build", build_}));
  EXPECT_THAT(last_.out + last_.err, HasSubstr("shade.glsl:2"));
}

TEST_F(PackageTest, AnInstallHasAllThatAnAndroidBuildReads) {
  ASSERT_TRUE(runs({"cmake", "--install", build_path(""), "--prefix", work_ / "an install"}));
  ASSERT_TRUE(runs({work_ / "an install/bin/reprise", "new", work_ / "game"}));
  const std::string sources = work_ / "an install/share/reprise/source";
  EXPECT_EQ(read_file(work_ / "game/android/reprise-dir.txt"), sources + "\n");
  EXPECT_TRUE(std::filesystem::exists(sources + "/hosts/android/java/build.gradle.kts"));

  // With no NDK here, the script gets as far as its tools, and the sources configure for Linux.
  const Finished script =
      run({"env", "-C", work_ / "game", work_ / "an install/bin/reprise-android"},
          {"ANDROID_NDK_HOME"});
  EXPECT_EQ(script.status, 2);
  EXPECT_THAT(script.err, testing::StartsWith("android: install NDK"));
  work_.write("top/CMakeLists.txt",
              "cmake_minimum_required(VERSION 3.22)\nproject(Top C CXX)\n"
              "add_subdirectory(\"" +
                  sources + "\" reprise)\n");
  EXPECT_TRUE(runs({"cmake", "-S", work_ / "top", "-B", build_, "-DREPRISE_BUILD_TOOLS=OFF",
                    "-DREPRISE_WITH_KTX2=OFF"}));
}

TEST_F(PackageTest, TheArchiveBuildsAGameAndTheMixerAlone) {
  ASSERT_TRUE(runs({"cpack", "--config", build_path("CPackConfig.cmake"), "-B", work_.path(), "-D",
                    "CPACK_PACKAGE_FILE_NAME=reprise"}));
  ASSERT_TRUE(runs({"tar", "-C", work_.path(), "-xf", work_ / "reprise.tar.gz"}));
  expect_starter_works(work_ / "reprise/bin/reprise", "taps");

  std::filesystem::remove_all(build_);
  ASSERT_TRUE(builds(source_path("tests/package/mixer_only"),
                     "-DCMAKE_PREFIX_PATH=" + (work_ / "reprise")));
  ASSERT_TRUE(runs({build_ + "/mix"}));
  EXPECT_EQ(last_.out, "0.250\n");
  for (const char* library : {"EGL", "SDL2", "draco", "reprise_engine"}) {
    EXPECT_THAT(read_file(build_ + "/build.ninja"), Not(HasSubstr(library)));
  }
}

TEST_F(PackageTest, EachFolderOfAProjectCanFindIt) {
  const std::string find = "find_package(Reprise REQUIRED)\n";
  const std::string link = "add_executable(game \"" +
                           source_path("examples/smallest_game/game.cpp") +
                           "\")\ntarget_link_libraries(game Reprise::desktop)\n";
  work_.write("source/CMakeLists.txt",
              "cmake_minimum_required(VERSION 3.22)\nproject(Folders CXX)\n"
              "add_subdirectory(before)\nfind_package(Reprise REQUIRED COMPONENTS engine)\n"
              "add_subdirectory(after)\n");
  work_.write("source/before/CMakeLists.txt", find);
  work_.write("source/after/CMakeLists.txt", find + find + link);
  EXPECT_TRUE(runs(
      {"cmake", "-S", work_ / "source", "-B", build_, "-DCMAKE_PREFIX_PATH=" + build_path("")}));
}

// `./dev test` leaves a suite whose name starts so to `./dev long`.
using LongPackageTest = PackageTest;

TEST_F(LongPackageTest, FetchContentBuildsOnlyWhatTheGameLinks) {
  // A repository of the files as they are now, committed or not.
  const std::string repository = work_ / "reprise.git";
  ASSERT_TRUE(runs({"git", "init", "-q", "--bare", "-b", "main", repository}));
  const auto git = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"git", "-C", source_path(""), "--git-dir=" + repository,
                                 "--work-tree=.", "-c", "user.name=Test", "-c", "user.email=-"});
    return runs(words);
  };
  ASSERT_TRUE(git({"add", "-A"}));
  ASSERT_TRUE(git({"commit", "-q", "-m", "Snapshot"}));

  ASSERT_TRUE(builds(source_path("tests/package/fetched"), "-DREPRISE_URL=file://" + repository));
  EXPECT_THAT(last_.out, HasSubstr("reprise_engine"));
  EXPECT_THAT(last_.out, Not(HasSubstr("reprise_c_api")));
  expect_game_draws();
}

TEST_F(PackageTest, TheMixerAloneConfiguresWithoutGraphicsLibraries) {
  ASSERT_TRUE(runs({"cmake", "-S", source_path(""), "-B", build_, "-DREPRISE_MIXER_ONLY=ON"}));
  const std::string cache = read_file(build_ + "/CMakeCache.txt");
  EXPECT_THAT(cache, HasSubstr("libvorbis"));
  for (const char* library : {"libEGL", "SDL2", "glslang"}) {
    EXPECT_THAT(cache, Not(HasSubstr(library)));
  }
}

TEST_F(PackageTest, NewOverwritesNothing) {
  const std::string mine = work_.write("game/game.cpp", "mine");
  const Finished refused = run_reprise({"new", work_ / "game"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr(mine + ": exists already"));
  EXPECT_EQ(read_file(mine), "mine");
  EXPECT_FALSE(std::filesystem::exists(work_ / "game/CMakeLists.txt"));

  const Finished under_a_file = run_reprise({"new", mine + "/inside"});
  EXPECT_EQ(under_a_file.status, 2);
  EXPECT_THAT(under_a_file.err, HasSubstr("Not a directory"));
}

}  // namespace
}  // namespace reprise::test
