#pragma once

#include <string>

#include "reprise/android.h"

namespace reprise::android {

// As jni(). Null if the thread cannot be attached.
JNIEnv* attach_thread(JavaVM* vm);

// May be released on any thread. Null for a null object.
JavaRef global_ref(JNIEnv* env, jobject object);

// These call an object's method. If the object is null, or the method is missing or throws, they
// give null or zero, with nothing thrown.
JavaRef call_getter(JNIEnv* env, jobject object, const char* name, const char* signature,
                    jvalue argument = {});
bool ask_boolean(JNIEnv* env, jobject object, const char* name);
int ask_int(JNIEnv* env, jobject object, const char* name);

// The same, for a field.
int get_int_field(JNIEnv* env, jobject object, const char* name);
void set_int_field(JNIEnv* env, jobject object, const char* name, int value);

JavaRef asset_manager_of(JNIEnv* env, jobject context);
std::string cache_path_of(JNIEnv* env, jobject context);

}  // namespace reprise::android
