#pragma once

#include <jni.h>

#include <cstdarg>
#include <string>
#include <string_view>

namespace reprise::android {

// A run of JNI calls, whose local references last as long as it does. A call on a null object gives
// zero. So does every call after one that throws, and the exception is cleared.
// Thread: that of `env`.
class JavaScope {
 public:
  explicit JavaScope(JNIEnv* env);
  ~JavaScope();
  JavaScope(const JavaScope&) = delete;
  JavaScope& operator=(const JavaScope&) = delete;

  // The arguments must have the signature's types. The result may be void, an object, a boolean,
  // an int or a float.
  jvalue call(jobject object, const char* name, const char* signature, ...);
  // These two find only the system's classes.
  jvalue call_static(const char* type, const char* name, const char* signature, ...);
  jobject make(const char* type, const char* signature, ...);
  int get_int(jobject object, const char* field);
  void set_int(jobject object, const char* field, int value);

  // In real UTF-8, which JNI's own variant is not.
  jobject string(std::string_view text);
  std::string text(jobject string);
  // A String[] of one.
  jobject array_of(std::string_view text);
  // Context.getSystemService.
  jobject service(jobject context, const char* name);

  // The exception's class and message; empty if there was none.
  const std::string& thrown() const { return thrown_; }

 private:
  bool is_sound();
  jclass find(const char* type);

  JNIEnv* env_;
  bool has_frame_;
  std::string thrown_;
};

}  // namespace reprise::android
