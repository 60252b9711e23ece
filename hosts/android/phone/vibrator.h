#pragma once

#include <optional>

#include "reprise/phone.h"

namespace reprise::android {

// With no time it stops the motor.
struct Vibration {
  int milliseconds = 0;
  int amplitude = 0;             // From 1 to 255.
  std::optional<Haptic> effect;  // In place of those, where Android has it.
};

Vibration vibration_of(Haptic effect);
// Any thread. Unsupported without a motor, and Denied without the permission.
Result<> check_vibrator();
// UI thread.
void play_vibration(const Vibration& vibration);

}  // namespace reprise::android
