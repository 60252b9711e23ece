// What a game is told, and in which order.
#include <sys/prctl.h>

#include <stdexcept>

#include "base/thread_role.h"
#include "rig.h"

namespace reprise::test {
namespace {

using AppTest = EngineTest;
IN_ALL_LAYOUTS(AppTest);

class NamedModule final : public Module {
 public:
  NamedModule(Rig& rig, std::string name) : rig_(rig), name_(std::move(name)) {}
  Result<> build() override {
    rig_.note("game build " + name_);
    return {};
  }
  void release() override { rig_.note("game release " + name_); }

 private:
  Rig& rig_;
  std::string name_;
};

TEST_P(AppTest, LivesThroughPauseQuitAndReenter) {
  const auto a = std::make_shared<NamedModule>(*rig, "a");
  const auto b = std::make_shared<NamedModule>(*rig, "b");
  rig->on = [=](std::string_view name, Engine& engine) {
    if (name == "start") {
      ASSERT_TRUE(engine.add_module(a) && engine.add_module(b));
    }
  };
  ASSERT_TRUE(launch());
  ASSERT_TRUE(runtime->send(Event::Pause) && until(State::Inactive));
  ASSERT_TRUE(show(Event::Resume));
  EXPECT_FLOAT_EQ(rig->first_step, 1.0F / 60);
  ASSERT_TRUE(runtime->send(Event::Quit) && until(State::Dormant));
  ASSERT_TRUE(show(Event::Reenter));
  runtime.reset();

  EXPECT_EQ(rig->lines("state "),
            (Lines{"active", "inactive", "active", "dormant", "active", "destroyed"}));
  EXPECT_EQ(rig->lines("game "),
            (Lines{"configure", "start",     "build a",   "build b",   "focus on",
                   "resume",    "suspend",   "resume",    "suspend",   "focus off",
                   "quit",      "release b", "release a", "configure", "build a",
                   "build b",   "start",     "focus on",  "resume",    "suspend",
                   "focus off", "quit",      "release b", "release a", "terminate"}));
}

TEST_P(AppTest, ACallOutOfPlaceIsRefused) {
  EXPECT_TRUE(
      failed_with(runtime->send(Event::Pause), ErrorCode::WrongState, "not been activated"));
  EXPECT_TRUE(failed_with(runtime->send_message("early"), ErrorCode::WrongState));
  EXPECT_TRUE(failed_with(runtime->detach(kMainView), ErrorCode::WrongState));
  EXPECT_TRUE(failed_with(runtime->open_model(7, {}), ErrorCode::NotFound));
  ASSERT_TRUE(runtime->send(Event::Destroy) && until(State::Destroyed));
  EXPECT_TRUE(failed_with(runtime->attach(kMainView, window), ErrorCode::WrongState));
  EXPECT_EQ(rig->lines(), Lines{"state destroyed"});
}

TEST_P(AppTest, TasksRunOnTheirRolesThreadsAlsoWhilePaused) {
  ASSERT_TRUE(launch());
  ASSERT_TRUE(runtime->send(Event::Pause) && until(State::Inactive));
  Engine* kept = nullptr;
  ASSERT_TRUE(on_game([&](Engine& engine) { kept = &engine; }));
  for (const Role role : {Role::Event, Role::Game, Role::Render, Role::Rhi}) {
    const std::string line = std::string("task ") + role_name(role) + " ";
    ASSERT_TRUE(succeeded(kept->post(role, [&, role, line] {
      char thread[16];
      prctl(PR_GET_NAME, thread);
      rig->note(line + (plays(role) ? thread : "out of its role"));
    })));
    ASSERT_TRUE(until_line(line));
    char own[16];
    prctl(PR_GET_NAME, own);
    const bool shared = GetParam() == ThreadLayout::Single && role != Role::Event;
    EXPECT_EQ(rig->lines(line).at(0),
              GetParam() == ThreadLayout::Manual
                  ? own
                  : std::string("reprise-") + role_name(shared ? Role::Game : role));
  }
  ASSERT_TRUE(runtime->send(Event::Quit));
  EXPECT_TRUE(failed_with(kept->post(Role::Game, [] {}), ErrorCode::WrongState));
}

TEST_P(AppTest, AFailedStartLeavesItDormantAndAbleToReenter) {
  rig->start_result = Error{ErrorCode::NotFound, "level.dat: missing"};
  ASSERT_TRUE(runtime->attach(kMainView, window) && runtime->send(Event::Activate));
  ASSERT_TRUE(until(State::Dormant));
  EXPECT_EQ(rig->lines("failed "), Lines{"level.dat: missing"});
  EXPECT_EQ(rig->lines("game "), (Lines{"configure", "start", "quit"}));
  rig->start_result = {};
  EXPECT_TRUE(show(Event::Reenter));
}

TEST_P(AppTest, AnExceptionQuitsTheEngineAndNotTheHost) {
  const auto thrower = std::make_shared<std::string>();  // The hook outlives this body.
  rig->on = [thrower](std::string_view name, Engine&) {
    if (name == *thrower) throw std::runtime_error(*thrower);
  };
  ASSERT_TRUE(runtime->attach(kMainView, window));
  std::size_t lives = 0;
  for (const char* name : {"configure", "mount", "start", "resume", "tick"}) {
    *thrower = name;
    ASSERT_TRUE(runtime->send(lives++ == 0 ? Event::Activate : Event::Reenter));
    ASSERT_TRUE(until([&] { return rig->lines("state dormant").size() == lives; })) << name;
    EXPECT_EQ(rig->lines("failed ").back(), "uncaught exception: " + *thrower);
  }
}

TEST_P(AppTest, TheGameCanAskToQuit) {
  ASSERT_TRUE(launch());
  ASSERT_TRUE(on_game([](Engine& engine) { engine.request_quit(); }));
  EXPECT_TRUE(until(State::Dormant));
}

TEST_P(AppTest, MessagesAroundQuitAndReenterArriveOnceAndInOrderOrAreRefused) {
  int replies = 0;
  rig->on = [&](std::string_view name, Engine& engine) {
    if (name == "message" || name == "quit") {
      ASSERT_TRUE(engine.send_message(std::to_string(replies++)));
    }
  };
  ASSERT_TRUE(runtime->send(Event::Activate));
  Lines accepted;
  for (int round = 0; round < 20; ++round) {
    accepted.push_back("before quit " + std::to_string(round));
    ASSERT_TRUE(runtime->send_message(accepted.back()) && runtime->send(Event::Quit));
    EXPECT_TRUE(failed_with(runtime->send_message("lost"), ErrorCode::WrongState));
    accepted.push_back("after reenter " + std::to_string(round));
    ASSERT_TRUE(runtime->send(Event::Reenter) && runtime->send_message(accepted.back()));
    if (round % 5 == 0) {
      ASSERT_TRUE(on_game([](Engine&) {}));
    }
  }
  ASSERT_TRUE(on_game([](Engine&) {}));
  runtime.reset();
  EXPECT_EQ(rig->lines("game message "), accepted);
  const Lines got = rig->lines("host got ");
  ASSERT_EQ(got.size(), replies);
  for (int index = 0; index < replies; ++index) EXPECT_EQ(got[index], std::to_string(index));
  runtime.reset();  // Before the hook's variables go.
}

TEST_P(AppTest, AHostThatHasNoRoomRefusesMessagesRatherThanLoseThem) {
  ASSERT_TRUE(launch() && on_game([&](Engine& engine) {
                EXPECT_TRUE(engine.send_message("first"));
                runtime->refuse_messages(true);
                EXPECT_TRUE(failed_with(engine.send_message("second"), ErrorCode::Full));
                runtime->refuse_messages(false);
                EXPECT_TRUE(engine.send_message("third"));
              }));
  ASSERT_TRUE(until_line("host got third"));
  EXPECT_EQ(rig->lines("host got "), (Lines{"first", "third"}));
}

TEST_P(AppTest, RecreationKeepsTheGameAndFinishingEndsIt) {
  rig->to_save = "score=3";
  ASSERT_TRUE(launch_activity(1));
  ASSERT_TRUE(runtime->send(Event::ActivityStopped, 1));
  const std::string saved = runtime->save_state(1);
  EXPECT_EQ(saved, std::string("RPST\1\0\0\0score=3", 15));
  ASSERT_TRUE(runtime->send(Event::ActivityDestroyed, 1) && until(State::Inactive));
  ASSERT_TRUE(launch_activity(2, saved));
  EXPECT_EQ(rig->lines("game start").size(), 1U);
  EXPECT_FALSE(rig->has("game restore"));

  ASSERT_TRUE(runtime->send(Event::ActivityDestroyed, 2) && until(State::Dormant));
  ASSERT_TRUE(launch_activity(3));
  EXPECT_EQ(rig->lines("game start").size(), 2U);
  EXPECT_FALSE(rig->has("game restore"));
}

TEST_P(AppTest, RestoresTheFirstFormatOfSavedState) {
  ASSERT_TRUE(launch_activity(1, std::string("RPST\1\0\0\0level 4", 15)));
  EXPECT_EQ(rig->lines("game restore "), Lines{"level 4"});
}

TEST_P(AppTest, StartsAfreshFromSavedStateThatIsNotOurs) {
  ASSERT_TRUE(launch_activity(1, "another engine's bytes"));
  EXPECT_FALSE(rig->has("game restore"));
}

TEST_P(AppTest, SavedStateThatAndroidHasNoRoomForIsKeptOnDiskUntilTheGameQuits) {
  rig->configure = [&](Settings& settings) { settings.data_dir = folder.path(); };
  const Saves overflow(folder.path() + "/.saved-state");
  ASSERT_TRUE(launch_activity(1));
  const auto save = [&](std::size_t size) {
    EXPECT_TRUE(on_game([&](Engine& engine) {
      rig->to_save.assign(size, 'a');
      EXPECT_TRUE(succeeded(engine.refresh_saved_state()));
      EXPECT_EQ(*engine.saves().slots(), Lines{});
    }));
    return runtime->save_state(1);
  };
  EXPECT_EQ(save(256 << 10).size(), 8U + (256U << 10U));
  EXPECT_FALSE(overflow.read("state"));
  EXPECT_EQ(save((256 << 10) + 1), std::string("RPST\2\0\0\0", 8));
  EXPECT_EQ(overflow.read("state")->data.size(), (256U << 10U) + 1);
  ASSERT_TRUE(runtime->send(Event::Quit) && until(State::Dormant));
  EXPECT_FALSE(overflow.read("state"));
}

TEST_P(AppTest, AHeldTouchIsCancelledBeforeTheGameIsSuspended) {
  ASSERT_TRUE(launch());
  ASSERT_TRUE(runtime->input(kMainView, Touch{TouchPhase::Down}) && until_line("game touch 0"));
  ASSERT_TRUE(runtime->send(Event::Pause) && runtime->input(kMainView, Touch{TouchPhase::Up}));
  ASSERT_TRUE(until(State::Inactive));
  const Lines all = rig->lines("game ");
  EXPECT_EQ(Lines(all.end() - 3, all.end()),
            (Lines{"touch 0 view=1", "touch 3 view=1", "suspend"}));
}

}  // namespace
}  // namespace reprise::test
