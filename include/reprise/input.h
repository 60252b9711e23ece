#pragma once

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
  Up = 19,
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
  ShiftLeft = 59,
  ShiftRight,
  Tab,
  Space,
  Enter = 66,
  Backspace,
  Menu = 82,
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
};

enum class KeyPhase { Down, Repeat, Up, Cancel };

struct Key {
  KeyPhase phase = KeyPhase::Down;
  KeyCode code = KeyCode::Unknown;
  int device = 0;  // Tells gamepads apart.
};

enum class GamepadAxis { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger, HatX, HatY };

struct Axis {
  GamepadAxis axis = GamepadAxis::LeftX;
  float value = 0;  // -1 to 1; a trigger is 0 to 1.
  int device = 0;
};

// The whole text of the field that the soft keyboard edits. Valid during the call.
struct Text {
  std::string_view utf8;
};

using Input = std::variant<Touch, Key, Axis, Text>;

}  // namespace reprise
