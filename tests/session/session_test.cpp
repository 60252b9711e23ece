// One session, stepped by hand, with no runtime and no lifecycle machine.
#include "session/session.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <utility>

#include "host/plain_window.h"
#include "session/squares.h"

namespace reprise::test {
namespace {

using Lines = std::vector<std::string>;
using lifecycle::State;

class SessionTest : public testing::Test,
                    public SessionDelegate,
                    public ViewSource,
                    public GameSource {
 protected:
  struct Game final : App {
    explicit Game(SessionTest& owner) : test(owner) {}
    void configure(Settings& settings) override { settings.gpu.backend = GpuBackend::Null; }
    void tick(float /*seconds*/) override {
      if (test.tick_fails) throw std::bad_alloc();
    }
    void will_suspend() override { test.saved_in_suspend = test.game.saved_state().snapshot(); }
    std::string save() override { return test.place; }
    void quit() override { test.lines.emplace_back("quit"); }
    SessionTest& test;
  };

  SessionTest() {
    view.lease = leases.grant(std::make_shared<PlainWindow>(view.size));
    session.start(0);
    session.set_drawing(true, true);
    session.resume();
    session.pass_on(State::Active, 0);
  }
  ~SessionTest() override {
    session.stop();
    settle();
    session.finish();
  }

  Lines settle() {
    while (!session.has_ended() && session.run_pending()) {
    }
    return std::exchange(lines, {});
  }
  Lines step() {
    session.step(0.1F);
    return settle();
  }
  void describe(ModelSlot slot) {
    view.description = std::make_shared<ViewDescription>(ViewDescription{std::move(slot)});
    session.views_changed();
  }
  ModelDescription model(RequestId request, const std::string& path) {
    return {request, ModelSource{mount, path}};
  }

  AppInstance make_app() override { return std::make_unique<Game>(*this); }

  void settings_read(const Settings&) override {}
  void started() noexcept override { lines.emplace_back("started"); }
  void reached(State state, std::uint64_t) noexcept override { lines.emplace_back(name_of(state)); }
  void request_vsync() noexcept override {}
  bool may_capture() const noexcept override { return takes_pictures; }
  void report(const Error& error) noexcept override { lines.push_back("report " + error.message); }
  void fail(const Error& error) noexcept override { lines.push_back("fail " + error.message); }

  std::optional<std::vector<ViewState>> read_views() override { return {{view}}; }
  std::shared_ptr<const ViewDescription> read_description(ViewId) override {
    return view.description;
  }
  void request_model(ViewId, std::optional<ModelSource>) override {}
  void amend(ViewId, FunctionRef<void(ViewDescription&)>) override {}
  void load_progress(ViewId, RequestId, float) override {}
  bool load_finished(ViewId, RequestId request, Result<ModelInfo> result) override {
    lines.push_back(fmt::format("{} {}", result ? "loaded" : "failed", request));
    return true;
  }
  void view_failed(ViewId, const Error&) override {}
  void view_event(const ViewEvent&) override {}
  void note_status(ViewId, const PlayStatus&) override {}
  void draw_again(ViewId, LeaseId, Size) override {}
  void draw_all_again() override {}
  void presented(PresentedFrame frame, std::uint32_t, std::uint32_t) override {
    lines.push_back(fmt::format("frame of {}", frame.request));
  }

  Lines lines;
  bool tick_fails = false;
  bool takes_pictures = true;
  std::string place = "start";
  std::string saved_in_suspend;
  TempDir folder;
  std::shared_ptr<const Mount> mount = *folder_mount(folder.path());
  ViewState view = {
      .id = kMainView, .size = {8, 8}, .description = std::make_shared<ViewDescription>()};
  PlatformServices services;
  WindowLeases leases;
  GameRunner game{*this, leases, {}, true, [this](const Error& error) { fail(error); }};
  Session session{{*this, services, game, *this, leases, {}, nullptr, true}};
};

TEST_F(SessionTest, ReachesEachStateAndDrawsOnlyWhileItRuns) {
  EXPECT_EQ(settle(), (Lines{"started", "active"}));
  EXPECT_EQ(step(), Lines{"frame of 0"});
  session.suspend();
  session.pass_on(State::Inactive, 0);
  EXPECT_EQ(settle(), Lines{"inactive"});
  EXPECT_EQ(step(), Lines{});
}

TEST_F(SessionTest, AFrameNamesTheRequestWhoseModelItShows) {
  settle();
  const ModelDescription first = model(5, write_square(folder, "m"));
  describe({.wanted = first});
  EXPECT_EQ(settle(), Lines{"loaded 5"});
  EXPECT_EQ(step(), Lines{"frame of 5"});
  describe({.loaded = first, .wanted = model(6, "missing.glb")});
  EXPECT_EQ(settle(), Lines{"failed 6"});
  EXPECT_EQ(step(), Lines{"frame of 5"});
}

TEST_F(SessionTest, FallsBackOnTheOldModelAndTriesEachOnce) {
  settle();
  describe({.loaded = model(1, write_square(folder, "m")), .wanted = model(2, "missing.glb")});
  EXPECT_EQ(settle(), (Lines{"failed 2", "loaded 1"}));
  describe({.loaded = model(3, "gone.glb"), .wanted = model(4, "missing.glb")});
  EXPECT_EQ(settle(), (Lines{"failed 4", "failed 3"}));
}

TEST_F(SessionTest, TheSavedStateIsFreshBeforeTheGameIsToldOfAPause) {
  settle();
  place = "level 7";
  session.suspend();
  settle();
  EXPECT_TRUE(saved_in_suspend.ends_with("level 7")) << saved_in_suspend;
}

TEST_F(SessionTest, ACaptureWaitsUntilTheHostHasRoomForIt) {
  settle();
  takes_pictures = false;
  session.views().find(kMainView)->capture({}, [&](const Result<Image>& image) {
    lines.emplace_back(image ? "picture" : image.error().message);
  });
  EXPECT_EQ(step(), Lines{"frame of 0"});
  takes_pictures = true;
  EXPECT_EQ(step(), (Lines{"frame of 0", "picture"}));
}

TEST_F(SessionTest, AnExceptionOnAnyRoleIsAFailureAndNoMore) {
  settle();
  for (const Role role : {Role::Game, Role::Render, Role::Rhi}) {
    session.post(role, [] { throw std::bad_alloc(); });
    EXPECT_EQ(settle(), Lines{"fail out of memory"});
  }
  tick_fails = true;
  EXPECT_EQ(step().at(0), "fail out of memory");
}

}  // namespace
}  // namespace reprise::test
