#include "simulator/process/gamepads.h"

#include <algorithm>
#include <map>

#include "simulator/extension.h"
#include "simulator/ndk/device.h"
#include "simulator/ndk/java_methods.h"

namespace reprise::sim {
namespace {

// As the MotionRange of most pads has it.
constexpr float flat = 0.12F;

struct Gamepads {
  std::map<int, Clock::time_point> rumbling_until;  // Of each that is connected, by its id.
  int next_id = 3;  // After the keyboard and the touchscreen. Android numbers each connection anew.
  bool any_activity_resumed = false;
};

Gamepads& gamepads() {
  static auto* const pads = new Gamepads;
  return *pads;
}

bool any_rumbles() {
  return std::ranges::any_of(gamepads().rumbling_until,
                             [](const auto& pad) { return pad.second > Clock::now(); });
}

void check_motors() {
  if (gamepads().any_activity_resumed || !any_rumbles()) return;
  report_violation("rumble_while_paused", "a gamepad rumbles while no activity is resumed");
}

template <class... Arguments>
void tell_game(const char* name, Arguments... arguments) {
  auto* function = reinterpret_cast<void (*)(Arguments...)>(game_export(name));
  if (function == nullptr || !has_java_layer()) return;
  const UiCall timed("gamepad");
  function(arguments...);
}

void connect(const std::string& name) {
  const int id = gamepads().next_id++;
  gamepads().rumbling_until[id] = {};
  tell_game("reprise_game_gamepad_added", id, name.c_str(), name.size(), true, flat);
}

jvalue rumble(const JavaCall& call) {
  const auto whole = [&](std::size_t index) { return static_cast<int>(call.number(index)); };
  const auto pad = gamepads().rumbling_until.find(whole(0));
  if (pad == gamepads().rumbling_until.end()) return {};
  pad->second = Clock::now() + std::chrono::milliseconds(whole(3));
  log_line("Vibrator", "gamepad " + std::to_string(whole(0)) + " low=" + std::to_string(whole(1)) +
                           " high=" + std::to_string(whole(2)) + " ms=" + std::to_string(whole(3)));
  check_motors();
  return {};
}

}  // namespace

void answer_gamepad_calls() { answer_java("onRumble", rumble); }

int current_gamepad() {
  if (gamepads().rumbling_until.empty()) connect("Simulated gamepad");
  return gamepads().rumbling_until.rbegin()->first;
}

void disconnect_current_gamepad() {
  const int id = current_gamepad();
  gamepads().rumbling_until.erase(id);
  tell_game("reprise_game_input_device_removed", id);
}

bool play_gamepad_step(const Step& step) {
  if (step.name == "gamepad_connect") {
    connect(step.arguments[0]);
  } else if (step.name == "expect rumble") {
    const bool on = step.arguments[0] == "on";
    expect_eventually([on] { return any_rumbles() == on; },
                      on ? "no gamepad rumbles" : "a gamepad still rumbles");
  } else {
    return false;
  }
  return true;
}

void set_any_activity_resumed(bool resumed) {
  gamepads().any_activity_resumed = resumed;
  if (!resumed) check_motors();
}

}  // namespace reprise::sim
