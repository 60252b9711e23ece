// What a view shows is what was asked for, or the host is told.
#include <filesystem>

#include "c_api/embedded.h"
#include "support/eventually.h"

namespace reprise::test {
namespace {

constexpr std::uint32_t kRed = 0xFFFF0000;
constexpr std::uint32_t kGreen = 0xFF00FF00;

std::string green_card() {
  std::string model = card_model();
  return model.replace(model.find("[1, 0, 0, 1]"), 12, "[0, 1, 0, 1]");
}

class RequestsTest : public testing::Test {
 protected:
  RequestsTest() {
    EXPECT_OK(engine.attach());
    EXPECT_OK(reprise_activate(engine));
    engine.take("event ready 0 0");
  }

  std::string open(const std::string& name, const char* root = nullptr) {
    const std::string path = engine.folder / name;
    const reprise_source source = {sizeof source, REPRISE_SOURCE_FILE, path.c_str(), root};
    reprise_request request = 0;
    EXPECT_OK(reprise_open(engine, kMain, &source, &request));
    return std::to_string(request);
  }
  void quit() {
    EXPECT_OK(reprise_quit(engine));
    engine.take_state(REPRISE_STATE_DORMANT);
  }

  Embedded engine{[](reprise_config& config) {
    config.on_log = [](auto...) {};
    config.on_event = Embedded::note_event;
  }};
};

TEST_F(RequestsTest, AReadyFrameSaysWhoseModelItShows) {
  engine.folder.write("a.gltf", card_model());
  const std::string good = open("a.gltf");
  engine.take("event opened " + good + " 0");
  engine.take("event ready " + good + " 0");
  const std::string bad = open("b.gltf");
  EXPECT_NE(bad, good);
  engine.take("event opened " + bad + " 3");
  engine.take("event ready " + good + " 3");
  EXPECT_EQ(centre(engine.capture()), kRed);
}

TEST_F(RequestsTest, AFileThatIsAwayForOneReenterLoadsAtTheNext) {
  const std::string path = engine.folder.write("a.gltf", card_model());
  const std::string request = open("a.gltf");
  engine.take("event ready " + request + " 0");
  const reprise_material green = {sizeof green, REPRISE_MATERIAL_BASE_COLOR, kGreen};
  ASSERT_OK(reprise_set_material(engine, kMain, "Paint", &green));
  std::filesystem::rename(path, path + ".away");
  ASSERT_TRUE(engine.quit_and_reenter());
  engine.take("event opened " + request + " 3");
  engine.take("event ready 0 3");
  std::filesystem::rename(path + ".away", path);
  ASSERT_TRUE(engine.quit_and_reenter());
  engine.take("event ready " + request + " 0");
  EXPECT_EQ(centre(engine.capture()), kGreen);
}

TEST_F(RequestsTest, AMissingFileOpenedWhileDormantLeavesTheOldModelUntilItIsThere) {
  engine.folder.write("a.gltf", card_model());
  const std::string old = open("a.gltf");
  engine.take("event ready " + old + " 0");
  quit();
  const std::string request = open("b.gltf");
  ASSERT_OK(reprise_reenter(engine));
  engine.take("event opened " + request + " 3");
  engine.take("event ready " + old + " 3");
  EXPECT_EQ(centre(engine.capture()), kRed);

  engine.folder.write("b.gltf", green_card());
  ASSERT_TRUE(engine.quit_and_reenter());
  engine.take("event ready " + request + " 0");
  EXPECT_EQ(centre(engine.capture()), kGreen);
}

TEST_F(RequestsTest, ARelativePathDoesNotFollowALaterChdir) {
  engine.folder.write("a/m.gltf", card_model());
  engine.folder.write("b/m.gltf", "another file");
  quit();
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(engine.folder / "a");
  EXPECT_OK(reprise_open_file(engine, kMain, "m.gltf"));
  std::filesystem::current_path(engine.folder / "b");
  EXPECT_OK(reprise_reenter(engine));
  EXPECT_EQ(engine.take("opened 1"), "opened 1 0 ");
  std::filesystem::current_path(before);
}

TEST_F(RequestsTest, AFileReachesUpOnlyAsFarAsTheRootThatTheHostNames) {
  std::filesystem::create_directory(engine.folder / "chair");
  std::string model = card_model();
  model.replace(model.find("\"buffers\": [") + 12, 0, R"({"byteLength": 4, "uri": "../up.bin"}, )");
  model.replace(model.find("\"buffer\": 0, \"byteLength\": 152}"), 31,
                R"("buffer": 1, "byteLength": 152}, {"buffer": 0, "byteLength": 4})");
  model.replace(model.find(R"({"bufferView": 0, "byteOffset": 96)"), 34, R"({"bufferView": 1)");
  model.replace(model.find(R"("SCALAR", "count": 2)"), 20, R"("SCALAR", "count": 1)");
  for (std::size_t at = 0; (at = model.find(R"("VEC3", "count": 2)")) != std::string::npos;) {
    model[at + 17] = '1';
  }
  engine.folder.write("chair/m.gltf", model);
  engine.folder.write("up.bin", std::string(4, '\0'));
  open("chair/m.gltf");
  const std::string refusal = engine.take("opened 1 ");
  EXPECT_NE(refusal.find("root"), std::string::npos) << refusal;
  open("chair/m.gltf", engine.folder.path().c_str());
  EXPECT_EQ(engine.take("opened 1 "), "opened 1 0 ");

  const reprise_source outside = {sizeof outside, REPRISE_SOURCE_FILE, "/a/m.glb", "/a/b"};
  reprise_request request = 1;
  EXPECT_EQ(reprise_open(engine, kMain, &outside, &request), REPRISE_INVALID_ARGUMENT);
  EXPECT_EQ(request, 0U);
}

TEST(CaptureTest, ItShowsTheModelThatWasAskedForOrSaysOtherwise) {
  Embedded engine([](reprise_config& config) {
    config.flags |= REPRISE_CONFIG_MANUAL;
    config.arguments = "--gpu=null";
    config.on_log = [](auto...) {};
  });
  std::vector<std::string> shots;
  const auto capture = [&] {
    const auto done = [](void* all, reprise_result result, const char*, const reprise_bitmap* it) {
      static_cast<std::vector<std::string>*>(all)->push_back(
          result == REPRISE_CANCELLED ? "cancelled" : std::to_string(it->request));
    };
    EXPECT_OK(reprise_capture(engine, kMain, 8, 8, done, &shots));
  };
  ASSERT_OK(reprise_activate(engine));
  for (int turn = 0; turn < 2; ++turn) {
    ASSERT_OK(engine.open(card_model()));
    capture();
  }
  ASSERT_OK(reprise_step(engine, 0));
  capture();
  ASSERT_OK(engine.open("no model"));
  capture();
  ASSERT_OK(reprise_step(engine, 0));
  EXPECT_EQ(shots, (std::vector<std::string>{"cancelled", "2", "2", "2"}));
}

TEST_F(RequestsTest, ADetachThatDoesNotWaitIsAnsweredOnceOrRefused) {
  std::atomic<int> released = 0;
  const auto count = [](void* sum) { ++*static_cast<std::atomic<int>*>(sum); };
  ASSERT_OK(reprise_detach_async(engine, kMain, count, &released));
  EXPECT_EQ(reprise_detach_async(engine, kMain, count, &released), REPRISE_WRONG_STATE);
  EXPECT_TRUE(eventually([&] { return released == 1; }));
  ASSERT_OK(engine.attach());
  engine.take("event ready");
  ASSERT_OK(reprise_detach_async(engine, kMain, count, &released));
  ASSERT_OK(reprise_destroy(engine));
  EXPECT_EQ(released, 2);
}

}  // namespace
}  // namespace reprise::test
