#include "android/activity/input_translator.h"

#include <android/input.h>
#include <fmt/core.h>
#include <gtest/gtest.h>

namespace reprise::android {
namespace {

using Lines = std::vector<std::string>;

// Pointer N has the id 10 + N and stands at (100 * N, 7), unless `axes` says otherwise.
struct FakeMotion final : MotionEvent {
  FakeMotion(int its_action, std::size_t pointers, int its_source = AINPUT_SOURCE_TOUCHSCREEN) {
    action = its_action;
    pointer_count = pointers;
    source = its_source;
  }

  int id(std::size_t pointer) const override { return 10 + static_cast<int>(pointer); }
  float axis(int axis, std::size_t pointer) const override {
    if (source == AINPUT_SOURCE_JOYSTICK) return axes.contains(axis) ? axes.at(axis) : 0;
    return axis == AMOTION_EVENT_AXIS_X ? 100.0F * pointer : 7;
  }
  TouchSample earlier(std::size_t pointer, std::size_t sample) const override {
    return {100.0F * pointer + sample};
  }

  std::map<int, float> axes;
};

constexpr int with_index(int action, int index) {
  return action | index << AMOTION_EVENT_ACTION_POINTER_INDEX_SHIFT;
}

class InputTranslatorTest : public testing::Test {
 protected:
  Lines take() { return std::exchange(lines_, {}); }
  Lines after(const MotionEvent& event) {
    EXPECT_TRUE(translator_.motion(event));
    return take();
  }

  static std::string describe(const Touch& touch) {
    constexpr const char* kPhases[] = {"down", "move", "up", "cancel"};
    std::string line = fmt::format("{} {} at {},{}", kPhases[static_cast<int>(touch.phase)],
                                   touch.id, touch.x, touch.y);
    for (const TouchSample& sample : touch.history) line += fmt::format(" via {}", sample.x);
    return line;
  }
  static std::string describe(const Key& key) {
    constexpr const char* kPhases[] = {"down", "repeat", "up", "cancel"};
    return fmt::format("{} {}", kPhases[static_cast<int>(key.phase)], static_cast<int>(key.code));
  }
  static std::string describe(const Axis& axis) {
    return fmt::format("pad {} axis {} = {}", axis.device, static_cast<int>(axis.axis), axis.value);
  }
  static std::string describe(const Text& text) { return std::string(text.utf8); }

  Lines lines_;
  InputTranslator translator_{
      [this](const Input& input) {
        lines_.push_back(std::visit([](const auto& event) { return describe(event); }, input));
      },
      [this](const Mouse& mouse) {
        constexpr const char* kPhases[] = {"move", "down", "up", "cancel", "wheel", "leave"};
        lines_.push_back(fmt::format("mouse {} {}", kPhases[static_cast<int>(mouse.phase)],
                                     static_cast<int>(mouse.button)));
      },
      [](int /*device*/) {}};
};

TEST_F(InputTranslatorTest, EachFingerHasItsOwnEvents) {
  EXPECT_EQ(after(FakeMotion(AMOTION_EVENT_ACTION_DOWN, 1)), Lines{"down 10 at 0,7"});
  EXPECT_EQ(after(FakeMotion(with_index(AMOTION_EVENT_ACTION_POINTER_DOWN, 1), 2)),
            Lines{"down 11 at 100,7"});
  FakeMotion move(AMOTION_EVENT_ACTION_MOVE, 2);
  move.history_size = 2;
  EXPECT_EQ(after(move), (Lines{"move 10 at 0,7 via 0 via 1", "move 11 at 100,7 via 100 via 101"}));
  FakeMotion up(with_index(AMOTION_EVENT_ACTION_POINTER_UP, 1), 2);
  EXPECT_EQ(after(up), Lines{"up 11 at 100,7"});
  up.flags = 0x20;  // A palm.
  EXPECT_EQ(after(up), Lines{"cancel 11 at 100,7"});
  EXPECT_EQ(after(FakeMotion(AMOTION_EVENT_ACTION_CANCEL, 2)),
            (Lines{"cancel 10 at 0,7", "cancel 11 at 100,7"}));
  EXPECT_EQ(after(FakeMotion(with_index(AMOTION_EVENT_ACTION_POINTER_DOWN, 8), 8)), Lines{});
}

TEST_F(InputTranslatorTest, TouchesAndTheirHistoryCountFromTheViewsCorner) {
  translator_.set_origin(30, 5);
  FakeMotion move(AMOTION_EVENT_ACTION_MOVE, 2);
  move.history_size = 1;
  EXPECT_EQ(after(move), (Lines{"move 10 at -30,2 via -30", "move 11 at 70,2 via 70"}));
}

TEST_F(InputTranslatorTest, AMouseIsAFingerOnlyWhileItIsPressed) {
  const auto mouse = [&](int action, int buttons = 0) {
    FakeMotion event(action, 1, AINPUT_SOURCE_MOUSE);
    event.buttons = buttons;
    return after(event);
  };
  EXPECT_EQ(mouse(AMOTION_EVENT_ACTION_HOVER_MOVE), Lines{"mouse move 0"});
  EXPECT_EQ(mouse(AMOTION_EVENT_ACTION_BUTTON_PRESS, AMOTION_EVENT_BUTTON_FORWARD),
            Lines{"mouse down 4"});
  EXPECT_EQ(mouse(AMOTION_EVENT_ACTION_BUTTON_RELEASE), Lines{"mouse up 4"});
  // A tap on a touchpad.
  EXPECT_EQ(mouse(AMOTION_EVENT_ACTION_DOWN), (Lines{"mouse down 0", "down 10 at 0,7"}));
  EXPECT_EQ(mouse(AMOTION_EVENT_ACTION_CANCEL, AMOTION_EVENT_BUTTON_PRIMARY),
            (Lines{"mouse cancel 0", "cancel 10 at 0,7"}));
  EXPECT_EQ(mouse(AMOTION_EVENT_ACTION_HOVER_EXIT), Lines{"mouse leave 0"});
  EXPECT_FALSE(
      translator_.motion(FakeMotion(AMOTION_EVENT_ACTION_MOVE, 1, AINPUT_SOURCE_TOUCHPAD)));
  EXPECT_EQ(take(), Lines{});
}

TEST_F(InputTranslatorTest, AxesAreReportedWhenTheyChange) {
  FakeMotion pad(AMOTION_EVENT_ACTION_MOVE, 1, AINPUT_SOURCE_JOYSTICK);
  pad.device = 3;
  EXPECT_EQ(after(pad).size(), 8U);
  EXPECT_EQ(after(pad), Lines{});
  pad.axes = {{AMOTION_EVENT_AXIS_RZ, -0.5F}, {AMOTION_EVENT_AXIS_GAS, 1}};
  EXPECT_EQ(after(pad), (Lines{"pad 3 axis 3 = -0.5", "pad 3 axis 5 = 1"}));
  pad.device = 4;
  EXPECT_EQ(after(pad).size(), 8U);
  translator_.remove_device(4);
  EXPECT_EQ(take(), (Lines{"pad 4 axis 3 = 0", "pad 4 axis 5 = 0"}));
  translator_.release_axes();
  EXPECT_EQ(take(), (Lines{"pad 3 axis 3 = 0", "pad 3 axis 5 = 0"}));
  EXPECT_EQ(after(pad).size(), 8U);
  pad.action = AMOTION_EVENT_ACTION_CANCEL;
  EXPECT_EQ(after(pad), (Lines{"pad 4 axis 3 = 0", "pad 4 axis 5 = 0"}));
}

TEST_F(InputTranslatorTest, TheRightStickIsThePairThatDoesNotRestAsTriggersDo) {
  constexpr int kZ = AMOTION_EVENT_AXIS_Z;
  constexpr int kRx = AMOTION_EVENT_AXIS_RX;
  FakeMotion pad(AMOTION_EVENT_ACTION_MOVE, 1, AINPUT_SOURCE_JOYSTICK);
  for (const auto& [stick, trigger] : {std::pair(kZ, kRx), std::pair(kRx, kZ)}) {
    translator_.remove_device(0);
    pad.axes = {};
    after(pad);
    pad.axes = {{stick, -0.75F}};
    EXPECT_EQ(after(pad), Lines{"pad 0 axis 2 = -0.75"});
    pad.axes[trigger] = -1;
    EXPECT_EQ(after(pad), Lines{});
    pad.axes = {{trigger, 0.5F}};
    EXPECT_EQ(after(pad), Lines{"pad 0 axis 2 = 0"});
  }
}

TEST_F(InputTranslatorTest, EnterIsOnePressHoweverOftenItRepeatsInAnEditor) {
  const auto start = std::chrono::steady_clock::now();
  const auto events_at = [&](std::initializer_list<int> times_ms) {
    for (const int ms : times_ms)
      translator_.enter_key_event(start + std::chrono::milliseconds(ms));
    return take();
  };
  const Lines press{"down 66", "up 66"};
  EXPECT_EQ(events_at({0, 80}), press);
  EXPECT_EQ(events_at({160, 240}), press);
  EXPECT_EQ(events_at({1000, 1400, 1450, 1500, 1520}), press);
  EXPECT_EQ(events_at({2000, 2500, 2550, 2560}), press);
  // This press opens the editor, which takes its up.
  translator_.key({.action = AKEY_EVENT_ACTION_DOWN, .code = AKEYCODE_ENTER});
  EXPECT_EQ(events_at({3000}), press);
}

TEST_F(InputTranslatorTest, KeysAreTakenExceptTheSystems) {
  constexpr int kDown = AKEY_EVENT_ACTION_DOWN;
  constexpr int kUp = AKEY_EVENT_ACTION_UP;
  EXPECT_TRUE(translator_.key({.action = kDown, .code = AKEYCODE_BACK}));
  EXPECT_TRUE(translator_.key({.action = kDown, .code = AKEYCODE_BACK, .repeat_count = 1}));
  EXPECT_TRUE(
      translator_.key({.action = kUp, .flags = AKEY_EVENT_FLAG_CANCELED, .code = AKEYCODE_BACK}));
  EXPECT_TRUE(translator_.key({.action = kUp, .code = AKEYCODE_BUTTON_B}));
  EXPECT_FALSE(translator_.key({.action = kDown, .code = AKEYCODE_VOLUME_UP}));
  EXPECT_FALSE(translator_.key({.action = AKEY_EVENT_ACTION_MULTIPLE}));
  EXPECT_EQ(take(), (Lines{"down 4", "repeat 4", "cancel 4", "up 97"}));
}

TEST_F(InputTranslatorTest, TextBecomesStandardUtf8) {
  translator_.text("\u00E9\uD55C \xED\xA0\xBD\xED\xB8\x80 \U0001F98A");
  translator_.text("a\xC0\x80z");
  translator_.text("\xED\xB8\x80 \xED\xA0\xBD");
  EXPECT_EQ(take(), (Lines{"\u00E9\uD55C \U0001F600 \U0001F98A", {"a\0z", 3}, "\uFFFD \uFFFD"}));
}

}  // namespace
}  // namespace reprise::android
