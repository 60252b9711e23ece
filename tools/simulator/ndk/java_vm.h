#pragma once

// A JavaVM with no Java behind it. Every class, method and field exists; calls return zero, false
// or an object that passes for an empty string or array. A few that games rely on have answers.

#include <jni.h>

#include "simulator/ndk/activity_handles.h"

namespace reprise::sim {

JavaVM* java_vm();
// Attaches the calling thread.
JNIEnv* java_env();
// An object whose methods read and change `status`.
jobject make_java_activity(ActivityStatus* status);

}  // namespace reprise::sim
