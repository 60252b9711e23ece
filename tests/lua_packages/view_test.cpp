// Packages in the views of the C API.
#include <gmock/gmock.h>

#include <filesystem>

#include "c_api/embedded.h"
#include "support/process.h"

namespace reprise::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr std::uint32_t kRed = 0xFFFF0000;
constexpr std::uint32_t kGreen = 0xFF00FF00;

// Counts its messages in its state, and its starts in its saves.
constexpr const char* kCounter = R"(
app.state.count = app.state.count or 0
saves.set("starts", saves.get("starts", 0) + 1)
scene.spawn(assets.box()):set_material { color = 0x00FF00, unlit = true }
function app.message(text)
  if text == "starts" then return app.send(tostring(saves.get("starts"))) end
  if text == "fail" then (function() error("on request") end)() end
  if text == "exit" then return app.exit() end
  app.state.count = app.state.count + 1
  app.send(text .. " " .. app.state.count)
end
)";

class ViewPackageTest : public testing::Test {
 protected:
  void SetUp() override {
    current() = this;
    ASSERT_OK(engine.attach());
    ASSERT_OK(reprise_activate(engine));
    run();
  }

  void run(int steps = 6) {
    while (steps-- > 0) ASSERT_OK(reprise_step(engine, 0.0625F));
  }
  std::string package(const std::string& name, const std::string& main) {
    files.write(name + "/main.lua", main);
    return files / name;
  }
  // By Info-ZIP, from inside `folder`.
  std::string zip(const std::string& folder, const std::string& what, const std::string& name) {
    const Finished zipped = test::run({"env", "-C", folder, "zip", "-qr", files / name, what});
    EXPECT_EQ(zipped.status, 0) << zipped.err;
    return files / name;
  }
  // Returns "ok", or the cause.
  std::string open_source(reprise_source source, reprise_view view = kMain) {
    source.struct_size = sizeof source;
    EXPECT_OK(reprise_open(engine, view, &source, nullptr));
    run();
    const std::vector<std::string> opened = heard("opened ");
    return opened.size() == 1 ? opened[0] : testing::PrintToString(opened);
  }
  std::string open(const std::string& path, reprise_view view = kMain) {
    return open_source({.path = path.c_str()}, view);
  }
  std::string open_bytes(const std::string& bytes, const char* id = nullptr) {
    return open_source({.kind = REPRISE_SOURCE_BYTES,
                        .bytes = bytes.data(),
                        .size = bytes.size(),
                        .package_id = id});
  }
  std::string ask(const std::string& text, reprise_view view = kMain) {
    EXPECT_OK(reprise_send_to_package(engine, view, text.data(), text.size()));
    run(2);
    const std::vector<std::string> answers = heard("message " + std::to_string(view) + " ");
    return answers.size() == 1 ? answers[0] : testing::PrintToString(answers);
  }
  reprise_view add_view() {
    reprise_view view = 0;
    EXPECT_OK(reprise_add_view(engine, &view));
    EXPECT_OK(engine.attach(view));
    return view;
  }
  std::uint32_t color(reprise_view view = kMain) {
    std::uint32_t found = 0;
    const auto done = [](void* user, reprise_result, const char*, const reprise_bitmap* bitmap) {
      if (bitmap == nullptr) return;
      const Image image = {{8, 8}, {bitmap->rgba, bitmap->rgba + 256}};
      *static_cast<std::uint32_t*>(user) = centre(image);
    };
    EXPECT_OK(reprise_capture(engine, view, 8, 8, done, &found));
    run(2);
    return found;
  }
  void quit_and_reenter() {
    ASSERT_OK(reprise_quit(engine));
    run(2);
    ASSERT_EQ(reprise_get_state(engine), REPRISE_STATE_DORMANT);
    ASSERT_OK(reprise_reenter(engine));
    run();
    heard("opened ");
  }
  // Takes the events that start so, and gives the rest of each.
  std::vector<std::string> heard(const std::string& start) {
    std::vector<std::string> found;
    std::erase_if(events_, [&](const std::string& line) {
      if (line.starts_with(start)) found.push_back(line.substr(start.size()));
      return line.starts_with(start);
    });
    return found;
  }

  const TempDir files;
  std::string traceback;

 private:
  static ViewPackageTest*& current() {
    static ViewPackageTest* test = nullptr;
    return test;
  }
  static void on_event(void* /*user*/, const reprise_event* event) {
    const std::string text(event->message, event->size);
    const auto note = [](const std::string& line) { current()->events_.push_back(line); };
    if (event->type == REPRISE_EVENT_OPENED) note("opened " + (text.empty() ? "ok" : text));
    if (event->type == REPRISE_EVENT_READY) note("ready " + std::to_string(event->result));
    if (event->type == REPRISE_EVENT_PACKAGE_SOUNDING) note("sound on");
    if (event->type == REPRISE_EVENT_PACKAGE_SILENT) note("sound off");
    if (event->type == REPRISE_EVENT_PACKAGE_MESSAGE) {
      note("message " + std::to_string(event->view) + " " + text);
    }
    if (event->type == REPRISE_EVENT_PACKAGE_ENDED) {
      note("ended " + std::string(event->file) + "|" + std::to_string(event->line) + "|" + text);
      current()->traceback = event->traceback;
    }
  }

  std::vector<std::string> events_;
  const std::string data_dir_ = files / "data";

 protected:
  Embedded engine{[this](reprise_config& config) {
    config.flags |= REPRISE_CONFIG_MANUAL;
    config.data_dir = data_dir_.c_str();
    config.assets_dir = files.path().c_str();
    config.on_event = on_event;
    config.on_log = [](void*, std::int32_t, const char*) {};
  }};
};

TEST_F(ViewPackageTest, EveryKindOfSourceRunsAndIsReadyOnlyWithItsModel) {
  const std::string folder = package("my game", "require 'parts.show'\napp.send('shown')");
  files.write("my game/parts/show.lua", "scene.spawn(assets.model('art/card.gltf'))");
  files.write("my game/art/card.gltf", card_model());
  const std::string flat = zip(folder, ".", "flat.zip");
  files.write("__MACOSX/my game/._main.lua", "not Lua");
  zip(files.path(), "__MACOSX", "nested.pak");
  const std::string nested = zip(files.path(), "my game", "nested.pak");

  const auto expect_runs = [&](const std::string& opened) {
    EXPECT_EQ(opened, "ok");
    EXPECT_THAT(heard("message 1 "), ElementsAre("shown"));
    EXPECT_EQ(color(), kRed);
    reprise_model_info info = {sizeof info};
    EXPECT_OK(reprise_get_model_info(engine, kMain, &info));
    EXPECT_EQ(info.is_package, 1U);
    EXPECT_OK(reprise_close_map(engine, kMain));
    EXPECT_NE(color(), kRed);
  };
  for (const std::string& path : {folder, folder + "/", folder + "/main.lua", flat, nested}) {
    SCOPED_TRACE(path);
    expect_runs(open(path));
  }
  for (const char* asset : {"my game", "flat.zip"}) {
    expect_runs(open_source({.kind = REPRISE_SOURCE_ASSET, .path = asset}));
  }
  expect_runs(open_bytes(read_file(nested)));

  heard("ready ");
  ASSERT_OK(reprise_open_file(engine, kMain, folder.c_str()));
  for (int step = 0; step < 20 && heard("ready 0").empty(); ++step) run(1);
  EXPECT_THAT(heard("message 1 "), ElementsAre("shown"));
}

TEST_F(ViewPackageTest, WhatIsNoPackageIsRefusedWithItsCause) {
  files.write("notes/readme.txt", "");
  package("two/a", "");
  package("two/b", "");
  EXPECT_THAT(open(files / "notes"), HasSubstr("notes/main.lua: No such file"));
  EXPECT_THAT(open(zip(files.path(), "notes", "notes.zip")), HasSubstr("notes.zip: no main.lua"));
  const std::string two = zip(files / "two", ".", "two.zip");
  EXPECT_THAT(open(two), HasSubstr("two.zip: several folders"));
  EXPECT_THAT(open(files.write("cut.zip", read_file(two).substr(0, 40))), HasSubstr("cut.zip: "));
  const reprise_source nameless = {
      .struct_size = sizeof nameless, .path = two.c_str(), .package_id = ""};
  EXPECT_EQ(reprise_open(engine, kMain, &nameless, nullptr), REPRISE_INVALID_ARGUMENT);
}

TEST_F(ViewPackageTest, NoPathOrLinkLeadsToANeighbour) {
  const std::string folder = package("all/game", R"(
    for _, path in ipairs { "../secret.txt", "link.txt", "own.txt" } do
      app.send(tostring(pcall(assets.read, path)))
    end)");
  files.write("all/game/own.txt", "own");
  files.write("all/secret.txt", "secret");
  const std::string zipped = zip(files / "all", ".", "all.zip");
  std::filesystem::create_symlink("../secret.txt", folder + "/link.txt");
  for (const std::string& path : {folder, zipped}) {
    EXPECT_EQ(open(path), "ok");
    EXPECT_THAT(heard("message 1 "), ElementsAre("false", "false", "true")) << path;
  }
}

TEST_F(ViewPackageTest, AModelAndAPackageReplaceEachOtherAndAFailureLosesNeither) {
  const std::string model = files.write("card.gltf", card_model());
  const std::string broken = package("broken", "local a\n\nlocal = 1");
  ASSERT_OK(reprise_set_background(engine, kMain, 0xFF0000FF));
  EXPECT_EQ(open(model), "ok");
  EXPECT_THAT(open(broken), StartsWith("main.lua:3: "));
  EXPECT_THAT(heard("ended "), ElementsAre(StartsWith("main.lua|3|")));
  EXPECT_EQ(color(), kRed);

  EXPECT_EQ(open(package("counter", kCounter)), "ok");
  EXPECT_EQ(color(), kGreen);
  EXPECT_EQ(ask("a"), "a 1");
  EXPECT_THAT(open(files / "missing.glb"), HasSubstr("missing.glb"));
  EXPECT_THAT(open(broken), StartsWith("main.lua:3: "));
  EXPECT_EQ(ask("b"), "b 2");
  EXPECT_EQ(color(), kGreen);

  EXPECT_EQ(open(package("dark",
                         "scene.set_environment { background = 0 }\n"
                         "overlay.rect(0, 0, 99, 99, 0x00FF00)")),
            "ok");
  EXPECT_EQ(color(), kGreen);
  EXPECT_EQ(open(model), "ok");
  EXPECT_EQ(color(), kRed);
  EXPECT_EQ(open(package("empty", "")), "ok");
  EXPECT_EQ(color(), 0xFF0000FF);
}

TEST_F(ViewPackageTest, EachViewHasItsOwnMessagesInputAndErrors) {
  const reprise_view other = add_view();
  const std::string counter =
      package("counter", std::string(kCounter) + "function app.touch(phase) app.send(phase) end");
  EXPECT_EQ(open(counter), "ok");
  EXPECT_EQ(open(counter, other), "ok");
  EXPECT_EQ(ask(std::string("a\0b", 3), other), std::string("a\0b 1", 5));
  ASSERT_OK(reprise_send_message(engine, "all", 3));
  ASSERT_OK(reprise_send_touch(engine, other, REPRISE_PHASE_DOWN, 0, 5, 5));
  run();
  EXPECT_THAT(heard("message "), ElementsAre("1 all 1", "2 all 2", "2 down"));
  EXPECT_THAT(engine.lines(), testing::Contains("message all 2"));

  EXPECT_EQ(ask("fail", other), "{}");
  EXPECT_THAT(heard("ended "), ElementsAre("main.lua|7|main.lua:7: on request"));
  EXPECT_THAT(traceback, HasSubstr("main.lua:7"));
  EXPECT_THAT(engine.take("error 2 "), HasSubstr("main.lua:7: on request"));
  EXPECT_NE(color(other), kGreen);
  EXPECT_EQ(ask("lost", other), "{}");
  EXPECT_THAT(engine.take("error 2 "), HasSubstr("dropped"));

  EXPECT_EQ(ask("on"), "on 2");
  EXPECT_EQ(ask("exit"), "{}");
  EXPECT_THAT(heard("ended "), ElementsAre("|0|"));
  EXPECT_EQ(reprise_get_state(engine), REPRISE_STATE_ACTIVE);
}

TEST_F(ViewPackageTest, AMessageWaitsForItsOwnPackageAndReachesNoOther) {
  const std::string slow = package("slow", "assets.model('card.gltf')" + std::string(kCounter));
  files.write("slow/card.gltf", card_model());
  ASSERT_OK(reprise_open_file(engine, kMain, package("overtaken", kCounter).c_str()));
  ASSERT_OK(reprise_send_to_package(engine, kMain, "secret", 6));
  ASSERT_OK(reprise_open_file(engine, kMain, slow.c_str()));
  for (const char* text : {"a", "b"}) ASSERT_OK(reprise_send_to_package(engine, kMain, text, 1));
  run();
  EXPECT_THAT(heard("message 1 "), ElementsAre("a 1", "b 2"));
  EXPECT_THAT(engine.take("error 1 "), HasSubstr("dropped"));
}

TEST_F(ViewPackageTest, TheStateOutlastsAQuitAndAReloadButNotAClose) {
  const std::string counter = package("counter", kCounter);
  EXPECT_EQ(open(counter), "ok");
  EXPECT_EQ(ask("a"), "a 1");
  quit_and_reenter();
  EXPECT_EQ(ask("starts"), "2");
  EXPECT_EQ(ask("b"), "b 2");
  EXPECT_EQ(color(), kGreen);

  package("counter", "local = 1");
  EXPECT_THAT(open(counter), StartsWith("main.lua:1: "));
  EXPECT_THAT(heard("ended "), IsEmpty());
  EXPECT_EQ(ask("starts"), "2");
  package("counter", kCounter);
  EXPECT_EQ(open(counter), "ok");
  EXPECT_EQ(ask("c"), "c 3");

  ASSERT_OK(reprise_close_map(engine, kMain));
  EXPECT_EQ(open(counter), "ok");
  EXPECT_EQ(ask("d"), "d 1");
}

TEST_F(ViewPackageTest, AKeyTakesTheStateToAnotherView) {
  const std::string counter = package("counter", kCounter);
  const reprise_source keyed = {.path = counter.c_str(), .state_key = "page"};
  const reprise_view first = add_view();
  EXPECT_EQ(open_source(keyed, first), "ok");
  EXPECT_EQ(ask("a", first), "a 1");
  const reprise_view second = add_view();
  EXPECT_EQ(open_source(keyed, second), "ok");
  ASSERT_OK(reprise_remove_view(engine, first));
  EXPECT_EQ(ask("b", second), "b 2");
  ASSERT_OK(reprise_remove_view(engine, second));
  quit_and_reenter();
  EXPECT_EQ(open_source(keyed), "ok");
  EXPECT_EQ(ask("c"), "c 3");

  EXPECT_EQ(open_source({.path = package("stranger", kCounter).c_str(), .state_key = "page"}),
            "ok");
  EXPECT_EQ(ask("d"), "d 1");
}

TEST_F(ViewPackageTest, SavesBelongToAnIdOrElseToAPath) {
  const std::string old = package("old", kCounter);
  const std::string zipped = zip(old, ".", "new.zip");
  const auto starts = [&](const std::string& opened) {
    EXPECT_EQ(opened, "ok");
    return ask("starts");
  };
  EXPECT_EQ(starts(open(old)), "1");
  EXPECT_EQ(starts(open(zipped)), "1");
  EXPECT_EQ(starts(open(old + "/../old/main.lua")), "2");
  EXPECT_EQ(starts(open_source({.kind = REPRISE_SOURCE_ASSET, .path = "old"})), "1");

  EXPECT_EQ(starts(open_source({.path = old.c_str(), .package_id = "game"})), "1");
  EXPECT_EQ(ask("a"), "a 1");
  EXPECT_EQ(starts(open_source({.path = zipped.c_str(), .package_id = "game"})), "2");
  EXPECT_EQ(starts(open_bytes(read_file(zipped), "game")), "3");
  // An update that fails as it starts gives way to the version before it.
  EXPECT_THAT(open_source({.path = package("bad", "error('no')").c_str(), .package_id = "game"}),
              StartsWith("main.lua:1: no"));
  EXPECT_EQ(ask("b"), "b 2");
  EXPECT_EQ(starts(open_source({.path = zipped.c_str(), .package_id = "Game"})), "1");

  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(starts(open_bytes(read_file(zipped))), "1");
    EXPECT_EQ(ask("c"), "c 1");
  }
  quit_and_reenter();
  EXPECT_EQ(ask("d"), "d 2");
}

TEST_F(ViewPackageTest, ItRunsAndSoundsOnlyWhileItsViewIsShown) {
  add_view();  // So that the engine stays active.
  EXPECT_EQ(open(package("hum", R"(
    local voice = assets.tone(220, 1):play { loop = true }
    function app.tick() app.send("tick") end
    function app.suspend() app.send("suspend") end
    function app.message() voice:stop() end)")),
            "ok");
  EXPECT_THAT(heard("sound "), ElementsAre("on"));
  ASSERT_OK(reprise_set_visible(engine, kMain, 0));
  heard("message ");
  run();
  EXPECT_THAT(heard("message 1 "), ElementsAre("suspend"));
  ASSERT_OK(reprise_set_visible(engine, kMain, 1));
  run(2);
  EXPECT_THAT(heard("message 1 "), ElementsAre("tick", "tick"));
  ASSERT_OK(reprise_close_map(engine, kMain));
  run();
  EXPECT_THAT(heard("sound "), ElementsAre("off"));
}

TEST(ThreadedPackageTest, ItComesBackAfterEachQuit) {
  const TempDir files;
  files.write("main.lua", kCounter);
  Embedded engine;
  ASSERT_OK(engine.attach());
  ASSERT_OK(reprise_open_file(engine, kMain, files.path().c_str()));
  ASSERT_OK(reprise_activate(engine));
  for (const std::string count : {"1", "2", "3"}) {
    ASSERT_OK(reprise_send_to_package(engine, kMain, "a", 1));
    ASSERT_EQ(engine.take("message "), "message a " + count);
    EXPECT_EQ(centre(engine.capture()), kGreen);
    ASSERT_OK(reprise_quit(engine));
    ASSERT_OK(reprise_reenter(engine));
  }
}

}  // namespace
}  // namespace reprise::test
