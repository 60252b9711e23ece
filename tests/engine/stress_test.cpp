// Seeded calls from several threads at once, for ThreadSanitizer to watch the hand-offs.
#include <random>
#include <thread>

#include "rig.h"
#include "support/joining_thread.h"

namespace reprise::test {
namespace {

constexpr int kCalls = 600;

class StressTest : public EngineTest {
 protected:
  // Runs call(random) on three threads, each of which now and then lets the engine catch up.
  void storm(const std::function<void(std::mt19937&)>& call) {
    std::vector<JoiningThread> threads;
    for (unsigned seed = 1; seed <= 3; ++seed) {
      threads.emplace_back([&, seed] {
        std::mt19937 random(seed);
        for (int count = 0; count < kCalls; ++count) {
          call(random);
          if (random() % 8 != 0) continue;
          const auto done = std::make_shared<int>();
          (void)runtime->post_to_game([done](App&, Engine&) {});
          EXPECT_TRUE(until([&] { return done.use_count() == 1; }));
        }
      });
    }
  }

  void expect_pairs() {
    runtime.reset();
    bool started = false, resumed = false, touching = false;
    for (const std::string& line : rig->lines("game ")) {
      if (line == "start" || line == "quit") {
        EXPECT_NE(std::exchange(started, line == "start"), line == "start");
        EXPECT_FALSE(resumed);
        touching = false;
      } else if (line == "resume" || line == "suspend") {
        EXPECT_NE(std::exchange(resumed, line == "resume"), line == "resume");
        EXPECT_TRUE(started);
      } else if (line.starts_with("touch") && line.ends_with("view=1")) {
        const bool down = line.starts_with("touch 0");
        EXPECT_NE(std::exchange(touching, down), down);
      }
    }
    EXPECT_FALSE(started);
    EXPECT_EQ(rig->lines("failed "), Lines{});
    EXPECT_GT(rig->lines("game start").size(), 2U);
  }
};
IN_ALL_LAYOUTS(StressTest);

TEST_P(StressTest, EmbeddingCalls) {
  ASSERT_TRUE(open_squares(kMainView, "1,0,0") && launch());
  std::atomic<int> opens = 1, captures = 0, answers = 0;
  std::atomic<ViewId> newest = kMainView;
  storm([&](std::mt19937& random) {
    const ViewId view = random() % 2 == 0 ? kMainView : newest.load();
    switch (random() % 18) {
      case 0:
        (void)runtime->send(Event::Pause);
        break;
      case 1:
        (void)runtime->send(Event::Quit);
        break;
      case 2:
      case 3:
        (void)runtime->send(Event::Resume);
        break;
      case 4:
      case 5:
        (void)runtime->send(Event::Reenter);
        break;
      case 6:
        (void)runtime->detach(view);
        break;
      case 7:
        (void)runtime->attach(view, std::make_shared<TestWindow>());
        break;
      case 8:
        (void)runtime->views().resize(view, {1 + static_cast<int>(random() % 99), 9}, {});
        break;
      case 9:
        (void)runtime->remove_view(newest.exchange(*runtime->views().add()));
        break;
      case 10:
        opens += runtime->open_model(view, ModelSource{mount, "1,0,0x1.gltf"}) ? 1 : 0;
        break;
      case 11:
        (void)runtime->open_model(view, {});
        break;
      case 12:
        captures += runtime->capture(view, {4, 4}, [&](const auto&) { ++answers; }) ? 1 : 0;
        break;
      case 13:
        (void)runtime->input(view, Touch{TouchPhase::Down});
        break;
      case 14:
        (void)runtime->input(view, Touch{TouchPhase::Up});
        break;
      case 15:
        (void)runtime->set_visible(view, random() % 3 != 0);
        break;
      case 16:
        runtime->trim_memory(80);
        break;
      default:
        (void)runtime->memory();
        break;
    }
  });
  (void)runtime->send(Event::Reenter);
  (void)runtime->send(Event::Resume);
  (void)runtime->attach(kMainView, window);
  ASSERT_TRUE(runtime->set_visible(kMainView, true) && frames(3));
  expect_pairs();
  EXPECT_EQ(answers, captures);
  EXPECT_GE(rig->lines("model ").size(), opens);
}

TEST_P(StressTest, ActivityCallbacks) {
  ASSERT_TRUE(launch_activity(1));
  storm([&](std::mt19937& random) {
    const lifecycle::ActivityId id = 1 + random() % 2;
    switch (random() % 12) {
      case 0:
        runtime->activity_created(id, "");
        break;
      case 1:
        (void)runtime->send(Event::ActivityDestroyed, id);
        break;
      case 2:
        runtime->window_created(id, std::make_shared<TestWindow>());
        break;
      case 3:
        runtime->window_destroyed(id);
        break;
      case 4:
        (void)runtime->send(Event::ActivityPaused, id);
        break;
      case 5:
        (void)runtime->send(Event::ActivityStopped, id);
        break;
      case 6:
        (void)runtime->send(random() % 4 == 0 ? Event::FocusLost : Event::FocusGained, id);
        break;
      case 7:
        runtime->activity_input(id, Touch{random() % 2 == 0 ? TouchPhase::Down : TouchPhase::Up});
        break;
      case 8:
        random() % 4 == 0 ? (void)runtime->save_state(id) : runtime->trim_memory(40);
        break;
      case 9:
        runtime->activity_resized(id, {9, 9}, {.density = 2});
        break;
      default:
        (void)runtime->send(Event::ActivityResumed, id);
        break;
    }
  });
  ASSERT_TRUE(launch_activity(3) && frames(3));
  expect_pairs();
}

}  // namespace
}  // namespace reprise::test
