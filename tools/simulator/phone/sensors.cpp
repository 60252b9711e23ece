// Sensors that report, at the rate asked for, the value that a step last gave them.

#include <android/sensor.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <ctime>
#include <iterator>
#include <map>
#include <mutex>
#include <set>

#include "simulator/phone/hardware.h"

struct ASensor {
  int type;
  const char* name;
  const char* type_name;
};
struct ASensorManager {};

struct ASensorEventQueue {
  struct Enabled {
    std::int64_t period_ns = 0;
    std::int64_t due_ns = 0;
  };

  ALooper* looper = nullptr;
  int timer = -1;  // Readable while an event is due.
  std::map<const ASensor*, Enabled> enabled;
};

namespace {

constexpr int min_delay_us = 5000;
constexpr int default_delay_us = 200'000;  // SENSOR_DELAY_NORMAL

constexpr ASensor accelerometer{ASENSOR_TYPE_ACCELEROMETER, "accelerometer",
                                "android.sensor.accelerometer"};
constexpr ASensor compass{ASENSOR_TYPE_MAGNETIC_FIELD, "compass", "android.sensor.magnetic_field"};
constexpr ASensor gravity{ASENSOR_TYPE_GRAVITY, "gravity", "android.sensor.gravity"};
constexpr ASensor gyroscope{ASENSOR_TYPE_GYROSCOPE, "gyroscope", "android.sensor.gyroscope"};
// The one that a phone may lack is last.
constexpr ASensorRef sensors[] = {&accelerometer, &compass, &gravity, &gyroscope};

struct Motion {
  std::mutex mutex;  // Guards the queues too.
  std::size_t count = std::size(sensors);
  // The phone lies on its back.
  std::map<std::string, std::array<float, 3>, std::less<>> values = {
      {"accelerometer", {0, 0, 9.81F}}, {"gravity", {0, 0, 9.81F}}};
  std::set<ASensorEventQueue*> queues;
};

Motion& motion() {
  static auto* const instance = new Motion;
  return *instance;
}

ASensorManager the_manager;

std::int64_t now_ns() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * std::int64_t{1'000'000'000} + now.tv_nsec;
}

void set_timer(const ASensorEventQueue& queue) {
  std::int64_t first = 0;
  for (const auto& [sensor, it] : queue.enabled) {
    first = first == 0 ? it.due_ns : std::min(first, it.due_ns);
  }
  const itimerspec time{.it_value = {static_cast<time_t>(first / 1'000'000'000),
                                     static_cast<long>(first % 1'000'000'000)}};
  timerfd_settime(queue.timer, TFD_TIMER_ABSTIME, &time, nullptr);
}

int enable(ASensorEventQueue* queue, const ASensor* sensor, int period_us) {
  if (queue == nullptr || sensor == nullptr || period_us < 0) return -EINVAL;
  const std::lock_guard lock(motion().mutex);
  ASensorEventQueue::Enabled& it = queue->enabled[sensor];
  it = {std::max(period_us, min_delay_us) * std::int64_t{1000}, now_ns()};
  reprise::sim::keep_on(&it, "sensor_in_background",
                        "the " + std::string(sensor->name) + " sensor was still on",
                        std::chrono::steady_clock::time_point::max());
  set_timer(*queue);
  return 0;
}

}  // namespace

void reprise::sim::set_sensor_value(std::string_view name, std::array<float, 3> value) {
  const std::lock_guard lock(motion().mutex);
  motion().values[std::string(name)] = value;
}

void reprise::sim::remove_gyroscope() {
  const std::lock_guard lock(motion().mutex);
  motion().count = std::size(sensors) - 1;
}

bool reprise::sim::is_sensor_on(std::string_view name) {
  const std::lock_guard lock(motion().mutex);
  for (const ASensorEventQueue* queue : motion().queues) {
    for (const auto& [sensor, it] : queue->enabled) {
      if (sensor->name == name) return true;
    }
  }
  return false;
}

extern "C" {

ASensorManager* ASensorManager_getInstance() { return &the_manager; }
ASensorManager* ASensorManager_getInstanceForPackage(const char*) { return &the_manager; }

int ASensorManager_getSensorList(ASensorManager*, ASensorList* list) {
  if (list != nullptr) *list = sensors;
  const std::lock_guard lock(motion().mutex);
  return static_cast<int>(motion().count);
}

const ASensor* ASensorManager_getDefaultSensor(ASensorManager* manager, int type) {
  for (int i = 0; i < ASensorManager_getSensorList(manager, nullptr); ++i) {
    if (sensors[i]->type == type) return sensors[i];
  }
  return nullptr;
}

const ASensor* ASensorManager_getDefaultSensorEx(ASensorManager* manager, int type, bool wakes) {
  return wakes ? nullptr : ASensorManager_getDefaultSensor(manager, type);
}

ASensorEventQueue* ASensorManager_createEventQueue(ASensorManager*, ALooper* looper, int ident,
                                                   ALooper_callbackFunc callback, void* data) {
  if (looper == nullptr) return nullptr;
  auto* queue =
      new ASensorEventQueue{looper, timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK)};
  ALooper_acquire(looper);
  ALooper_addFd(looper, queue->timer, ident, ALOOPER_EVENT_INPUT, callback, data);
  const std::lock_guard lock(motion().mutex);
  motion().queues.insert(queue);
  return queue;
}

int ASensorManager_destroyEventQueue(ASensorManager*, ASensorEventQueue* queue) {
  const std::lock_guard lock(motion().mutex);
  if (motion().queues.erase(queue) == 0) return -EINVAL;
  for (const auto& [sensor, it] : queue->enabled) reprise::sim::switch_off(&it);
  ALooper_removeFd(queue->looper, queue->timer);
  ALooper_release(queue->looper);
  close(queue->timer);
  delete queue;
  return 0;
}

int ASensorEventQueue_registerSensor(ASensorEventQueue* queue, const ASensor* sensor,
                                     int32_t period_us, int64_t /*latency_us*/) {
  return enable(queue, sensor, period_us);
}

int ASensorEventQueue_enableSensor(ASensorEventQueue* queue, const ASensor* sensor) {
  return enable(queue, sensor, default_delay_us);
}

int ASensorEventQueue_disableSensor(ASensorEventQueue* queue, const ASensor* sensor) {
  if (queue == nullptr || sensor == nullptr) return -EINVAL;
  const std::lock_guard lock(motion().mutex);
  if (const auto it = queue->enabled.extract(sensor)) reprise::sim::switch_off(&it.mapped());
  set_timer(*queue);
  return 0;
}

int ASensorEventQueue_setEventRate(ASensorEventQueue* queue, const ASensor* sensor,
                                   int32_t period_us) {
  if (queue == nullptr || period_us < min_delay_us) return -EINVAL;
  const std::lock_guard lock(motion().mutex);
  const auto found = queue->enabled.find(sensor);
  if (found == queue->enabled.end()) return -EINVAL;
  found->second.period_ns = period_us * std::int64_t{1000};
  return 0;
}

int ASensorEventQueue_hasEvents(ASensorEventQueue* queue) {
  if (queue == nullptr) return -EINVAL;
  const std::lock_guard lock(motion().mutex);
  return std::ranges::any_of(queue->enabled,
                             [](const auto& it) { return it.second.due_ns <= now_ns(); });
}

ssize_t ASensorEventQueue_getEvents(ASensorEventQueue* queue, ASensorEvent* events, size_t room) {
  if (queue == nullptr || events == nullptr) return -EINVAL;
  const std::lock_guard lock(motion().mutex);
  const std::int64_t now = now_ns();
  std::size_t count = 0;
  for (auto& [sensor, it] : queue->enabled) {
    if (it.due_ns > now || count == room) continue;
    ASensorEvent& event = events[count++] = {};
    event.version = sizeof event;
    event.type = sensor->type;
    event.timestamp = now;
    std::ranges::copy(motion().values[sensor->name], event.data);
    it.due_ns = now + it.period_ns;
  }
  set_timer(*queue);
  return static_cast<ssize_t>(count);
}

const char* ASensor_getName(const ASensor* sensor) { return sensor->name; }
const char* ASensor_getVendor(const ASensor*) { return "Reprise"; }
int ASensor_getType(const ASensor* sensor) { return sensor->type; }
float ASensor_getResolution(const ASensor*) { return 0.01F; }
int ASensor_getMinDelay(const ASensor*) { return min_delay_us; }
int ASensor_getFifoMaxEventCount(const ASensor*) { return 0; }
int ASensor_getFifoReservedEventCount(const ASensor*) { return 0; }
int ASensor_getReportingMode(const ASensor*) { return AREPORTING_MODE_CONTINUOUS; }
const char* ASensor_getStringType(const ASensor* sensor) { return sensor->type_name; }
bool ASensor_isWakeUpSensor(const ASensor*) { return false; }

}  // extern "C"
