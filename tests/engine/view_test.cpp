// Views, their models and their frames, on the null back end.
#include "reprise/scene.h"
#include "rig.h"

namespace reprise::test {
namespace {

class ViewTest : public EngineTest {
 protected:
  std::size_t roots(ViewId view = kMainView) {
    std::size_t count = 0;
    EXPECT_TRUE(
        on_game([&](Engine& engine) { count = engine.find_view(view)->scene().roots().size(); }));
    return count;
  }
  bool until_answers(std::size_t count) {
    return until([&] { return rig->lines("model ").size() >= count; });
  }
};
IN_ALL_LAYOUTS(ViewTest);

TEST_P(ViewTest, ABadModelIsAnErrorAndTheCurrentOneKeepsRunning) {
  ASSERT_TRUE(open_squares(kMainView, "1,0,0") && launch());
  EXPECT_EQ(rig->lines("progress 1 ").back(), "1.00");
  folder.write("empty.glb", "");
  folder.write("cut.gltf", R"({"asset":{"vers)");
  folder.write("sound.glb", "OggS and so on");
  std::size_t answers = 1;
  for (const char* name : {"missing.glb", "empty.glb", "cut.gltf", "sound.glb"}) {
    ASSERT_TRUE(runtime->open_model(kMainView, ModelSource{mount, name}) &&
                until_answers(++answers));
    EXPECT_NE(rig->lines("model 1 ").back().find(name), std::string::npos);
    EXPECT_EQ(roots(), 1U);
    EXPECT_TRUE(frames(1));
  }
  ASSERT_TRUE(runtime->send(Event::Quit) && until(State::Dormant) && show(Event::Reenter));
  EXPECT_EQ(rig->lines("model 1 ").back(), "ok");
  EXPECT_EQ(roots(), 1U);
}

TEST_P(ViewTest, EachOpenIsAnsweredOnceAlsoWhenOvertakenOrQuit) {
  ASSERT_TRUE(open_squares(kMainView, "1,0,0") && open_squares(kMainView, "0,1,0") && launch());
  EXPECT_EQ(rig->lines("model 1 "), (Lines{"1,0,0x1.gltf: the load was cancelled", "ok"}));
  ASSERT_TRUE(open_squares(kMainView, "0,0,1", 3000) && runtime->send(Event::Quit));
  ASSERT_TRUE(until(State::Dormant));
  EXPECT_EQ(rig->lines("model 1 ").size(), 3U);
  EXPECT_EQ(runtime->memory().models.heap, 0U);
}

TEST_P(ViewTest, PreloadsWithNoSurfaceAndFreesWhatNoViewRefersTo) {
  ASSERT_TRUE(open_squares(kMainView, "1,0,0") && runtime->send(Event::Activate));
  ASSERT_TRUE(until(State::Inactive) &&
              until([this] { return runtime->memory().gpu.buffers > 0; }));
  const MemoryFigures one = runtime->memory();
  const ViewId second = *runtime->views().add();
  ASSERT_TRUE(open_squares(second, "1,0,0") && until_answers(2));
  EXPECT_EQ(runtime->memory().models.heap, one.models.heap) << "the views share the model";
  EXPECT_EQ(rig->ticks + rig->frames, 0);

  ASSERT_TRUE(runtime->open_model(kMainView, {}) && runtime->remove_view(second));
  EXPECT_TRUE(until([&] {
    const MemoryFigures now = runtime->memory();
    return now.models.heap == 0 && now.gpu.buffers < one.gpu.buffers;
  }));
  EXPECT_TRUE(rig->has("removed 2"));
}

TEST_P(ViewTest, FreesAModelThatTheGameLetsGoOfWhileNothingIsDrawn) {
  std::shared_ptr<const Model> model;
  ASSERT_TRUE(launch() && on_game([&](Engine& engine) {
                const Vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
                model = *make_model({.positions = corners});
                engine.view().scene().spawn(model);
              }));
  ASSERT_TRUE(until([this] { return runtime->memory().gpu.buffers > 0; }));
  ASSERT_TRUE(on_game([](Engine& engine) { engine.view().scene().clear(); }));
  ASSERT_TRUE(runtime->send(Event::Pause) && until(State::Inactive));
  ASSERT_TRUE(on_game([&](Engine&) { model.reset(); }));
  EXPECT_TRUE(until([this] { return runtime->memory().gpu.buffers == 0; }));
}

TEST_P(ViewTest, APausedGameFollowsTheSizeAndDrawsNothing) {
  ASSERT_TRUE(launch() && runtime->send(Event::Pause) && until(State::Inactive));
  const int work = rig->ticks + rig->frames;
  window->set_size({48, 64});
  ASSERT_TRUE(runtime->views().resize(kMainView, {48, 64}, {}) && until_line("view 1 is 48x64"));
  EXPECT_EQ(rig->ticks + rig->frames, work);
  ASSERT_TRUE(show(Event::Resume));
  EXPECT_EQ(rig->last_frame_size(), (Size{48, 64}));
}

TEST_P(ViewTest, NoticesASizeThatChangedWithNoCallback) {
  ASSERT_TRUE(launch());
  window->set_size({20, 90});
  EXPECT_TRUE(until_line("view 1 is 20x90"));
  EXPECT_TRUE(until([this] { return rig->last_frame_size() == Size{20, 90}; }));
}

TEST_P(ViewTest, APausedActivityDrawsOnceForANewWindow) {
  runtime->activity_created(1, "");
  ASSERT_TRUE(runtime->send(Event::ActivityStarted, 1));
  runtime->window_created(1, window);
  ASSERT_TRUE(until([this] { return rig->frames > 0; }));
  const int before = rig->frames;
  runtime->redraw_needed(1);
  ASSERT_TRUE(until([&] { return rig->frames > before; }));
  EXPECT_EQ(rig->ticks, 0);
}

TEST_P(ViewTest, OnDemandAStillSceneCostsNoFrame) {
  rig->configure = [](Settings& settings) { settings.draw_on_demand = true; };
  int more = 0;
  rig->on = [&](std::string_view name, Engine& engine) {
    if (name != "tick" || more == 0) return;
    if (--more > 0) engine.view().request_frame();
  };
  ASSERT_TRUE(launch() && on_game([](Engine&) {}));
  const int ticks = rig->ticks;
  ASSERT_TRUE(on_game([&](Engine& engine) {
    more = 5;
    engine.view().request_frame();
  }));
  ASSERT_TRUE(until([&] { return rig->ticks >= ticks + 5; }));
  for (int round = 0; round < 50; ++round) ASSERT_TRUE(on_game([](Engine&) {}));
  EXPECT_EQ(rig->ticks, ticks + 5);

  const int drawn = rig->frames;
  ASSERT_TRUE(on_game([](Engine& engine) { engine.view().scene().set_background({1, 0, 0}); }));
  EXPECT_TRUE(until([&] { return rig->frames > drawn; }));
  runtime.reset();  // Before the hook's variables go.
}

TEST_P(ViewTest, HidingTheLastViewSuspendsAndViewsComeBackAfterAQuit) {
  const ViewId second = *runtime->views().add();
  ASSERT_TRUE(open_squares(second, "0,1,0") && runtime->attach(second, window));
  ASSERT_TRUE(show(Event::Activate));
  ASSERT_TRUE(runtime->set_visible(second, false) && until(State::Inactive));
  ASSERT_TRUE(runtime->set_visible(second, true) && until(State::Active));
  ASSERT_TRUE(runtime->send(Event::Quit) && until(State::Dormant) && show(Event::Reenter));
  EXPECT_EQ(rig->lines("added "), (Lines{"2", "2"}));
  EXPECT_EQ(roots(second), 1U);
  EXPECT_EQ(roots(kMainView), 0U);
}

TEST_P(ViewTest, TrimReachesTheGameAndFreesTheGpuOnlyInTheBackground) {
  ASSERT_TRUE(open_squares(kMainView, "1,0,0") && launch());
  runtime->trim_memory(80);
  ASSERT_TRUE(until_line("game low_memory 40") && frames(2));
  EXPECT_GT(runtime->memory().gpu.buffers, 0U);
  ASSERT_TRUE(runtime->send(Event::Pause) && until(State::Inactive));
  runtime->trim_memory(40);
  ASSERT_TRUE(until([this] { return runtime->memory().gpu.buffers == 0; }));
  ASSERT_TRUE(show(Event::Resume));
  EXPECT_TRUE(until([this] { return runtime->memory().gpu.buffers > 0; }));
}

TEST_P(ViewTest, AGameMayKeepTheGpuThroughTheTrimThatPrecedesAFreeze) {
  rig->configure = [](Settings& settings) { settings.gpu.keep_context_on_trim = true; };
  ASSERT_TRUE(open_squares(kMainView, "1,0,0") && launch() && frames(2));
  ASSERT_TRUE(runtime->send(Event::Pause) && until(State::Inactive));
  runtime->trim_memory(40);
  ASSERT_TRUE(runtime->post_to_game([this](App&, Engine& engine) {
    (void)engine.post(Role::Rhi, [this] { rig->note("past the trim"); });
  }));
  ASSERT_TRUE(until_line("past the trim"));
  EXPECT_GT(runtime->memory().gpu.buffers, 0U);
  runtime->trim_memory(60);
  EXPECT_TRUE(until([this] { return runtime->memory().gpu.buffers == 0; }));
}

TEST_P(ViewTest, ACaptureIsAlwaysAnswered) {
  const auto tell = [this](const Result<Image>& image) {
    rig->note("capture " + (image ? "done" : image.error().message));
  };
  ASSERT_TRUE(runtime->send(Event::Activate) && runtime->capture(kMainView, {}, tell));
  ASSERT_TRUE(until_line("capture capture: each side must be"));
  for (int count = 0; count < 5; ++count) ASSERT_TRUE(runtime->capture(kMainView, {8, 8}, tell));
  ASSERT_TRUE(runtime->send(Event::Quit) && until(State::Dormant));
  EXPECT_EQ(rig->lines("capture ").size(), 6U);
}

}  // namespace
}  // namespace reprise::test
