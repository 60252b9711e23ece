#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

namespace reprise {

// Every Down ends in exactly one Up or Cancel, also across a suspend.
enum class TouchPhase { Down, Move, Up, Cancel };

struct TouchSample {
  float x = 0;  // In pixels from the view's top left corner.
  float y = 0;
  std::int64_t time_ns = 0;  // On the monotonic clock.
};

struct Touch {
  TouchPhase phase = TouchPhase::Down;
  int id = 0;
  float x = 0;
  float y = 0;
  std::int64_t time_ns = 0;
  // Where a moving touch has been since its last event, oldest first. Valid during the call.
  std::span<const TouchSample> history;
  bool from_mouse = false;  // Its left button, of which App::mouse_input hears too.
};

// The values are Android's AKEYCODE_ ones on every host, so a key without a name here still comes.
enum class KeyCode : int {
  Unknown = 0,
  Back = 4,  // Escape on the desktop.
  Digit0 = 7,
  Digit1,
  Digit2,
  Digit3,
  Digit4,
  Digit5,
  Digit6,
  Digit7,
  Digit8,
  Digit9,
  Star,
  Pound,
  Up,
  Down,
  Left,
  Right,
  Center,
  A = 29,
  B,
  C,
  D,
  E,
  F,
  G,
  H,
  I,
  J,
  K,
  L,
  M,
  N,
  O,
  P,
  Q,
  R,
  S,
  T,
  U,
  V,
  W,
  X,
  Y,
  Z,
  Comma,
  Period,
  AltLeft,
  AltRight,
  ShiftLeft,
  ShiftRight,
  Tab,
  Space,
  Enter = 66,
  Backspace,
  Grave,
  Minus,
  Equals,
  LeftBracket,
  RightBracket,
  Backslash,
  Semicolon,
  Apostrophe,
  Slash,
  At,
  Plus = 81,
  Menu,
  PageUp = 92,
  PageDown,
  ButtonA = 96,
  ButtonB,
  ButtonC,
  ButtonX,
  ButtonY,
  ButtonZ,
  ButtonL1,
  ButtonR1,
  ButtonL2,
  ButtonR2,
  ButtonThumbLeft,
  ButtonThumbRight,
  ButtonStart,
  ButtonSelect,
  ButtonMode,
  Delete = 112,
  ControlLeft,
  ControlRight,
  CapsLock,
  ScrollLock,
  MetaLeft,
  MetaRight,
  PrintScreen = 120,
  Pause,
  Home,
  End,
  Insert,
  F1 = 131,
  F2,
  F3,
  F4,
  F5,
  F6,
  F7,
  F8,
  F9,
  F10,
  F11,
  F12,
  NumLock,
  Numpad0,
  Numpad1,
  Numpad2,
  Numpad3,
  Numpad4,
  Numpad5,
  Numpad6,
  Numpad7,
  Numpad8,
  Numpad9,
  NumpadDivide,
  NumpadMultiply,
  NumpadSubtract,
  NumpadAdd,
  NumpadDot,
  NumpadComma,
  NumpadEnter,
  NumpadEquals,
};

enum class KeyPhase { Down, Repeat, Up, Cancel };

struct Modifiers {
  bool shift = false;
  bool control = false;
  bool alt = false;
  bool meta = false;
  bool caps_lock = false;
  bool num_lock = false;

  bool operator==(const Modifiers&) const = default;
};

struct Key {
  KeyPhase phase = KeyPhase::Down;
  KeyCode code = KeyCode::Unknown;
  int device = 0;  // Tells gamepads apart.
  Modifiers modifiers = {};
};

enum class GamepadAxis { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger, HatX, HatY };

struct Axis {
  GamepadAxis axis = GamepadAxis::LeftX;
  float value = 0;  // -1 to 1; a trigger is 0 to 1.
  int device = 0;
};

// In bytes, and never inside a character.
struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool empty() const { return begin == end; }
  bool operator==(const TextRange&) const = default;
};

// The whole text of the field that Keyboard::open began. Valid during the call.
struct Text {
  std::string_view utf8;
  TextRange selection = {};  // Empty at the cursor.
  TextRange composing = {};  // What the input method may still replace: draw it underlined.
  bool submitted = false;    // By Enter or the keyboard's action, which closes the field.
  std::uint32_t field = 0;   // Differs for each Keyboard::open.
};

using Input = std::variant<Touch, Key, Axis, Text>;

// Every Down ends in exactly one Up or Cancel.
enum class MousePhase { Move, Down, Up, Cancel, Wheel, Leave };
enum class MouseButton { Left, Right, Middle, Back, Forward };

struct Mouse {
  MousePhase phase = MousePhase::Move;
  float x = 0;  // As a touch's.
  float y = 0;
  MouseButton button = MouseButton::Left;  // For Down, Up and Cancel.
  float wheel_x = 0;                       // In notches, to the right and away from the user.
  float wheel_y = 0;
  Modifiers modifiers = {};
};

}  // namespace reprise
