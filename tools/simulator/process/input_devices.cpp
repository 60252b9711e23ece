#include "simulator/process/input_devices.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "simulator/extension.h"
#include "simulator/link/message.h"
#include "simulator/process/gamepads.h"
#include "simulator/scenario/input_names.h"

namespace reprise::sim {
namespace {

constexpr int keyboard_id = 1;
constexpr int touchscreen_id = 2;
constexpr int mouse_id = 1000;
constexpr int gamepad_buttons = AINPUT_SOURCE_KEYBOARD | AINPUT_SOURCE_GAMEPAD;

std::int64_t now_ns() { return Clock::now().time_since_epoch().count(); }

bool is_on_gamepad(const std::string& key) { return key.starts_with("BUTTON_"); }

}  // namespace

std::vector<AInputEvent> InputDevices::events_for(const Step& step) {
  const auto real = [&](std::size_t index) { return static_cast<float>(step.real(index)); };
  if (step.name == "key") return {key(step.arguments[0], step.arguments[1])};
  if (step.name == "axis") {
    const int pad = current_gamepad();
    gamepads_[pad].axes.at(axis_code(step.arguments[0]).value()) = real(1);
    return {axes(pad, AMOTION_EVENT_ACTION_MOVE)};
  }
  if (step.name == "mouse_button")
    return mouse_button(step.arguments[0] == "down", step.arguments[1]);
  if (step.name == "mouse_leave") return {mouse(AMOTION_EVENT_ACTION_HOVER_EXIT)};
  if (step.name == "mouse_move") {
    cursor_.axes[AMOTION_EVENT_AXIS_X] = real(0);
    cursor_.axes[AMOTION_EVENT_AXIS_Y] = real(1);
    return {mouse(buttons_ != 0 ? AMOTION_EVENT_ACTION_MOVE : AMOTION_EVENT_ACTION_HOVER_MOVE)};
  }
  if (step.name == "mouse_wheel") {
    AInputEvent event = mouse(AMOTION_EVENT_ACTION_SCROLL);
    event.samples[0].pointers[0].axes[AMOTION_EVENT_AXIS_HSCROLL] = real(0);
    event.samples[0].pointers[0].axes[AMOTION_EVENT_AXIS_VSCROLL] = real(1);
    return {event};
  }
  if (step.name == "tap") return tap(real(0), real(1));
  if (step.name == "swipe")
    return {touch("move", step.number(0), real(1), real(2), step.number(3))};
  return {touch(step.arguments[0], step.number(1), real(2), real(3), 0)};
}

// Android gives a new finger the lowest id that is free.
std::vector<AInputEvent> InputDevices::tap(float x, float y) {
  int id = 0;
  for (const AInputEvent::Pointer& finger : fingers_) id += finger.id == id ? 1 : 0;
  return {touch("down", id, x, y, 0), touch("up", id, x, y, 0)};
}

// In the order of Android's CursorInputMapper, with the exit from hovering that its dispatcher
// adds.
std::vector<AInputEvent> InputDevices::mouse_button(bool down, const std::string& name) {
  const int button = name == "left"    ? AMOTION_EVENT_BUTTON_PRIMARY
                     : name == "right" ? AMOTION_EVENT_BUTTON_SECONDARY
                                       : AMOTION_EVENT_BUTTON_TERTIARY;
  if (down == ((buttons_ & button) != 0)) return {};
  const bool was_pressed = std::exchange(buttons_, buttons_ ^ button) != 0;
  if (down) {
    const AInputEvent press = mouse(AMOTION_EVENT_ACTION_BUTTON_PRESS, button);
    if (was_pressed) return {mouse(AMOTION_EVENT_ACTION_MOVE), press};
    return {mouse(AMOTION_EVENT_ACTION_HOVER_EXIT), mouse(AMOTION_EVENT_ACTION_DOWN), press};
  }
  const AInputEvent release = mouse(AMOTION_EVENT_ACTION_BUTTON_RELEASE, button);
  if (buttons_ != 0) return {release, mouse(AMOTION_EVENT_ACTION_MOVE)};
  return {release, mouse(AMOTION_EVENT_ACTION_UP), mouse(AMOTION_EVENT_ACTION_HOVER_MOVE)};
}

AInputEvent InputDevices::mouse(int action, int action_button) const {
  return {.device = mouse_id,
          .source = AINPUT_SOURCE_MOUSE,
          .action = action,
          .meta_state = meta_state(),
          .buttons = buttons_,
          .action_button = action_button,
          .samples = {{now_ns(), {cursor_}}}};
}

int InputDevices::meta_state() const {
  const auto flag = [this](const std::string& name, int either, int left, int right) {
    return (keys_.contains(name + "_LEFT") ? either | left : 0) |
           (keys_.contains(name + "_RIGHT") ? either | right : 0);
  };
  return flag("SHIFT", AMETA_SHIFT_ON, AMETA_SHIFT_LEFT_ON, AMETA_SHIFT_RIGHT_ON) |
         flag("CTRL", AMETA_CTRL_ON, AMETA_CTRL_LEFT_ON, AMETA_CTRL_RIGHT_ON) |
         flag("ALT", AMETA_ALT_ON, AMETA_ALT_LEFT_ON, AMETA_ALT_RIGHT_ON) |
         flag("META", AMETA_META_ON, AMETA_META_LEFT_ON, AMETA_META_RIGHT_ON);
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
  const int device = on_gamepad ? current_gamepad() : keyboard_id;
  HeldKey& held = keys_.try_emplace(name, HeldKey{now, device}).first->second;
  AInputEvent event{.type = AINPUT_EVENT_TYPE_KEY,
                    .device = held.device,
                    .source = on_gamepad ? gamepad_buttons : int{AINPUT_SOURCE_KEYBOARD},
                    .action = down ? AKEY_EVENT_ACTION_DOWN : AKEY_EVENT_ACTION_UP,
                    .flags = action == "cancel" ? AKEY_EVENT_FLAG_CANCELED : 0,
                    .key_code = code,
                    .repeat_count = down ? held.repeats++ : 0,
                    .down_time_ns = held.since_ns,
                    .samples = {{now}}};
  if (!down) keys_.erase(name);
  event.meta_state = meta_state();
  return event;
}

AInputEvent InputDevices::axes(int pad, int action) const {
  return {.device = pad,
          .source = AINPUT_SOURCE_JOYSTICK,
          .action = action,
          .samples = {{now_ns(), {gamepads_.at(pad)}}}};
}

// Android 15 no longer keeps track of sticks, so one that is held just falls silent.
std::vector<AInputEvent> InputDevices::lose_focus() { return cancel(0, api_level() < 35); }

std::vector<AInputEvent> InputDevices::disconnect_gamepad() {
  std::vector<AInputEvent> events = cancel(current_gamepad(), true);
  gamepads_.erase(current_gamepad());
  return events;
}

// The cancel of a stick carries the axes that it last had.
std::vector<AInputEvent> InputDevices::cancel(int pad, bool sticks) {
  std::vector<AInputEvent> events;
  for (const auto& [name, held] : std::map(keys_)) {
    if (pad == 0 || held.device == pad) events.push_back(key("cancel", name));
  }
  for (const auto& [device, state] : gamepads_) {
    if (!sticks || (pad != 0 && device != pad) || state.axes == AInputEvent::Pointer().axes)
      continue;
    events.push_back(axes(device, AMOTION_EVENT_ACTION_CANCEL));
  }
  return events;
}

}  // namespace reprise::sim
