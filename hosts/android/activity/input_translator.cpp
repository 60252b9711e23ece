#include "android/activity/input_translator.h"

#include <android/input.h>

#include <algorithm>
#include <array>
#include <string>

namespace reprise::android {
namespace {

// MotionEvent.FLAG_CANCELED: the pointer that goes up was a palm.
constexpr int kMotionCancelled = 0x20;

struct AxisSource {
  GamepadAxis axis;
  int primary;
  int alternative = primary;  // Some report their triggers as pedals, or their stick as rotation.
};

constexpr std::array<AxisSource, 8> kAxes = {{
    {GamepadAxis::LeftX, AMOTION_EVENT_AXIS_X},
    {GamepadAxis::LeftY, AMOTION_EVENT_AXIS_Y},
    {GamepadAxis::RightX, AMOTION_EVENT_AXIS_Z, AMOTION_EVENT_AXIS_RX},
    {GamepadAxis::RightY, AMOTION_EVENT_AXIS_RZ, AMOTION_EVENT_AXIS_RY},
    {GamepadAxis::LeftTrigger, AMOTION_EVENT_AXIS_LTRIGGER, AMOTION_EVENT_AXIS_BRAKE},
    {GamepadAxis::RightTrigger, AMOTION_EVENT_AXIS_RTRIGGER, AMOTION_EVENT_AXIS_GAS},
    {GamepadAxis::HatX, AMOTION_EVENT_AXIS_HAT_X},
    {GamepadAxis::HatY, AMOTION_EVENT_AXIS_HAT_Y},
}};

// A held key repeats after 400 or 500 ms, and then every 50.
constexpr std::chrono::milliseconds kFirstRepeat(350);
constexpr std::chrono::milliseconds kNextRepeat(150);

// The right stick is on Z and RZ, or on RX and RY. The other pair, if a pad has it, is its
// triggers.
struct AxisPair {
  float x, y;

  bool is_moved() const { return x != 0 || y != 0; }
  // A trigger reads 0 until it is first pulled, and then rests at -1.
  bool looks_like_triggers() const {
    const auto rests = [](float value) { return value == 0 || value < -0.99F; };
    return is_moved() && rests(x) && rests(y);
  }
};

// These do their usual work only if the app leaves them unhandled.
constexpr std::array kSystemKeys = {
    AKEYCODE_VOLUME_UP,   AKEYCODE_VOLUME_DOWN,    AKEYCODE_VOLUME_MUTE, AKEYCODE_MUTE,
    AKEYCODE_HOME,        AKEYCODE_POWER,          AKEYCODE_CAMERA,      AKEYCODE_CALL,
    AKEYCODE_HEADSETHOOK, AKEYCODE_MEDIA_PLAY,     AKEYCODE_MEDIA_PAUSE, AKEYCODE_MEDIA_PLAY_PAUSE,
    AKEYCODE_MEDIA_STOP,  AKEYCODE_MEDIA_PREVIOUS, AKEYCODE_MEDIA_NEXT,
};

bool is_from(int source, int kind) { return (source & kind) == kind; }

Modifiers modifiers_of(int meta_state) {
  const auto has = [meta_state](int flag) { return (meta_state & flag) != 0; };
  return {has(AMETA_SHIFT_ON), has(AMETA_CTRL_ON),      has(AMETA_ALT_ON),
          has(AMETA_META_ON),  has(AMETA_CAPS_LOCK_ON), has(AMETA_NUM_LOCK_ON)};
}

}  // namespace

// Modified UTF-8 writes NUL as two bytes, and an emoji as two surrogates of three bytes each.
std::string standard_utf8(std::string_view modified) {
  std::string utf8;
  for (std::size_t i = 0; i < modified.size();) {
    const auto byte = [&](std::size_t ahead) -> unsigned {
      return i + ahead < modified.size() ? static_cast<unsigned char>(modified[i + ahead]) : 0;
    };
    if (byte(0) == 0xC0 && byte(1) == 0x80) {
      utf8 += '\0';
      i += 2;
    } else if (byte(0) != 0xED || byte(1) < 0xA0) {
      utf8 += modified[i++];
    } else if (byte(1) < 0xB0 && byte(3) == 0xED && byte(4) >= 0xB0) {
      const unsigned point = 0x10000 + ((byte(1) & 0xFU) << 16U | (byte(2) & 0x3FU) << 10U |
                                        (byte(4) & 0xFU) << 6U | (byte(5) & 0x3FU));
      utf8 += static_cast<char>(0xF0U | point >> 18U);
      for (const unsigned shift : {12, 6, 0}) {
        utf8 += static_cast<char>(0x80U | (point >> shift & 0x3FU));
      }
      i += 6;
    } else {
      utf8 += "\uFFFD";  // Half of a pair.
      i += 3;
    }
  }
  return utf8;
}

bool InputTranslator::motion(const MotionEvent& event) {
  if (is_from(event.source, AINPUT_SOURCE_MOUSE) && event.pointer_count > 0) {
    mouse(event);
    touch(event);
    return true;
  }
  if ((event.source & AINPUT_SOURCE_CLASS_POINTER) != 0) return touch(event);
  if ((event.source & AINPUT_SOURCE_CLASS_JOYSTICK) == 0 || event.pointer_count == 0) return false;
  gamepad_sink_(event.device);
  gamepad(event);
  return true;
}

// Every event carries the buttons that are held, so their changes need no event of their own.
void InputTranslator::mouse(const MotionEvent& event) {
  const int action = event.action & AMOTION_EVENT_ACTION_MASK;
  Mouse state = {.x = event.axis(AMOTION_EVENT_AXIS_X, 0) - origin_.x,
                 .y = event.axis(AMOTION_EVENT_AXIS_Y, 0) - origin_.y,
                 .modifiers = modifiers_of(event.meta_state)};
  const bool cancels = action == AMOTION_EVENT_ACTION_CANCEL;
  int buttons = cancels || action == AMOTION_EVENT_ACTION_UP ? 0 : event.buttons;
  // A tap on a touchpad names no button.
  if (buttons == 0 &&
      (action == AMOTION_EVENT_ACTION_DOWN || action == AMOTION_EVENT_ACTION_MOVE)) {
    buttons = AMOTION_EVENT_BUTTON_PRIMARY;
  }
  const int changed = std::exchange(mouse_buttons_, buttons) ^ buttons;
  // Android's bits are in MouseButton's order.
  for (int bit = 0; bit <= static_cast<int>(MouseButton::Forward); ++bit) {
    if ((changed >> bit & 1) == 0) continue;
    Mouse change = state;
    change.phase = cancels ? MousePhase::Cancel : MousePhase::Up;
    if ((buttons >> bit & 1) != 0) change.phase = MousePhase::Down;
    change.button = static_cast<MouseButton>(bit);
    mouse_sink_(change);
  }

  if (action == AMOTION_EVENT_ACTION_SCROLL) {
    state.phase = MousePhase::Wheel;
    state.wheel_x = event.axis(AMOTION_EVENT_AXIS_HSCROLL, 0);
    state.wheel_y = event.axis(AMOTION_EVENT_AXIS_VSCROLL, 0);
  } else if (action == AMOTION_EVENT_ACTION_HOVER_EXIT && buttons == 0) {
    state.phase = MousePhase::Leave;  // A press ends the hover too, with its button held.
  } else if (action != AMOTION_EVENT_ACTION_MOVE && action != AMOTION_EVENT_ACTION_HOVER_MOVE &&
             action != AMOTION_EVENT_ACTION_HOVER_ENTER) {
    return;
  }
  mouse_sink_(state);
}

bool InputTranslator::touch(const MotionEvent& event) {
  const auto in_view = [this](TouchSample sample) {
    return TouchSample{sample.x - origin_.x, sample.y - origin_.y, sample.time_ns};
  };
  const auto send = [&](TouchPhase phase, std::size_t pointer) {
    if (pointer >= event.pointer_count) return;  // GameActivity passes on only the first eight.
    history_.clear();
    for (std::size_t i = 0; phase == TouchPhase::Move && i < event.history_size; ++i) {
      history_.push_back(in_view(event.earlier(pointer, i)));
    }
    const TouchSample now = in_view(
        {event.axis(AMOTION_EVENT_AXIS_X, pointer), event.axis(AMOTION_EVENT_AXIS_Y, pointer)});
    sink_(Touch{phase, event.id(pointer), now.x, now.y, event.time_ns, history_,
                is_from(event.source, AINPUT_SOURCE_MOUSE)});
  };
  const auto send_all = [&](TouchPhase phase) {
    for (std::size_t pointer = 0; pointer < event.pointer_count; ++pointer) send(phase, pointer);
  };
  const std::size_t acting = (event.action & AMOTION_EVENT_ACTION_POINTER_INDEX_MASK) >>
                             AMOTION_EVENT_ACTION_POINTER_INDEX_SHIFT;
  switch (event.action & AMOTION_EVENT_ACTION_MASK) {
    case AMOTION_EVENT_ACTION_DOWN:
    case AMOTION_EVENT_ACTION_POINTER_DOWN:
      send(TouchPhase::Down, acting);
      return true;
    case AMOTION_EVENT_ACTION_UP:
    case AMOTION_EVENT_ACTION_POINTER_UP:
      send((event.flags & kMotionCancelled) != 0 ? TouchPhase::Cancel : TouchPhase::Up, acting);
      return true;
    case AMOTION_EVENT_ACTION_MOVE:
      send_all(TouchPhase::Move);
      return true;
    case AMOTION_EVENT_ACTION_CANCEL:
      send_all(TouchPhase::Cancel);
      return true;
    default:
      return false;
  }
}

void InputTranslator::gamepad(const MotionEvent& event) {
  Pad& pad = gamepads_[event.device];
  // A cancel carries the axes as they last were.
  if ((event.action & AMOTION_EVENT_ACTION_MASK) == AMOTION_EVENT_ACTION_CANCEL) {
    return release(event.device, pad);
  }
  const AxisPair z{event.axis(AMOTION_EVENT_AXIS_Z, 0), event.axis(AMOTION_EVENT_AXIS_RZ, 0)};
  const AxisPair rx{event.axis(AMOTION_EVENT_AXIS_RX, 0), event.axis(AMOTION_EVENT_AXIS_RY, 0)};
  if (!pad.stick_is_on_rx && z.is_moved() && rx.is_moved() &&
      z.looks_like_triggers() != rx.looks_like_triggers()) {
    pad.stick_is_on_rx = z.looks_like_triggers();
  }
  const AxisPair right = pad.stick_is_on_rx.value_or(!z.is_moved()) ? rx : z;

  for (const auto& [axis, primary, alternative] : kAxes) {
    float value = std::max(event.axis(primary, 0), event.axis(alternative, 0));
    if (axis == GamepadAxis::RightX) value = right.x;
    if (axis == GamepadAxis::RightY) value = right.y;
    const auto [last, is_new] = pad.told.try_emplace(axis, value);
    if (std::exchange(last->second, value) != value || is_new) {
      sink_(Axis{axis, value, event.device});
    }
  }
}

void InputTranslator::release(int device, Pad& pad) {
  for (const auto& [axis, value] : std::exchange(pad.told, {})) {
    if (value != 0) sink_(Axis{axis, 0, device});
  }
}

void InputTranslator::release_axes() {
  for (auto& [device, pad] : gamepads_) release(device, pad);
}

void InputTranslator::remove_device(int device) {
  if (auto pad = gamepads_.extract(device)) release(device, pad.mapped());
}

std::vector<int> InputTranslator::axes_read() {
  std::vector<int> axes = {AMOTION_EVENT_AXIS_HSCROLL, AMOTION_EVENT_AXIS_VSCROLL};
  for (const AxisSource& source : kAxes) {
    axes.insert(axes.end(), {source.primary, source.alternative});
  }
  return axes;
}

bool InputTranslator::key(const KeyEvent& event) {
  if (std::find(kSystemKeys.begin(), kSystemKeys.end(), event.code) != kSystemKeys.end()) {
    return false;
  }
  KeyPhase phase = event.repeat_count > 0 ? KeyPhase::Repeat : KeyPhase::Down;
  if (event.action == AKEY_EVENT_ACTION_UP) {
    phase = (event.flags & AKEY_EVENT_FLAG_CANCELED) != 0 ? KeyPhase::Cancel : KeyPhase::Up;
  } else if (event.action != AKEY_EVENT_ACTION_DOWN) {
    return false;
  }
  if (event.code == AKEYCODE_ENTER || event.code == AKEYCODE_NUMPAD_ENTER) {
    held_enter_ = event.action == AKEY_EVENT_ACTION_DOWN ? std::optional(event) : std::nullopt;
    last_enter_event_ = std::chrono::steady_clock::now();
    enter_repeats_ = false;
  }
  if (is_from(event.source, AINPUT_SOURCE_GAMEPAD)) gamepad_sink_(event.device);
  sink_(Key{phase, static_cast<KeyCode>(event.code), event.device, modifiers_of(event.meta_state)});
  return true;
}

void InputTranslator::press(int code) {
  for (const int action : {AKEY_EVENT_ACTION_DOWN, AKEY_EVENT_ACTION_UP})
    key({.action = action, .code = code});
}

// Downs and ups take turns. What comes late may be the first repeat, which ends the press as well;
// the repeats and the up that follow it closely are dropped.
void InputTranslator::enter_key_event(std::chrono::steady_clock::time_point time) {
  const auto gap = time - last_enter_event_;
  if (held_enter_) {
    key({.device = held_enter_->device, .action = AKEY_EVENT_ACTION_UP, .code = held_enter_->code});
    enter_repeats_ = gap >= kFirstRepeat;
  } else if (!enter_repeats_ || gap >= kNextRepeat) {
    key({.action = AKEY_EVENT_ACTION_DOWN, .code = AKEYCODE_ENTER});
  }
  last_enter_event_ = time;
}

void InputTranslator::text(std::string_view modified_utf8) {
  const std::string utf8 = standard_utf8(modified_utf8);
  sink_(Text{utf8});
}

}  // namespace reprise::android
