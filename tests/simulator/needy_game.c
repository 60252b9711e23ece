/* A game that uses parts of the NDK that the simulator lacks. */

#include <android/native_activity.h>

void* AMediaCodec_createDecoderByType(const char* type);
void* ACameraManager_create(void);

JNIEXPORT void ANativeActivity_onCreate(ANativeActivity* activity, void* state, size_t size) {
  (void)state;
  activity->instance = size > 0 ? ACameraManager_create() : AMediaCodec_createDecoderByType("");
}
