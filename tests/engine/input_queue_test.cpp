#include "session/input_queue.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "session/gamepad_list.h"

namespace reprise {
namespace {

using Lines = std::vector<std::string>;
using enum TouchPhase;

class InputQueueTest : public testing::Test {
 protected:
  InputQueueTest() { queue.open(); }

  void push(std::initializer_list<Input> inputs) {
    for (const Input& input : inputs) queue.push(kMainView, input);
  }

  Lines drain() {
    constexpr const char* kTouch[] = {"down", "move", "up", "cancel"};
    constexpr const char* kKey[] = {"down", "repeat", "up", "cancel"};
    Lines lines;
    queue.drain([&](ViewId, const InputQueue::Event& input) {
      std::string line;
      if (const auto* it = std::get_if<Touch>(&input)) {
        line = fmt::format("{} {} at {}", kTouch[static_cast<int>(it->phase)], it->id, it->x);
        for (const TouchSample& sample : it->history) line += fmt::format(" <{}", sample.x);
      }
      if (const auto* it = std::get_if<Key>(&input))
        line = fmt::format("key {}", kKey[static_cast<int>(it->phase)]);
      if (const auto* it = std::get_if<Axis>(&input)) line = fmt::format("axis {}", it->value);
      if (const auto* it = std::get_if<Text>(&input)) line = it->utf8;
      if (const auto* it = std::get_if<Mouse>(&input))
        line = fmt::format("mouse {} at {} by {}", static_cast<int>(it->phase), it->x, it->wheel_y);
      lines.push_back(line);
    });
    return lines;
  }

  InputQueue queue;
};

TEST_F(InputQueueTest, MovesMergeIntoHistoryButNotAcrossARelease) {
  const TouchSample between[] = {{2.5F}};
  push({Touch{Down, 0, 1}, Touch{Down, 1, 10}, Touch{Move, 0, 2}, Touch{Move, 1, 20},
        Touch{.phase = Move, .x = 3, .history = between}, Touch{Up, 1, 20}, Touch{Move, 0, 4}});
  EXPECT_EQ(drain(), (Lines{"down 0 at 1", "down 1 at 10", "move 0 at 3 <2 <2.5", "move 1 at 20",
                            "up 1 at 20", "move 0 at 4"}));
}

TEST_F(InputQueueTest, ClosingEndsAllThatIsHeldExactlyOnce) {
  push(
      {Touch{Down, 3, 1}, Touch{Move, 3, 7}, Key{KeyPhase::Down, KeyCode::A}, Axis{.value = 0.5F}});
  drain();
  queue.close();
  push({Touch{Down, 4}});
  queue.open();
  push({Touch{Up, 3}, Touch{Move, 4}, Key{KeyPhase::Up, KeyCode::A}});
  EXPECT_EQ(drain(), (Lines{"cancel 3 at 7", "key cancel", "axis 0"}));
}

TEST_F(InputQueueTest, CopiesTextAndKeepsTheLatest) {
  push({Text{std::string(40, 'a')}});
  push({Text{std::string(40, 'b')}});
  EXPECT_EQ(drain(), Lines{std::string(40, 'b')});
}

TEST_F(InputQueueTest, NothingReplacesASubmittedText) {
  push({Text{.utf8 = "a", .field = 1}, Text{.utf8 = "ab", .submitted = true, .field = 1},
        Text{.utf8 = "abc", .field = 1}, Text{.utf8 = "z", .field = 2}});
  EXPECT_EQ(drain(), (Lines{"ab", "z"}));
}

TEST_F(InputQueueTest, HoverMergesAndTheWheelAddsUpButNotAcrossAClick) {
  for (const float x : {1.0F, 2.0F, 3.0F}) {
    if (x == 3) queue.push(kMainView, Mouse{MousePhase::Down, x});
    queue.push(kMainView, Mouse{MousePhase::Move, x});
    queue.push(kMainView, Mouse{.phase = MousePhase::Wheel, .x = x, .wheel_y = x});
  }
  queue.close();
  EXPECT_EQ(drain(), (Lines{"mouse 0 at 2 by 0", "mouse 4 at 2 by 3", "mouse 1 at 3 by 0",
                            "mouse 0 at 3 by 0", "mouse 4 at 3 by 3", "mouse 3 at 3 by 0"}));
}

TEST_F(InputQueueTest, AFloodStaysBoundedAndLosesNoEnd) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the run must repeat.
  std::set<int> down;
  for (int round = 0; round < 20; ++round) {
    for (int count = 0; count < 3000; ++count) {
      queue.push(kMainView,
                 Touch{static_cast<TouchPhase>(random() % 4), static_cast<int>(random() % 100)});
      if (random() % 4 == 0) queue.push(kMainView, Text{"typed"});
    }
    if (round == 19) queue.close();
    std::size_t count = 0;
    queue.drain([&](ViewId, const InputQueue::Event& input) {
      ++count;
      const auto* touch = std::get_if<Touch>(&input);
      if (touch == nullptr) return;
      EXPECT_LE(touch->history.size(), InputQueue::kMaxHistory);
      EXPECT_EQ(down.contains(touch->id), touch->phase != Down);
      if (touch->phase == Down) down.insert(touch->id);
      if (touch->phase == Up || touch->phase == Cancel) down.erase(touch->id);
    });
    EXPECT_GE(count, InputQueue::kCapacity);
    EXPECT_LE(count, InputQueue::kCapacity + InputQueue::kMaxHeld + 1);
  }
  EXPECT_TRUE(down.empty());
}

TEST(GamepadListTest, AStickAtRestIsStillThoughItsDriverClaimsAlmostNoDeadZone) {
  InputServices host;
  GamepadList pads(host);
  pads.add_new({{.device = 3, .dead_zone = 128.0F / 32767}}, [](const Gamepad&) {});
  std::vector<float> told;
  const auto move = [&](float value) {
    pads.receive({GamepadAxis::LeftX, value, 3},
                 [&](const Axis& axis) { told.push_back(axis.value); });
  };
  move(0.5F);
  move(0.06F);
  pads.set_dead_zone(0);
  move(0.002F);
  EXPECT_EQ(told, (std::vector<float>{0.5F, 0, 0.002F}));
}

}  // namespace
}  // namespace reprise
