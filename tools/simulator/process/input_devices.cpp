#include "simulator/process/input_devices.h"

#include <algorithm>
#include <cmath>

#include "simulator/extension.h"
#include "simulator/link/message.h"
#include "simulator/scenario/input_names.h"

namespace reprise::sim {
namespace {

constexpr int keyboard_id = 1;
constexpr int touchscreen_id = 2;
constexpr int gamepad_buttons = AINPUT_SOURCE_KEYBOARD | AINPUT_SOURCE_GAMEPAD;

std::int64_t now_ns() { return Clock::now().time_since_epoch().count(); }

bool is_on_gamepad(const std::string& key) { return key.starts_with("BUTTON_"); }

}  // namespace

AInputEvent InputDevices::event_for(const Step& step) {
  const auto real = [&](std::size_t index) { return static_cast<float>(step.real(index)); };
  if (step.name == "key") return key(step.arguments[0], step.arguments[1]);
  if (step.name == "axis") {
    gamepad_.axes.at(axis_code(step.arguments[0]).value()) = real(1);
    return axes(AMOTION_EVENT_ACTION_MOVE);
  }
  if (step.name == "swipe") return touch("move", step.number(0), real(1), real(2), step.number(3));
  return touch(step.arguments[0], step.number(1), real(2), real(3), 0);
}

AInputEvent InputDevices::touch(const std::string& action, int id, float x, float y, int history) {
  const std::int64_t now = now_ns();
  if (fingers_.empty()) touched_since_ns_ = now;
  auto finger = std::find_if(fingers_.begin(), fingers_.end(),
                             [&](const auto& other) { return other.id >= id; });
  if (finger == fingers_.end() || finger->id != id) {
    finger = fingers_.insert(finger, {id});
    finger->axes[AMOTION_EVENT_AXIS_X] = x;
    finger->axes[AMOTION_EVENT_AXIS_Y] = y;
    finger->axes[AMOTION_EVENT_AXIS_PRESSURE] = 1;
  }

  AInputEvent event{.device = touchscreen_id,
                    .source = AINPUT_SOURCE_TOUCHSCREEN,
                    .action = AMOTION_EVENT_ACTION_MOVE,
                    .down_time_ns = touched_since_ns_};
  // Evenly spaced in place, and a millisecond apart.
  const auto from = finger->axes;
  for (int sample = 0; sample <= history; ++sample) {
    const float share = static_cast<float>(sample + 1) / static_cast<float>(history + 1);
    finger->axes[AMOTION_EVENT_AXIS_X] = std::lerp(from[AMOTION_EVENT_AXIS_X], x, share);
    finger->axes[AMOTION_EVENT_AXIS_Y] = std::lerp(from[AMOTION_EVENT_AXIS_Y], y, share);
    event.samples.push_back({now - (history - sample) * 1'000'000, fingers_});
  }

  const bool alone = fingers_.size() == 1;
  const int index = static_cast<int>(finger - fingers_.begin())
                    << AMOTION_EVENT_ACTION_POINTER_INDEX_SHIFT;
  if (action == "down") {
    event.action = alone ? AMOTION_EVENT_ACTION_DOWN : AMOTION_EVENT_ACTION_POINTER_DOWN | index;
  } else if (action == "up") {
    event.action = alone ? AMOTION_EVENT_ACTION_UP : AMOTION_EVENT_ACTION_POINTER_UP | index;
    fingers_.erase(finger);
  } else if (action == "cancel") {
    event.action = AMOTION_EVENT_ACTION_CANCEL;
    fingers_.clear();
  }
  return event;
}

AInputEvent InputDevices::key(const std::string& action, const std::string& name) {
  const bool down = action == "down";
  const std::int64_t now = now_ns();
  const int code = key_code(name).value();
  const bool on_gamepad = is_on_gamepad(name);
  HeldKey& held = keys_.try_emplace(name, HeldKey{now}).first->second;
  const AInputEvent event{.type = AINPUT_EVENT_TYPE_KEY,
                          .device = on_gamepad ? gamepad_id_ : keyboard_id,
                          .source = on_gamepad ? gamepad_buttons : int{AINPUT_SOURCE_KEYBOARD},
                          .action = down ? AKEY_EVENT_ACTION_DOWN : AKEY_EVENT_ACTION_UP,
                          .flags = action == "cancel" ? AKEY_EVENT_FLAG_CANCELED : 0,
                          .key_code = code,
                          .repeat_count = down ? held.repeats++ : 0,
                          .down_time_ns = held.since_ns,
                          .samples = {{now}}};
  if (!down) keys_.erase(name);
  return event;
}

AInputEvent InputDevices::axes(int action) const {
  return {.device = gamepad_id_,
          .source = AINPUT_SOURCE_JOYSTICK,
          .action = action,
          .samples = {{now_ns(), {gamepad_}}}};
}

// Android 15 no longer keeps track of sticks, so one that is held just falls silent.
std::vector<AInputEvent> InputDevices::lose_focus() { return cancel(true, api_level() < 35); }

std::vector<AInputEvent> InputDevices::disconnect_gamepad() {
  std::vector<AInputEvent> events = cancel(false, true);
  gamepad_ = {};
  ++gamepad_id_;  // Android numbers each connection anew.
  return events;
}

// The cancel of a stick carries the axes that it last had.
std::vector<AInputEvent> InputDevices::cancel(bool keyboard, bool sticks) {
  std::vector<AInputEvent> events;
  for (const auto& [name, held] : std::map(keys_)) {
    if (keyboard || is_on_gamepad(name)) events.push_back(key("cancel", name));
  }
  if (sticks && gamepad_.axes != AInputEvent::Pointer().axes) {
    events.push_back(axes(AMOTION_EVENT_ACTION_CANCEL));
  }
  return events;
}

}  // namespace reprise::sim
