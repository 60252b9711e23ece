// Text entry, the mouse and controllers on the desktop. The controllers are SDL's virtual ones.
#include <SDL.h>
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "desktop/sdl_devices.h"

namespace reprise::desktop {
namespace {

using Lines = std::vector<std::string>;

std::string describe(const Touch& touch) { return fmt::format("touch {}", int(touch.phase)); }
std::string describe(const Key& key) {
  return fmt::format("key {} {}{}", int(key.phase), int(key.code),
                     key.modifiers.control ? " control" : "");
}
std::string describe(const Axis& axis) {
  return fmt::format("axis {}={}", int(axis.axis), axis.value);
}
std::string describe(const Text& text) {
  return fmt::format("{} {}-{} {}-{}{}", text.utf8, text.selection.begin, text.selection.end,
                     text.composing.begin, text.composing.end, text.submitted ? " submitted" : "");
}

class DevicesTest : public testing::Test {
 protected:
  DevicesTest() {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_InitSubSystem(SDL_INIT_VIDEO);
    devices_.emplace(SdlDevices::Sinks{
        [this](const Input& input) {
          lines_.push_back(std::visit([](const auto& event) { return describe(event); }, input));
        },
        [this](const Mouse& mouse) {
          lines_.push_back(fmt::format("mouse {} {} at {} by {}", int(mouse.phase),
                                       int(mouse.button), mouse.x, mouse.wheel_y));
        },
        [this] { lines_.emplace_back("pads"); }, [] {}});
    pump();
  }
  ~DevicesTest() override {
    devices_.reset();
    SDL_Quit();
  }

  Lines pump() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) devices_->handle(event);
    return std::exchange(lines_, {});
  }
  Lines after(const SDL_Event& event) {
    devices_->handle(event);
    return std::exchange(lines_, {});
  }
  Lines press(SDL_Keycode key, Uint16 modifiers = 0) {
    return after({.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}});
  }
  Lines type(const char* text) {
    SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    return after(event);
  }
  Lines compose(const char* text, int cursor) {
    return after(
        {.editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(text), .start = cursor}});
  }
  void open(const std::string& text) {
    devices_->edit_text(TextRequest{1, {text}, {text.size(), text.size()}});
    devices_->update(true);
  }

  Lines lines_;
  std::optional<SdlDevices> devices_;
};

TEST_F(DevicesTest, AnInputMethodComposesOnlyWhileAFieldIsOpen) {
  EXPECT_FALSE(SDL_IsTextInputActive());
  EXPECT_EQ(type("x"), Lines{});
  open("A");
  EXPECT_TRUE(SDL_IsTextInputActive());
  EXPECT_EQ(compose("li ming", 7), Lines{"Ali ming 8-8 1-8"});
  EXPECT_EQ(compose("李ming", 1), Lines{"A李ming 4-4 1-8"});
  EXPECT_EQ(type("李明"), Lines{"A李明 7-7 0-0"});
  EXPECT_EQ(press(SDLK_ESCAPE), Lines{"key 0 4"});
  EXPECT_EQ(press(SDLK_RETURN), Lines{"A李明 7-7 0-0 submitted"});
  devices_->edit_text(std::nullopt);
  devices_->update(true);
  EXPECT_FALSE(SDL_IsTextInputActive());
  EXPECT_EQ(press(SDLK_a, KMOD_RCTRL), Lines{"key 0 29 control"});
}

TEST_F(DevicesTest, KeysEditWholeCharacters) {
  open("é\U0001F98A李");
  EXPECT_EQ(press(SDLK_LEFT), Lines{"é\U0001F98A李 6-6 0-0"});
  EXPECT_EQ(press(SDLK_LEFT, KMOD_LSHIFT), Lines{"é\U0001F98A李 2-6 0-0"});
  EXPECT_EQ(press(SDLK_x, KMOD_LCTRL).back(), "é李 2-2 0-0");
  EXPECT_EQ(press(SDLK_DELETE), Lines{"é 2-2 0-0"});
  EXPECT_EQ(press(SDLK_DELETE), Lines{"é 2-2 0-0"});
  EXPECT_EQ(press(SDLK_BACKSPACE), Lines{" 0-0 0-0"});
  EXPECT_EQ(press(SDLK_BACKSPACE), Lines{" 0-0 0-0"});
  EXPECT_EQ(press(SDLK_v, KMOD_LCTRL).back(), "\U0001F98A 4-4 0-0");
  press(SDLK_a, KMOD_LCTRL);
  EXPECT_EQ(type("z"), Lines{"z 1-1 0-0"});
}

TEST_F(DevicesTest, OnlyTheLeftButtonIsAlsoATouch) {
  const auto click = [&](Uint8 button) {
    return after({.button = {.type = SDL_MOUSEBUTTONDOWN, .button = button, .x = 8}});
  };
  EXPECT_EQ(after({.motion = {.type = SDL_MOUSEMOTION, .x = 5}}), Lines{"mouse 0 0 at 5 by 0"});
  EXPECT_EQ(after({.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = -1.5F}}),
            Lines{"mouse 4 0 at 5 by -1.5"});
  EXPECT_EQ(click(SDL_BUTTON_RIGHT), Lines{"mouse 1 1 at 8 by 0"});
  EXPECT_EQ(click(SDL_BUTTON_LEFT), (Lines{"mouse 1 0 at 8 by 0", "touch 0"}));
}

TEST_F(DevicesTest, AControllerComesRumblesAndGoes) {
  std::pair<int, int> motors;
  const SDL_VirtualJoystickDesc desc = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                        .naxes = SDL_CONTROLLER_AXIS_MAX,
                                        .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                        .name = "Test pad",
                                        .userdata = &motors,
                                        .Rumble = [](void* user, Uint16 low, Uint16 high) {
                                          *static_cast<std::pair<int, int>*>(user) = {low, high};
                                          return 0;
                                        }};
  const int index = SDL_JoystickAttachVirtualEx(&desc);
  ASSERT_EQ(pump().at(0), "pads");
  const Gamepad pad = devices_->gamepads().back();
  EXPECT_EQ(pad.name, "Test pad");
  EXPECT_TRUE(pad.can_rumble);

  SDL_Joystick* stick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
  SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_RIGHTY, -32768);
  EXPECT_EQ(pump().back(), "axis 3=-1");
  SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_START, 1);
  SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
  EXPECT_EQ(pump(), (Lines{"key 0 108", "axis 7=-1"}));

  devices_->rumble(pad.device, {1, 0, 10});
  devices_->update(true);
  EXPECT_EQ(motors, std::pair(0xFFFF, 0));
  devices_->update(false);
  EXPECT_EQ(motors, std::pair(0, 0));
  devices_->update(true);

  SDL_JoystickDetachVirtual(index);
  const Lines last = pump();
  for (const char* line : {"key 2 108", "axis 3=0", "axis 7=0", "pads"}) {
    EXPECT_EQ(std::count(last.begin(), last.end(), line), 1) << line;
  }
  for (const Gamepad& other : devices_->gamepads()) EXPECT_NE(other.device, pad.device);
}

}  // namespace
}  // namespace reprise::desktop
