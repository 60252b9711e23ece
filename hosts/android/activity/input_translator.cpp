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
  int alternative = primary;  // Some gamepads report their triggers as pedals.
};

constexpr std::array<AxisSource, 8> kAxes = {{
    {GamepadAxis::LeftX, AMOTION_EVENT_AXIS_X},
    {GamepadAxis::LeftY, AMOTION_EVENT_AXIS_Y},
    {GamepadAxis::RightX, AMOTION_EVENT_AXIS_Z},
    {GamepadAxis::RightY, AMOTION_EVENT_AXIS_RZ},
    {GamepadAxis::LeftTrigger, AMOTION_EVENT_AXIS_LTRIGGER, AMOTION_EVENT_AXIS_BRAKE},
    {GamepadAxis::RightTrigger, AMOTION_EVENT_AXIS_RTRIGGER, AMOTION_EVENT_AXIS_GAS},
    {GamepadAxis::HatX, AMOTION_EVENT_AXIS_HAT_X},
    {GamepadAxis::HatY, AMOTION_EVENT_AXIS_HAT_Y},
}};

// These do their usual work only if the app leaves them unhandled.
constexpr std::array kSystemKeys = {
    AKEYCODE_VOLUME_UP,   AKEYCODE_VOLUME_DOWN,    AKEYCODE_VOLUME_MUTE, AKEYCODE_MUTE,
    AKEYCODE_HOME,        AKEYCODE_POWER,          AKEYCODE_CAMERA,      AKEYCODE_CALL,
    AKEYCODE_HEADSETHOOK, AKEYCODE_MEDIA_PLAY,     AKEYCODE_MEDIA_PAUSE, AKEYCODE_MEDIA_PLAY_PAUSE,
    AKEYCODE_MEDIA_STOP,  AKEYCODE_MEDIA_PREVIOUS, AKEYCODE_MEDIA_NEXT,
};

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

}  // namespace

bool InputTranslator::motion(const MotionEvent& event) {
  if ((event.source & AINPUT_SOURCE_CLASS_POINTER) != 0) return touch(event);
  if ((event.source & AINPUT_SOURCE_CLASS_JOYSTICK) == 0 || event.pointer_count == 0) return false;
  gamepad(event);
  return true;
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
    sink_(Touch{phase, event.id(pointer), now.x, now.y, event.time_ns, history_});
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
  for (const auto& [axis, primary, alternative] : kAxes) {
    const float value = std::max(event.axis(primary, 0), event.axis(alternative, 0));
    const auto [last, is_new] = axes_.try_emplace({event.device, axis}, value);
    if (std::exchange(last->second, value) != value || is_new) {
      sink_(Axis{axis, value, event.device});
    }
  }
}

std::vector<int> InputTranslator::gamepad_axes() {
  std::vector<int> axes;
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
  sink_(Key{phase, static_cast<KeyCode>(event.code), event.device});
  return true;
}

void InputTranslator::text(std::string_view modified_utf8) {
  const std::string utf8 = standard_utf8(modified_utf8);
  sink_(Text{utf8});
}

}  // namespace reprise::android
