#pragma once

// The parts of the phone that use power while they are on. Thread: any.

#include <array>
#include <chrono>
#include <string>
#include <string_view>

namespace reprise::sim {

// Until then the runner hears, every 20 ms, that the part is on. While the game is paused that is a
// violation of this kind. `part` tells one from another, and `what` is the violation's message.
void keep_on(const void* part, std::string_view kind, std::string what,
             std::chrono::steady_clock::time_point until);
void switch_off(const void* part);
bool is_on(const void* part);

// By the names that the steps use.
void set_sensor_value(std::string_view name, std::array<float, 3> value);
void remove_gyroscope();
bool is_sensor_on(std::string_view name);

}  // namespace reprise::sim
