#pragma once

#include <string>
#include <string_view>

#include "reprise/input.h"

// The words by which a script knows input.

namespace reprise::script {

inline std::string_view name_of(TouchPhase phase) {
  static constexpr const char* kNames[] = {"down", "move", "up", "cancel"};
  return kNames[static_cast<int>(phase)];
}

inline std::string_view name_of(KeyPhase phase) {
  static constexpr const char* kNames[] = {"down", "repeat", "up", "cancel"};
  return kNames[static_cast<int>(phase)];
}

inline std::string_view name_of(GamepadAxis axis) {
  static constexpr const char* kNames[] = {"left_x",       "left_y",        "right_x", "right_y",
                                           "left_trigger", "right_trigger", "hat_x",   "hat_y"};
  const auto index = static_cast<std::size_t>(axis);
  return index < std::size(kNames) ? kNames[index] : "other";
}

inline std::string name_of(KeyCode code) {
  using enum KeyCode;
  const auto offset = [code](KeyCode first) {
    return static_cast<int>(code) - static_cast<int>(first);
  };
  if (code >= A && code <= Z) return {static_cast<char>('a' + offset(A))};
  if (code >= Digit0 && code <= Digit9) return {static_cast<char>('0' + offset(Digit0))};
  static constexpr struct {
    KeyCode code;
    const char* name;
  } kNames[] = {{Back, "back"},
                {Up, "up"},
                {Down, "down"},
                {Left, "left"},
                {Right, "right"},
                {Center, "center"},
                {ShiftLeft, "shift"},
                {ShiftRight, "shift"},
                {Tab, "tab"},
                {Space, "space"},
                {Enter, "enter"},
                {Backspace, "backspace"},
                {Menu, "menu"},
                {ButtonA, "button_a"},
                {ButtonB, "button_b"},
                {ButtonX, "button_x"},
                {ButtonY, "button_y"},
                {ButtonL1, "button_l1"},
                {ButtonR1, "button_r1"},
                {ButtonStart, "start"},
                {ButtonSelect, "select"}};
  for (const auto& it : kNames) {
    if (it.code == code) return it.name;
  }
  return "key_" + std::to_string(static_cast<int>(code));
}

}  // namespace reprise::script
