// Sensors that exist and can be enabled, but never have an event.

#include <android/sensor.h>

#include <iterator>

struct ASensor {
  int type;
  const char* name;
  const char* type_name;
};
struct ASensorManager {};
struct ASensorEventQueue {};

namespace {

constexpr ASensor accelerometer{ASENSOR_TYPE_ACCELEROMETER, "Idle accelerometer",
                                "android.sensor.accelerometer"};
constexpr ASensor compass{ASENSOR_TYPE_MAGNETIC_FIELD, "Idle compass",
                          "android.sensor.magnetic_field"};
constexpr ASensor gyroscope{ASENSOR_TYPE_GYROSCOPE, "Idle gyroscope", "android.sensor.gyroscope"};
constexpr ASensorRef sensors[] = {&accelerometer, &compass, &gyroscope};

ASensorManager the_manager;

}  // namespace

extern "C" {

ASensorManager* ASensorManager_getInstance() { return &the_manager; }
ASensorManager* ASensorManager_getInstanceForPackage(const char*) { return &the_manager; }

int ASensorManager_getSensorList(ASensorManager*, ASensorList* list) {
  if (list != nullptr) *list = sensors;
  return std::size(sensors);
}

const ASensor* ASensorManager_getDefaultSensor(ASensorManager*, int type) {
  for (const ASensor* sensor : sensors) {
    if (sensor->type == type) return sensor;
  }
  return nullptr;
}

const ASensor* ASensorManager_getDefaultSensorEx(ASensorManager* manager, int type, bool wakes) {
  return wakes ? nullptr : ASensorManager_getDefaultSensor(manager, type);
}

ASensorEventQueue* ASensorManager_createEventQueue(ASensorManager*, ALooper*, int,
                                                   ALooper_callbackFunc, void*) {
  return new ASensorEventQueue;
}

int ASensorManager_destroyEventQueue(ASensorManager*, ASensorEventQueue* queue) {
  delete queue;
  return 0;
}

int ASensorEventQueue_registerSensor(ASensorEventQueue*, const ASensor*, int32_t, int64_t) {
  return 0;
}
int ASensorEventQueue_enableSensor(ASensorEventQueue*, const ASensor*) { return 0; }
int ASensorEventQueue_disableSensor(ASensorEventQueue*, const ASensor*) { return 0; }
int ASensorEventQueue_setEventRate(ASensorEventQueue*, const ASensor*, int32_t) { return 0; }
int ASensorEventQueue_hasEvents(ASensorEventQueue*) { return 0; }
ssize_t ASensorEventQueue_getEvents(ASensorEventQueue*, ASensorEvent*, size_t) { return 0; }

const char* ASensor_getName(const ASensor* sensor) { return sensor->name; }
const char* ASensor_getVendor(const ASensor*) { return "Reprise"; }
int ASensor_getType(const ASensor* sensor) { return sensor->type; }
float ASensor_getResolution(const ASensor*) { return 0.01F; }
int ASensor_getMinDelay(const ASensor*) { return 10'000; }
int ASensor_getFifoMaxEventCount(const ASensor*) { return 0; }
int ASensor_getFifoReservedEventCount(const ASensor*) { return 0; }
int ASensor_getReportingMode(const ASensor*) { return AREPORTING_MODE_CONTINUOUS; }
const char* ASensor_getStringType(const ASensor* sensor) { return sensor->type_name; }
bool ASensor_isWakeUpSensor(const ASensor*) { return false; }

}  // extern "C"
