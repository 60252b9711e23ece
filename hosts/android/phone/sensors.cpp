#include "android/phone/sensors.h"

#include <android/sensor.h>

#include <algorithm>
#include <utility>

#include "android/activity/activity_host.h"
#include "android/activity/java_scope.h"
#include "android/services/optional_symbol.h"

namespace reprise::android {
namespace {

constexpr std::array<int, kSensorCount> kTypes = {ASENSOR_TYPE_ACCELEROMETER, ASENSOR_TYPE_GRAVITY,
                                                  ASENSOR_TYPE_GYROSCOPE};
// No callback tells of a half turn of the screen.
constexpr std::chrono::milliseconds kRotationLifetime(250);

ASensorManager* find_manager() {
  auto* for_package =
      optional_symbol<ASensorManager*(const char*)>("ASensorManager_getInstanceForPackage");
  if (for_package == nullptr) {
    return optional_symbol<ASensorManager*()>("ASensorManager_getInstance")();
  }
  JavaScope java(jni());
  jobject name =
      java.call(activity_host().application(), "getPackageName", "()Ljava/lang/String;").l;
  return for_package(java.text(name).c_str());
}

ASensorManager* manager() {
  static ASensorManager* const found = find_manager();
  return found;
}

const ASensor* sensor_at(std::size_t index) {
  if (manager() == nullptr) return nullptr;
  return ASensorManager_getDefaultSensor(manager(), kTypes.at(index));
}

int read_rotation(const Activity& activity) {
  JavaScope java(jni());
  jobject windows =
      java.call(activity.object().get(), "getWindowManager", "()Landroid/view/WindowManager;").l;
  jobject display = java.call(windows, "getDefaultDisplay", "()Landroid/view/Display;").l;
  return java.call(display, "getRotation", "()I").i;
}

}  // namespace

bool has_sensor(Sensor sensor) { return sensor_at(static_cast<std::size_t>(sensor)) != nullptr; }

void Sensors::set_rates(const SensorRates& rates) {
  if (rates == rates_) return;
  if (queue_ == nullptr) {
    const auto ready = [](int /*descriptor*/, int /*events*/, void* self) {
      static_cast<Sensors*>(self)->read_events();
      return 1;
    };
    queue_ = ASensorManager_createEventQueue(manager(), activity_host().ui_looper(),
                                             ALOOPER_POLL_CALLBACK, ready, this);
    if (queue_ == nullptr) return logcat().warning("phone: the sensors cannot be opened");
  }
  for (std::size_t i = 0; i < kSensorCount; ++i) {
    if (rates[i] == rates_[i]) continue;
    const ASensor* sensor = sensor_at(i);
    if (rates[i] == 0) {
      ASensorEventQueue_disableSensor(queue_, sensor);
      last_times_[i] = 0;
      continue;
    }
    if (rates_[i] == 0 && ASensorEventQueue_enableSensor(queue_, sensor) < 0) {
      logcat().warning("phone: a sensor cannot be switched on");
    }
    // Android refuses a period below the sensor's own.
    ASensorEventQueue_setEventRate(queue_, sensor,
                                   std::max(1'000'000 / rates[i], ASensor_getMinDelay(sensor)));
  }
  rates_ = rates;
  if (rates == SensorRates{}) {
    ASensorManager_destroyEventQueue(manager(), std::exchange(queue_, nullptr));
  }
}

void Sensors::read_events() {
  ASensorEvent event;
  // The looper may still call for a queue that a callback before this one has destroyed.
  while (queue_ != nullptr && ASensorEventQueue_getEvents(queue_, &event, 1) > 0) {
    for (std::size_t i = 0; i < kSensorCount; ++i) {
      if (kTypes[i] != event.type || rates_[i] == 0 || !activity_host().is_running()) continue;
      const std::int64_t last = std::exchange(last_times_[i], event.timestamp);
      const float seconds = last == 0 ? 0 : static_cast<float>(event.timestamp - last) * 1e-9F;
      phone_.add_sample(static_cast<Sensor>(i),
                        {to_screen_axes({event.data[0], event.data[1], event.data[2]}), seconds});
    }
  }
}

// Android's axes are those of the device's natural orientation.
Vec3 Sensors::to_screen_axes(Vec3 value) {
  const auto now = std::chrono::steady_clock::now();
  const Activity* activity = activity_host().current_on_ui_thread();
  if (activity != nullptr && now - rotation_read_ > kRotationLifetime) {
    rotation_ = read_rotation(*activity);
    rotation_read_ = now;
  }
  for (int turn = 0; turn < rotation_; ++turn) value = {-value.y, value.x, value.z};
  return value;
}

}  // namespace reprise::android
