#pragma once

// Text crosses JNI as UTF-8 in byte arrays: JNI's own strings use a variant that mangles emoji.

#include <jni.h>

#include <string>
#include <string_view>

namespace reprise::jni {

// Empty for null.
inline std::string text_of(JNIEnv* env, jbyteArray array) {
  if (array == nullptr) return {};
  std::string text(env->GetArrayLength(array), '\0');
  env->GetByteArrayRegion(array, 0, static_cast<jsize>(text.size()),
                          reinterpret_cast<jbyte*>(text.data()));
  return text;
}

// A local reference; null, with an exception pending, if Java is out of memory.
inline jbyteArray array_of(JNIEnv* env, std::string_view bytes) {
  const auto size = static_cast<jsize>(bytes.size());
  jbyteArray array = env->NewByteArray(size);
  if (array != nullptr && size != 0) {
    env->SetByteArrayRegion(array, 0, size, reinterpret_cast<const jbyte*>(bytes.data()));
  }
  return array;
}

// For a thread with no Java caller, to which nothing can be thrown.
inline void log_pending_exception(JNIEnv* env) {
  if (env->ExceptionCheck() == JNI_FALSE) return;
  env->ExceptionDescribe();
  env->ExceptionClear();
}

}  // namespace reprise::jni
