// Text entry, the mouse and gamepads, played against typing_game.cpp.
#include <gtest/gtest.h>

#include "support/process.h"

namespace reprise::test {
namespace {

const std::string launch = "create\nstart\nresume\ninit_window 64 50\ngained_focus\n";
const std::string editing = launch + "expect keyboard shown\n";

// The parameter is the entry point.
class InputTest : public testing::TestWithParam<std::string> {
 protected:
  testing::AssertionResult succeeds(const char* command, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {command, build_path("tests/lib/libtyping_game.so")});
    arguments.insert(arguments.end(), {"--entry", GetParam(), "--out", folder_ / "out"});
    const Finished run = run_reprise(arguments);
    if (run.status == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << run.out << run.err;
  }

  testing::AssertionResult passes(const std::string& steps, const char* java_layer = "on") {
    return succeeds(
        "sim", {folder_.write("test.scenario", steps), "--java-layer", java_layer, "--verbose"});
  }

  TempDir folder_;
};

INSTANTIATE_TEST_SUITE_P(Entry, InputTest, testing::Values("native", "game"),
                         [](const auto& entry) { return entry.param; });

TEST_P(InputTest, AChineseNameIsComposedAndSubmitted) {
  EXPECT_TRUE(passes(editing + R"(
    expect log editing inputType=8289 action=5
    expect log keyboard covers 20;
    compose liming
    expect log text 'liming' cursor=6 composing=0-6;
    type 李
    compose ming
    expect log text '李ming' cursor=7 composing=3-7;
    type 明
    expect log text '李明' cursor=6 composing=0-0;
    editor_action
    expect log submitted '李明'
    expect text 7
    expect no_log keyboard hidden
    text 0
    editor_action
    expect log submitted '0'
    expect keyboard hidden
    expect log keyboard covers 0;
  )"));
}

TEST_P(InputTest, AFieldDropsControlCharacters) {
  EXPECT_TRUE(passes(editing + "type a\u0090\u00E9\nexpect log text 'a\u00E9' cursor=3\n"));
}

TEST_P(InputTest, AFieldHoldsTextToItsRules) {
  EXPECT_TRUE(passes(editing + R"(
    type 🦊李明
    key down DPAD_LEFT
    expect log text '🦊李明' cursor=7
    type xyz
    expect log text '🦊李x明' cursor=8
    expect text 🦊李x明
    key down ENTER
    key up ENTER
    expect log submitted '🦊李x明'
    expect text 7
    type 1a2
    expect log text '712' cursor=3
    expect no_log submitted
  )"));
}

TEST_P(InputTest, AFieldTakesOnlyTheKeysThatEdit) {
  EXPECT_TRUE(passes(editing + R"(
    key down F1
    expect log key 131
    expect text 🦊
    key down SHIFT_LEFT
    key down A
    key down ENTER
    key down B
    key down B
    key down DEL
    key down BACK
    expect keyboard hidden
    expect no_log key 29
    expect no_log submitted
    expect log B' cursor=7
    key down C
    expect log key 31 shift=true;
  )"));
}

TEST_P(InputTest, AFieldOutlivesAPauseAndItsActivityButNotAQuit) {
  EXPECT_TRUE(passes(editing + R"(
    compose li
    expect log text 'li'
    pause
    expect log text 'li' cursor=2 composing=0-0;
    expect keyboard hidden
    resume
    expect keyboard shown
    type 李
    expect log text 'li李'
    keyboard_dismiss
    lost_focus
    gained_focus
    expect log keyboard covers 0;
    expect no_log keyboard shown
    relaunch
    pause
    stop
    save_state
    destroy
    create kept_window
    start
    resume
    init_window 64 50
    expect keyboard shown
    expect text li李
    key down F2
    expect finished
    pause
    expect keyboard hidden
    lost_focus
    stop
    destroy
  )" + editing + "type 明\nexpect log text '明'\n"));
}

TEST_P(InputTest, AMouseHoversPressesAndScrolls) {
  EXPECT_TRUE(passes(editing + R"(
    mouse_move 10 20
    expect log mouse move 0 at 10,20
    mouse_button down left
    expect log mouse down 0 at 10,20
    expect log touch 0 0 mouse=true;
    mouse_button up left
    expect no_log mouse leave
    expect log mouse up 0
    key down CTRL_LEFT
    mouse_wheel 1 -2
    expect log mouse wheel 0 at 10,20 by 1,-2 control=true;
    mouse_leave
    expect log mouse leave
    touch down 0 1 1
    tap 5 5
    expect log touch 0 1 mouse=false;
    expect log touch 2 1 mouse=false;
    mouse_button down middle
    pause
    expect log mouse cancel 2
  )"));
}

TEST_P(InputTest, GamepadsComeAndGoAndRestWhilePaused) {
  const std::string rest = CAN_IDLE ? "expect idle" : "expect suspended";
  EXPECT_TRUE(passes(editing + R"(
    gamepad_connect 八位堂 Pro
    expect log connected 3 '八位堂 Pro';
    expect log Vibrator: gamepad 3 low=255 high=128 ms=10000
    axis Y 0.11
    key down BUTTON_A
    expect log key 96
    axis X 0.5
    expect log axis 0=0.5;
    expect log axis 1=0.11;
    axis X 0
    expect log axis 1=0;
    stall game 300
    pause
    expect log gamepad 3 low=0 high=0 ms=0
    expect log rumble: the game is suspended
    gamepad_connect Second
    lost_focus
    term_window
    stop
  )" + rest + R"(
    expect no_log connected 4
    start
    resume
    init_window 64 50
    gained_focus
    expect log connected 4 'Second';
    expect rumble on
    gamepad_disconnect
    expect log disconnected 4, 1 left;
  )"));
}

TEST_P(InputTest, WithoutTheJavaLayerTheGameIsToldWhatIsMissing) {
  const std::string keyboard =
      GetParam() == "game" ? "expect keyboard shown\n" : "expect log this host cannot edit text\n";
  EXPECT_TRUE(passes(launch + keyboard + R"(
    expect running
    axis X 1
    expect log connected 3 '';
    expect log knows of no motor
    expect log axis 0=1;
  )",
                     "off"));
}

TEST_P(InputTest, TheKeyboardAndRumbleSurviveTorture) {
  EXPECT_TRUE(succeeds("torture", {"--runs", "4", "--seed", "1", "--without", "stall"}));
  if (CAN_IDLE) {
    EXPECT_TRUE(succeeds("torture", {"--runs", "2", "--seed", "2", "--expect-idle"}));
  }
}

}  // namespace
}  // namespace reprise::test
