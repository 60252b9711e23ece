#pragma once

#include <array>
#include <chrono>
#include <cstdint>

#include "host/phone_base.h"

struct ASensorEventQueue;

namespace reprise::android {

// Samples a second, by Sensor; zero is off.
using SensorRates = std::array<int, kSensorCount>;

// Any thread.
bool has_sensor(Sensor sensor);

// Reads the motion sensors on the UI thread's looper. With none on, it holds no connection.
// Thread: UI. Lifetime: the process's.
class Sensors {
 public:
  explicit Sensors(PhoneBase& phone) : phone_(phone) {}

  void set_rates(const SensorRates& rates);
  void forget_rotation() { rotation_read_ = {}; }

 private:
  void read_events();
  Vec3 to_screen_axes(Vec3 value);

  PhoneBase& phone_;
  ASensorEventQueue* queue_ = nullptr;
  SensorRates rates_{};
  std::array<std::int64_t, kSensorCount> last_times_{};
  int rotation_ = 0;
  std::chrono::steady_clock::time_point rotation_read_;
};

}  // namespace reprise::android
