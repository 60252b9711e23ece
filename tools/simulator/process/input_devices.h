#pragma once

#include <map>
#include <string>
#include <vector>

#include "simulator/ndk/input.h"
#include "simulator/scenario/step.h"

namespace reprise::sim {

// A touchscreen, a keyboard, a mouse and the gamepads. They remember what is held, since Android's
// events list every finger and every axis.
class InputDevices {
 public:
  // For a step that Step::is_input_event.
  std::vector<AInputEvent> events_for(const Step& step);
  // The events with which Android ends what is held.
  std::vector<AInputEvent> lose_focus();
  std::vector<AInputEvent> disconnect_gamepad();

 private:
  struct HeldKey {
    std::int64_t since_ns = 0;
    int device = 0;
    int repeats = 0;
  };

  AInputEvent touch(const std::string& action, int id, float x, float y, int history);
  AInputEvent key(const std::string& action, const std::string& name);
  std::vector<AInputEvent> tap(float x, float y);
  std::vector<AInputEvent> mouse_button(bool down, const std::string& name);
  AInputEvent mouse(int action, int action_button = 0) const;
  AInputEvent axes(int pad, int action) const;
  // Of one pad, or with 0 of every device.
  std::vector<AInputEvent> cancel(int pad, bool sticks);
  int meta_state() const;

  std::vector<AInputEvent::Pointer> fingers_;
  std::int64_t touched_since_ns_ = 0;
  std::map<std::string, HeldKey> keys_;
  std::map<int, AInputEvent::Pointer> gamepads_;  // By device.
  AInputEvent::Pointer cursor_;
  int buttons_ = 0;
};

}  // namespace reprise::sim
