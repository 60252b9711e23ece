#include "desktop/sdl_input.h"

#include <chrono>
#include <optional>
#include <span>

namespace reprise::desktop {
namespace {

// A run of keys that SDL and Android both number in order. The numbers are AKEYCODE_ values.
struct Keys {
  int first;
  int code;
  int count = 1;
};

// By the character that a key types, so that the key marked Z is Z in any layout.
constexpr Keys kByCharacter[] = {
    {'a', 29, 26},      {'0', 7, 10},
    {'*', 17},          {'#', 18},
    {',', 55},          {'.', 56},
    {'`', 68},          {'-', 69},
    {'=', 70},          {'[', 71},
    {']', 72},          {'\\', 73},
    {';', 74},          {'\'', 75},
    {'/', 76},          {'@', 77},
    {'+', 81},          {SDLK_ESCAPE, 4},
    {SDLK_TAB, 61},     {' ', 62},
    {SDLK_RETURN, 66},  {SDLK_BACKSPACE, 67},
    {SDLK_DELETE, 112},
};

// The rest by their place on the keyboard, which also serves letters that Android has no code for.
constexpr Keys kByPlace[] = {
    {SDL_SCANCODE_A, 29, 26},
    {SDL_SCANCODE_1, 8, 9},
    {SDL_SCANCODE_0, 7},
    {SDL_SCANCODE_MINUS, 69, 5},  // To the backslash.
    {SDL_SCANCODE_NONUSHASH, 73},
    {SDL_SCANCODE_NONUSBACKSLASH, 73},
    {SDL_SCANCODE_SEMICOLON, 74, 2},
    {SDL_SCANCODE_GRAVE, 68},
    {SDL_SCANCODE_COMMA, 55, 2},
    {SDL_SCANCODE_SLASH, 76},
    {SDL_SCANCODE_AC_BACK, 4},
    {SDL_SCANCODE_AC_FORWARD, 125},
    {SDL_SCANCODE_UP, 19},
    {SDL_SCANCODE_DOWN, 20},
    {SDL_SCANCODE_LEFT, 21},
    {SDL_SCANCODE_RIGHT, 22},
    {SDL_SCANCODE_LALT, 57},
    {SDL_SCANCODE_RALT, 58},
    {SDL_SCANCODE_MODE, 58},
    {SDL_SCANCODE_LSHIFT, 59},
    {SDL_SCANCODE_RSHIFT, 60},
    {SDL_SCANCODE_LCTRL, 113},
    {SDL_SCANCODE_RCTRL, 114},
    {SDL_SCANCODE_LGUI, 117},
    {SDL_SCANCODE_RGUI, 118},
    {SDL_SCANCODE_APPLICATION, 82},
    {SDL_SCANCODE_PAGEUP, 92},
    {SDL_SCANCODE_PAGEDOWN, 93},
    {SDL_SCANCODE_CAPSLOCK, 115},
    {SDL_SCANCODE_SCROLLLOCK, 116},
    {SDL_SCANCODE_PRINTSCREEN, 120},
    {SDL_SCANCODE_PAUSE, 121},
    {SDL_SCANCODE_HOME, 122},
    {SDL_SCANCODE_END, 123},
    {SDL_SCANCODE_INSERT, 124},
    {SDL_SCANCODE_F1, 131, 12},
    {SDL_SCANCODE_NUMLOCKCLEAR, 143},
    {SDL_SCANCODE_KP_0, 144},
    {SDL_SCANCODE_KP_1, 145, 9},
    {SDL_SCANCODE_KP_DIVIDE, 154, 4},  // To the plus.
    {SDL_SCANCODE_KP_PERIOD, 158},
    {SDL_SCANCODE_KP_COMMA, 159},
    {SDL_SCANCODE_KP_EQUALS, 161},
    {SDL_SCANCODE_KP_ENTER, 66},  // As the other Enter.
    {SDL_SCANCODE_VOLUMEUP, 24, 2},
    {SDL_SCANCODE_MUTE, 164},
    {SDL_SCANCODE_AUDIOMUTE, 164},
    {SDL_SCANCODE_AUDIOPLAY, 85},
    {SDL_SCANCODE_AUDIOSTOP, 86},
    {SDL_SCANCODE_AUDIONEXT, 87, 2},
};

std::optional<KeyCode> look_up(std::span<const Keys> table, int key) {
  for (const Keys& keys : table) {
    if (key >= keys.first && key < keys.first + keys.count) {
      return static_cast<KeyCode>(keys.code + key - keys.first);
    }
  }
  return std::nullopt;
}

KeyCode key_code(const SDL_Keysym& key) {
  if (const std::optional<KeyCode> code = look_up(kByCharacter, key.sym)) return *code;
  // A layout may move a key that types nothing, such as Ctrl to Caps Lock.
  const bool has_place = (key.sym & SDLK_SCANCODE_MASK) != 0;
  const int place = has_place ? key.sym & ~SDLK_SCANCODE_MASK : key.scancode;
  return look_up(kByPlace, place).value_or(KeyCode::Unknown);
}

Touch touch(TouchPhase phase, int x, int y) {
  const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
  return {phase, 0, static_cast<float>(x), static_cast<float>(y), now.count(), {}, true};
}

Modifiers modifiers_of(unsigned state) {
  const auto has = [state](unsigned flags) { return (state & flags) != 0; };
  return {has(KMOD_SHIFT), has(KMOD_CTRL), has(KMOD_ALT),
          has(KMOD_GUI),   has(KMOD_CAPS), has(KMOD_NUM)};
}

}  // namespace

std::optional<Input> translate_input(const SDL_Event& event) {
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    if (event.button.button != SDL_BUTTON_LEFT) return std::nullopt;
    return touch(event.type == SDL_MOUSEBUTTONDOWN ? TouchPhase::Down : TouchPhase::Up,
                 event.button.x, event.button.y);
  }
  if (event.type == SDL_MOUSEMOTION && (event.motion.state & SDL_BUTTON_LMASK) != 0) {
    return touch(TouchPhase::Move, event.motion.x, event.motion.y);
  }
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return std::nullopt;
  const KeyCode code = key_code(event.key.keysym);
  const KeyPhase pressed = event.key.repeat != 0 ? KeyPhase::Repeat : KeyPhase::Down;
  return Key{event.type == SDL_KEYUP ? KeyPhase::Up : pressed, code, 0,
             modifiers_of(event.key.keysym.mod)};
}

std::optional<Mouse> translate_mouse(const SDL_Event& event, const Mouse& last) {
  using enum MouseButton;
  constexpr MouseButton kButtons[] = {Left, Middle, Right, Back, Forward};  // From SDL's first.
  Mouse mouse = {.x = last.x, .y = last.y, .modifiers = modifiers_of(SDL_GetModState())};
  if (event.type == SDL_MOUSEMOTION) {
    mouse.x = static_cast<float>(event.motion.x);
    mouse.y = static_cast<float>(event.motion.y);
  } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    if (event.button.button < SDL_BUTTON_LEFT || event.button.button > SDL_BUTTON_X2) return {};
    mouse.phase = event.type == SDL_MOUSEBUTTONDOWN ? MousePhase::Down : MousePhase::Up;
    mouse.button = kButtons[event.button.button - SDL_BUTTON_LEFT];
    mouse.x = static_cast<float>(event.button.x);
    mouse.y = static_cast<float>(event.button.y);
  } else if (event.type == SDL_MOUSEWHEEL) {
    mouse.phase = MousePhase::Wheel;
    mouse.wheel_x = event.wheel.preciseX;
    mouse.wheel_y = event.wheel.preciseY;
  } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE) {
    mouse.phase = MousePhase::Leave;
  } else {
    return {};
  }
  return mouse;
}

}  // namespace reprise::desktop
