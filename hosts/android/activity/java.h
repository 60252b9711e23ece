#pragma once

#include <string>

#include "reprise/android.h"

namespace reprise::android {

// As jni(). Null if the thread cannot be attached.
JNIEnv* attach_thread(JavaVM* vm);

// May be released on any thread. Null for a null object.
JavaRef global_ref(JNIEnv* env, jobject object);

// Calls a method that takes nothing and returns an object. Null if it fails, with nothing thrown.
JavaRef call_getter(JNIEnv* env, jobject object, const char* name, const char* signature);

JavaRef asset_manager_of(JNIEnv* env, jobject context);
std::string cache_path_of(JNIEnv* env, jobject context);

}  // namespace reprise::android
