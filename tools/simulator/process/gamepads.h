#pragma once

#include <string>

#include "simulator/scenario/step.h"

// The gamepads that are connected to the phone. Where the simulator plays Reprise's Java layer,
// the game hears of them as from InputManager, and can run their motors. Thread: UI.
namespace reprise::sim {

// Before the game is loaded.
void answer_gamepad_calls();
// The device id of the pad that was connected last. If there is none, one is connected.
int current_gamepad();
void disconnect_current_gamepad();
// Whether it was `gamepad_connect` or `expect rumble`.
bool play_gamepad_step(const Step& step);
// After each change. A motor that runs while no activity is resumed is a violation.
void set_any_activity_resumed(bool resumed);

}  // namespace reprise::sim
