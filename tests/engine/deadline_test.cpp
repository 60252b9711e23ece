// The host's calls with a role stuck. The role stays stuck until the test lets it go, so a call
// that waited for it would never return.
#include "rig.h"

namespace reprise::test {
namespace {

class StuckTest : public EngineTest {
 protected:
  bool stick(Role role) {
    Engine* kept = nullptr;
    return on_game([&](Engine& engine) { kept = &engine; }) &&
           kept->post(role, [this] { gate.pass(); }) && until([this] { return gate.is_holding(); });
  }

  void leave_and_return(lifecycle::ActivityId id) {
    ASSERT_TRUE(runtime->send(Event::ActivityPaused, id));
    runtime->redraw_needed(id);
    runtime->window_destroyed(id);
    ASSERT_TRUE(runtime->send(Event::ActivityStopped, id));
    saved = runtime->save_state(id);
    ASSERT_TRUE(runtime->send(Event::ActivityResumed, id));
    runtime->window_created(id, std::make_shared<TestWindow>(Size{30, 40}));
    gate.open();
    ASSERT_TRUE(until([this] { return rig->last_frame_size() == Size{30, 40}; }) && frames(3));
    EXPECT_TRUE(until([this] { return window.use_count() == 1; }));
  }

  void start_stuck_in(std::string_view phase) {
    rig->on = [this, phase](std::string_view name, Engine&) {
      if (name == phase) gate.pass();
    };
    const std::string brought("RPST\1\0\0\0old", 11);
    runtime->activity_created(1, brought);
    ASSERT_TRUE(until([this] { return gate.is_holding(); }));
    ASSERT_TRUE(runtime->send(Event::ActivityResumed, 1) && runtime->send(Event::FocusGained, 1));
    runtime->window_created(1, window);
    leave_and_return(1);
    EXPECT_EQ(saved, brought);
  }

  void stick_in_span(std::string_view span) {
    const auto launched = std::make_shared<std::atomic<bool>>(false);
    rig->on_span = [this, span, launched](std::string_view name) {
      if (name == span && *launched) gate.pass();
    };
    ASSERT_TRUE(launch_activity(1));
    *launched = true;
    ASSERT_TRUE(until([this] { return gate.is_holding(); }));
    leave_and_return(1);
    EXPECT_FALSE(rig->has("stall rhi in window destroyed"));
  }

  std::string saved;
};
IN_THREADED_LAYOUTS(StuckTest);

TEST_P(StuckTest, InReadingSettings) { start_stuck_in("configure"); }
TEST_P(StuckTest, InMounting) { start_stuck_in("mount"); }
TEST_P(StuckTest, InTheGamesStart) { start_stuck_in("start"); }

TEST_P(StuckTest, InGameCodeTheLastSnapshotIsSaved) {
  rig->to_save = "early";
  ASSERT_TRUE(launch_activity(1) && stick(Role::Game));
  leave_and_return(1);
  EXPECT_TRUE(saved.ends_with("early"));
  EXPECT_TRUE(rig->has("stall game in save state"));
  EXPECT_FALSE(rig->has("stall rhi in window destroyed"));
}

TEST_P(StuckTest, InAnRhiTaskNobodyWaitsForTheWindow) {
  ASSERT_TRUE(launch_activity(1) && stick(Role::Rhi));
  leave_and_return(1);
  EXPECT_FALSE(rig->has("stall rhi in window destroyed"));
}

TEST_P(StuckTest, InATickNobodyWaitsForTheWindow) { stick_in_span("tick"); }
TEST_P(StuckTest, InASnapshotNobodyWaitsForTheWindow) { stick_in_span("snapshot"); }
TEST_P(StuckTest, InRecordingNobodyWaitsForTheWindow) { stick_in_span("record"); }

TEST_P(StuckTest, InTheDriverTheWindowGoesAtTheDeadlineAndIsNotPresentedTo) {
  ASSERT_TRUE(launch());
  window->gate = &gate;
  ASSERT_TRUE(until([this] { return gate.is_holding(); }));
  ASSERT_TRUE(runtime->detach(kMainView));
  ASSERT_TRUE(until_line("stall rhi in window destroyed"));
  const int presented = rig->frames;
  EXPECT_GT(window.use_count(), 1) << "the pointer must stay valid";
  gate.open();
  ASSERT_TRUE(until(State::Inactive));
  EXPECT_EQ(rig->frames, presented);
  EXPECT_EQ(window.use_count(), 1);
}

TEST_P(StuckTest, AMissedPauseNamesTheRoleAndTheLastEvent) {
  ASSERT_TRUE(launch() && stick(Role::Render) && runtime->send(Event::Pause));
  ASSERT_TRUE(until_line("stall "));
  EXPECT_EQ(rig->lines("stall "), Lines{"render in pause after pause"});
  EXPECT_EQ(runtime->state(), State::Active);
  gate.open();
  EXPECT_TRUE(until(State::Inactive));
}

TEST_P(StuckTest, MessagesPastTheLimitAreRefusedAndTheRestArrive) {
  ASSERT_TRUE(launch() && stick(Role::Game));
  EXPECT_TRUE(
      failed_with(runtime->send_message(std::string((1 << 20) + 1, 'x')), ErrorCode::TooLarge));
  for (int sent = 0; sent < 16; ++sent)
    ASSERT_TRUE(runtime->send_message(std::string(1 << 20, 'x')));
  EXPECT_TRUE(failed_with(runtime->send_message("more"), ErrorCode::Full));
  gate.open();
  ASSERT_TRUE(on_game([](Engine&) {}));
  EXPECT_EQ(rig->lines("game message ").size(), 16U);
  EXPECT_TRUE(succeeded(runtime->send_message("more")));
}

TEST_P(StuckTest, AbandonDoesNotWait) {
  ASSERT_TRUE(launch() && stick(Role::Game));
  runtime->abandon();
  runtime.reset();
  gate.open();
  EXPECT_TRUE(until(State::Destroyed));
  EXPECT_TRUE(until([this] { return rig.use_count() == 1; }));
}

}  // namespace
}  // namespace reprise::test
