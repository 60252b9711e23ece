#include "desktop/script/input_names.h"

namespace reprise::desktop {
namespace {

// In the order of their values, each followed by a blank.
constexpr std::string_view kKeys =
    "UNKNOWN SOFT_LEFT SOFT_RIGHT HOME BACK CALL ENDCALL 0 1 2 3 4 5 6 7 8 9 STAR POUND DPAD_UP "
    "DPAD_DOWN DPAD_LEFT DPAD_RIGHT DPAD_CENTER VOLUME_UP VOLUME_DOWN POWER CAMERA CLEAR A B C "
    "D E F G H I J K L M N O P Q R S T U V W X Y Z COMMA PERIOD ALT_LEFT ALT_RIGHT SHIFT_LEFT "
    "SHIFT_RIGHT TAB SPACE SYM EXPLORER ENVELOPE ENTER DEL GRAVE MINUS EQUALS LEFT_BRACKET "
    "RIGHT_BRACKET BACKSLASH SEMICOLON APOSTROPHE SLASH AT NUM HEADSETHOOK FOCUS PLUS MENU "
    "NOTIFICATION SEARCH MEDIA_PLAY_PAUSE MEDIA_STOP MEDIA_NEXT MEDIA_PREVIOUS MEDIA_REWIND "
    "MEDIA_FAST_FORWARD MUTE PAGE_UP PAGE_DOWN PICTSYMBOLS SWITCH_CHARSET BUTTON_A BUTTON_B "
    "BUTTON_C BUTTON_X BUTTON_Y BUTTON_Z BUTTON_L1 BUTTON_R1 BUTTON_L2 BUTTON_R2 BUTTON_THUMBL "
    "BUTTON_THUMBR BUTTON_START BUTTON_SELECT BUTTON_MODE ESCAPE FORWARD_DEL CTRL_LEFT "
    "CTRL_RIGHT CAPS_LOCK SCROLL_LOCK META_LEFT META_RIGHT FUNCTION SYSRQ BREAK MOVE_HOME "
    "MOVE_END INSERT FORWARD MEDIA_PLAY MEDIA_PAUSE MEDIA_CLOSE MEDIA_EJECT MEDIA_RECORD F1 F2 "
    "F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 NUM_LOCK NUMPAD_0 NUMPAD_1 NUMPAD_2 NUMPAD_3 NUMPAD_4 "
    "NUMPAD_5 NUMPAD_6 NUMPAD_7 NUMPAD_8 NUMPAD_9 NUMPAD_DIVIDE NUMPAD_MULTIPLY NUMPAD_SUBTRACT "
    "NUMPAD_ADD NUMPAD_DOT NUMPAD_COMMA NUMPAD_ENTER NUMPAD_EQUALS NUMPAD_LEFT_PAREN "
    "NUMPAD_RIGHT_PAREN ";
constexpr std::string_view kAxes = "X Y Z RZ LTRIGGER RTRIGGER HAT_X HAT_Y ";

template <class Value>
std::optional<Value> place_in(std::string_view names, std::string_view name) {
  for (int place = 0; !names.empty(); ++place) {
    const std::size_t end = names.find(' ');
    if (names.substr(0, end) == name) return static_cast<Value>(place);
    names.remove_prefix(end + 1);
  }
  return std::nullopt;
}

}  // namespace

std::optional<KeyCode> key_named(std::string_view name) {
  if (name.starts_with("AKEYCODE_")) name.remove_prefix(name.find('_') + 1);
  return place_in<KeyCode>(kKeys, name);
}

std::optional<GamepadAxis> axis_named(std::string_view name) {
  return place_in<GamepadAxis>(kAxes, name);
}

}  // namespace reprise::desktop
