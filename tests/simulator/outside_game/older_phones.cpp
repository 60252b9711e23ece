// Compiles with the NDK for API 24, where this call is not deprecated and <cstdio> is not needed.

#include <android/sensor.h>

#include <cstring>

void print_sensor_manager() { printf("%p\n", static_cast<void*>(ASensorManager_getInstance())); }
