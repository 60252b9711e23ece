#pragma once

#include <map>
#include <string>
#include <vector>

#include "simulator/ndk/input.h"
#include "simulator/scenario/step.h"

namespace reprise::sim {

// A touchscreen, a keyboard and a gamepad. They remember what is held, since Android's events
// list every finger and every axis.
class InputDevices {
 public:
  // For `touch`, `swipe`, `key` and `axis`.
  AInputEvent event_for(const Step& step);
  // The events with which Android ends what is held.
  std::vector<AInputEvent> lose_focus();
  std::vector<AInputEvent> disconnect_gamepad();

 private:
  struct HeldKey {
    std::int64_t since_ns = 0;
    int repeats = 0;
  };

  AInputEvent touch(const std::string& action, int id, float x, float y, int history);
  AInputEvent key(const std::string& action, const std::string& name);
  AInputEvent axes(int action) const;
  std::vector<AInputEvent> cancel(bool keyboard, bool sticks);

  std::vector<AInputEvent::Pointer> fingers_;
  std::int64_t touched_since_ns_ = 0;
  std::map<std::string, HeldKey> keys_;
  AInputEvent::Pointer gamepad_;
  int gamepad_id_ = 3;  // After the keyboard and the touchscreen.
};

}  // namespace reprise::sim
