// The cases of reports_test.cpp that need a window or a process of their own. The benchmark has
// the targets for time and memory; the bounds here are those that a loaded machine keeps too.
#include <gmock/gmock.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>

#include "c_api/embedded.h"
#include "c_api/held_load.h"
#include "embedding/figures.h"
#include "rhi/x_server.h"

namespace reprise::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::uint32_t kRed = 0xFFFF0000;
constexpr std::uint32_t kBlue = 0xFF0000FF;

std::string model(const std::string& path) { return shared_path("assets/models/" + path); }

std::vector<std::string> small_models() {
  return {model("KenneyCoin/coin.glb"), model("CesiumMan/glTF-Binary/CesiumMan.glb"),
          model("KenneyFlag/flag.glb")};
}

std::string run_host(const char* job, const char* backend, int count,
                     std::vector<std::string> models) {
  const TempDir cache;
  models.insert(models.begin(), {build_path("bench/bin/embedding_host"), job, backend, cache.path(),
                                 std::to_string(count)});
  const Finished finished = run(models);
  EXPECT_EQ(finished.status, 0) << finished.err;
  return finished.out;
}

// The allocator rounds sizes as it likes, so the bytes may differ by a few.
void expect_no_growth(const bench::Holdings& from, const bench::Holdings& to) {
  EXPECT_LE(to.blocks, from.blocks);
  EXPECT_LT(to.bytes - from.bytes, 1000);
  EXPECT_EQ(to.process.threads, from.process.threads);
  EXPECT_EQ(to.process.descriptors, from.process.descriptors);
}

// github.com/flutter/flutter/issues/97390
TEST(ProcessReportsTest, AQuitFrom64MiBOfTexturesLeavesLittleMoreThanTheBareDriverDoes) {
  SKIP_WITHOUT_SHARED();
  for (const char* backend : {"gles", "vulkan"}) {
    const auto bare =
        bench::parse_cycles(run({build_path("bench/bin/bare_driver"), backend, "4"}).out);
    const auto ours = bench::parse_cycles(
        run_host("closeup", backend, 4, {model("WaterBottle/glTF/WaterBottle.gltf")}));
    for (std::size_t visit = 0; visit < 4; ++visit) {
      EXPECT_GE(ours.at(visit).texture_bytes, 64U << 20U);
      EXPECT_LE(ours.at(visit).after.anonymous_kib, bare.at(visit).after.anonymous_kib + 4096)
          << backend << ", visit " << visit;
    }
  }
}

// github.com/juicycleff/flutter-unity-view-widget/issues/718
TEST(ProcessReportsTest, AHundredVisitsToDifferentModelsLeaveNoMoreThanSixDo) {
  SKIP_WITHOUT_SHARED();
  const auto held = bench::parse_holdings(run_host("cycle", "gles", 102, small_models()));
  expect_no_growth(held.at(0), held.at(1));
  // Mesa's own remainder grows by up to 16 KiB a visit.
  EXPECT_LT(held[1].process.anonymous_kib - held[0].process.anonymous_kib, 96 * 24);
}

TEST(ProcessReportsTest, AThousandVisitsLeaveTheHeapWhereTheSecondDid) {
  const TempDir folder;
  const auto held = bench::parse_holdings(
      run_host("cycle", "null", 1000, {folder.write("card.gltf", card_model())}));
  expect_no_growth(held.at(0), held.at(1));
}

TEST(ProcessReportsTest, TwelveViewsRecycledAThousandTimesAddNoThreadAndNoMemory) {
  SKIP_WITHOUT_SHARED();
  const auto held = bench::parse_holdings(run_host("recycle", "null", 120, small_models()));
  expect_no_growth(held.at(1), held.back());
  EXPECT_EQ(held.back().process.threads, held[0].process.threads);
}

// github.com/migeran/libgodot/issues/7
TEST(ProcessReportsTest, ThreeLifetimesInOneProcessLookAsFreshProcessesDo) {
  SKIP_WITHOUT_SHARED();
  for (const char* name :
       {"KenneyFlag/flag.glb", "BoxInterleaved/glTF/BoxInterleaved.gltf", "KenneyCoin/coin.glb"}) {
    Embedded engine;
    const Finished fresh = run(
        {build_path("bin/c_host"), model(name), engine.folder / "theirs", engine.folder / "a.pam"});
    ASSERT_EQ(fresh.status, 0) << fresh.err;

    const reprise_camera camera = {.struct_size = sizeof camera, .yaw_degrees = 40};
    ASSERT_OK(reprise_open_file(engine, kMain, model(name).c_str()));
    ASSERT_OK(reprise_set_camera(engine, kMain, &camera));
    ASSERT_OK(reprise_activate(engine));
    const Image ours = engine.capture(kMain, {256, 256});
    EXPECT_LT(count_pixels(ours, argb_at(ours, 0, 0)), 256 * 250) << name;
    EXPECT_TRUE(read_file(engine.folder / "a.pam")
                    .ends_with(std::string(ours.rgba.begin(), ours.rgba.end())))
        << name;
  }
}

// github.com/f111fei/react-native-unity-view/issues/14
TEST(ProcessReportsTest, NoThreadWakesWhileCreatedPausedOrDormant) {
  const long own_threads = footprint().threads;
  Embedded created;
  EXPECT_EQ(footprint().threads, own_threads + 1);
  Embedded paused;
  Embedded dormant;
  ASSERT_TRUE(paused.show(card_model()) && dormant.show(card_model()));
  ASSERT_OK(reprise_quit(dormant));
  dormant.take_state(REPRISE_STATE_DORMANT);
  ASSERT_OK(reprise_pause(paused));
  paused.take_state(REPRISE_STATE_INACTIVE);
  ASSERT_TRUE(falls_asleep(getpid(), gettid()));
  const std::string before = context_switches(getpid(), gettid());
  EXPECT_THAT(before, HasSubstr("reprise-game"));
  std::this_thread::sleep_for(std::chrono::seconds(10));  // The span that is watched.
  EXPECT_EQ(context_switches(getpid(), gettid()), before);
}

TEST(ProcessReportsTest, NoThreadOfTheEngineTakesTheCallersCoreWhenItWakes) {
  Embedded engine;
  ASSERT_TRUE(engine.show(card_model()));
  int checked = 0;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    const std::string name = read_file(task.path() / "comm");
    if (name != "reprise-event\n" && name != "reprise-game\n" && name != "reprise-render\n")
      continue;
    const int thread = std::stoi(task.path().filename());
    EXPECT_TRUE(eventually([&] { return sched_getscheduler(thread) == SCHED_BATCH; })) << name;
    ++checked;
  }
  EXPECT_EQ(checked, 3);
  EXPECT_EQ(sched_getscheduler(0), SCHED_OTHER);
}

TEST(ProcessReportsTest, AThreadStartedFromACallbackHasTheOrdinaryPolicy) {
  Embedded engine;
  std::atomic<int> started = 0;
  engine.on_line = [&](const std::string& line) {
    std::thread([&] { EXPECT_EQ(sched_getscheduler(0), SCHED_OTHER) << line; }).join();
    ++started;
  };
  ASSERT_TRUE(engine.show(card_model()));
  ASSERT_OK(reprise_destroy(engine));
  EXPECT_GT(started, 3);
}

class AddressSpaceTest : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(ProcessReports, AddressSpaceTest,
                         testing::Values("--gpu=null", "--gpu=gles", "--gpu=vulkan"));

TEST_P(AddressSpaceTest, ACaptureThatDoesNotFitIsAnErrorAndTheEngineGoesOn) {
  Embedded engine([](reprise_config& config) { config.arguments = GetParam(); });
  ASSERT_TRUE(engine.show(card_model()));
  const Image before = engine.capture();
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_AS, &usual), 0);
  const rlim_t in_use = std::stoull(read_file("/proc/self/statm")) * getpagesize();
  const rlimit tight = {in_use + (100U << 20U), usual.rlim_max};
  std::atomic<reprise_result> answer = -1;
  const auto done = [](void* user, reprise_result result, auto...) {
    *static_cast<std::atomic<reprise_result>*>(user) = result;
  };
  ASSERT_EQ(setrlimit(RLIMIT_AS, &tight), 0);
  EXPECT_OK(reprise_capture(engine, kMain, 8192, 8192, done, &answer));
  EXPECT_TRUE(eventually([&] { return answer != -1; }));
  ASSERT_EQ(setrlimit(RLIMIT_AS, &usual), 0);
  EXPECT_THAT(answer.load(), testing::AnyOf(REPRISE_FULL, REPRISE_DEVICE));
  EXPECT_EQ(engine.capture(), before);
}

class WindowReportsTest : public testing::Test {
 protected:
  WindowReportsTest() { setenv("DISPLAY", server.name().c_str(), 1); }

  static void on_screen(reprise_config& config) { config.flags = 0; }
  // Another client's picture reaches the server in its own time.
  bool shows(void* window, const Image& picture) {
    return eventually([&] { return server.grab(window, picture.size) == picture; });
  }

  XServer server;
};

// github.com/azesmway/react-native-unity/issues/59
// The scene is still, so the frame in the window is the first and only one.
TEST_F(WindowReportsTest, TheSecondVisitIsNotBlackInANewWindow) {
  Embedded engine(on_screen);
  void* first = server.create_window({32, 32});
  ASSERT_OK(engine.attach(kMain, first));
  ASSERT_OK(engine.open(card_model()));
  ASSERT_OK(reprise_stop_animation(engine, kMain, 0));
  ASSERT_OK(reprise_activate(engine));
  const Image reference = engine.capture();
  EXPECT_EQ(centre(reference), kRed);
  EXPECT_TRUE(shows(first, reference));
  EXPECT_THAT(context_switches(getpid()), Not(HasSubstr("reprise-audio")))
      << "content without sound opens no audio device";

  ASSERT_OK(reprise_quit(engine));
  engine.take_state(REPRISE_STATE_DORMANT);
  ASSERT_OK(reprise_detach(engine, kMain));
  server.destroy(first);
  void* second = server.create_window({32, 32}, 2);
  ASSERT_OK(engine.attach(kMain, second));
  ASSERT_OK(reprise_reenter(engine));
  EXPECT_TRUE(shows(second, reference));
}

// github.com/azesmway/react-native-unity/issues/179
TEST_F(WindowReportsTest, AResizedWindowIsFilledWithTheRightAspectActiveOrPaused) {
  Embedded engine(on_screen);
  void* window = server.create_window({32, 32});
  ASSERT_OK(engine.attach(kMain, window));
  ASSERT_OK(engine.open(card_model()));
  ASSERT_OK(reprise_stop_animation(engine, kMain, 0));
  ASSERT_OK(reprise_set_background(engine, kMain, kBlue));
  ASSERT_OK(reprise_activate(engine));
  for (const bool paused : {false, true}) {
    for (const Size size : {Size{120, 60}, Size{60, 120}}) {
      if (paused) {
        ASSERT_OK(reprise_pause(engine));
        engine.take_state(REPRISE_STATE_INACTIVE);
      }
      server.resize(window, size);
      ASSERT_OK(reprise_resize(engine, kMain, size.width, size.height));
      if (paused) {
        ASSERT_OK(reprise_resume(engine));
      }
      const Image picture = engine.capture(kMain, size);
      EXPECT_TRUE(shows(window, picture));
      int across = 0;
      for (int x = 0; x < size.width; ++x) across += argb_at(picture, x, size.height / 2) == kRed;
      EXPECT_GT(across, 30);
      EXPECT_EQ(count_pixels(picture, kRed), across * across);
      EXPECT_EQ(count_pixels(picture, kBlue), size.width * size.height - across * across);
    }
  }
}

TEST_F(WindowReportsTest, ASlowLoadShowsABarAndThenTheMap) {
  HeldLoad load;
  load.folder.write("card.gltf", card_model());
  Embedded engine([&](reprise_config& config) {
    on_screen(config);
    load.of("card.gltf", "card.gltf")(config);
  });
  void* window = server.create_window({32, 32});
  ASSERT_OK(engine.attach(kMain, window));
  ASSERT_OK(reprise_activate(engine));
  ASSERT_TRUE(load.becomes_held());
  EXPECT_TRUE(eventually([&] {
    const Image seen = server.grab(window, {32, 32});
    return centre(seen) != argb_at(seen, 0, 0) && count_pixels(seen, centre(seen)) == 16 * 2;
  }));
  EXPECT_THAT(engine.lines(), Not(testing::Contains("ready 1")));
  load.go_on();
  engine.take("progress 1 100");
  engine.take("ready 1");
  EXPECT_TRUE(shows(window, engine.capture()));
}

}  // namespace
}  // namespace reprise::test
