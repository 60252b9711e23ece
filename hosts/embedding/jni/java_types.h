#pragma once

// How a C type looks in Java. Each JNI signature is derived from C types through JavaType, so none
// is written by hand, and a Java declaration that disagrees fails as the library loads.

#include <jni.h>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>

namespace reprise::jni {

// A string that is joined at compile time.
template <std::size_t Size>
struct Text {
  constexpr Text() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a literal is a template's argument.
  constexpr Text(const char (&literal)[Size]) { std::copy_n(literal, Size, chars); }

  template <std::size_t Other>
  constexpr Text<Size + Other - 1> operator+(const Text<Other>& other) const {
    Text<Size + Other - 1> joined;
    std::copy_n(other.chars, Other, std::copy_n(chars, Size - 1, joined.chars));
    return joined;
  }

  char chars[Size]{};
};

// A Java exception is pending, so no more JNI calls may be made.
struct JavaThrew : std::exception {};

inline void check(JNIEnv* env) {
  if (env->ExceptionCheck() == JNI_TRUE) throw JavaThrew();
}

template <class Value>
Value checked(JNIEnv* env, Value value) {
  check(env);
  return value;
}

// For a thread with no Java caller, to which nothing can be thrown.
inline void log_pending_exception(JNIEnv* env) {
  if (env->ExceptionCheck() == JNI_FALSE) return;
  env->ExceptionDescribe();
  env->ExceptionClear();
}

// Frees the local references that are made while it lives.
class LocalFrame {
 public:
  explicit LocalFrame(JNIEnv* env) : env_(env) {
    if (env->PushLocalFrame(16) != JNI_OK) throw JavaThrew();
  }
  ~LocalFrame() {
    if (env_ != nullptr) env_->PopLocalFrame(nullptr);
  }
  LocalFrame(const LocalFrame&) = delete;
  LocalFrame& operator=(const LocalFrame&) = delete;

  // Ends the frame early, and frees all but this one.
  jobject leave_with(jobject kept) {
    kept = env_->PopLocalFrame(kept);
    env_ = nullptr;
    return kept;
  }

 private:
  JNIEnv* env_;
};

// Each has `Jni`, the type that crosses, and its kDescriptor. One that can go to C has `from_java`,
// whose result converts to T, and one that can go to Java has `to_java`.
template <class T>
struct JavaType;

template <>
struct JavaType<void> {
  using Jni = void;
  static constexpr Text kDescriptor = "V";
};

template <class T, class JniType, Text Descriptor>
struct JavaNumber {
  using Jni = JniType;
  static constexpr Text kDescriptor = Descriptor;
  static T from_java(JNIEnv* /*env*/, Jni value) { return static_cast<T>(value); }
  static Jni to_java(JNIEnv* /*env*/, T value) { return static_cast<Jni>(value); }
};

template <std::integral T>
  requires(sizeof(T) == 4)
struct JavaType<T> : JavaNumber<T, jint, "I"> {};
template <std::integral T>
  requires(sizeof(T) == 8)
struct JavaType<T> : JavaNumber<T, jlong, "J"> {};
template <>
struct JavaType<float> : JavaNumber<float, jfloat, "F"> {};

// A local reference that crosses as it is.
template <Text Descriptor>
struct Reference {
  JNIEnv* env;
  jobject object;
};
template <Text Class>
using Object = Reference<Text("L") + Class + Text(";")>;
using ByteArray = Reference<"[B">;

template <Text Descriptor>
struct JavaType<Reference<Descriptor>> {
  using Jni = jobject;
  static constexpr Text kDescriptor = Descriptor;
  static Reference<Descriptor> from_java(JNIEnv* env, jobject object) { return {env, object}; }
  static jobject to_java(JNIEnv* /*env*/, Reference<Descriptor> value) { return value.object; }
};

template <class Returned, class... Parameters>
constexpr Text kSignature = (Text("(") + ... + JavaType<Parameters>::kDescriptor) + Text(")") +
                            JavaType<Returned>::kDescriptor;

// Text is converted by Java's String, since JNI's own variant of UTF-8 mangles emoji.
std::string utf8_of(JNIEnv* env, jobject string);
jobject string_of(JNIEnv* env, std::string_view utf8);

template <>
struct JavaType<std::string> {
  using Jni = jobject;
  static constexpr Text kDescriptor = "Ljava/lang/String;";
  static std::string from_java(JNIEnv* env, jobject string) { return utf8_of(env, string); }
  static jobject to_java(JNIEnv* env, std::string_view text) { return string_of(env, text); }
};
template <>
struct JavaType<std::string_view> : JavaType<std::string> {};

// Null stays null.
template <>
struct JavaType<const char*> : JavaType<std::string> {
  struct Owned {
    std::optional<std::string> text;
    // NOLINTNEXTLINE(google-explicit-constructor)
    operator const char*() const { return text ? text->c_str() : nullptr; }
  };
  static Owned from_java(JNIEnv* env, jobject string) {
    return string == nullptr ? Owned{} : Owned{utf8_of(env, string)};
  }
  static jobject to_java(JNIEnv* env, const char* text) {
    return text == nullptr ? nullptr : string_of(env, text);
  }
};

// Calls a void method of `target`, on any thread that is attached. Returns false, with the cause
// logged, if the method threw or Java had no room for the arguments.
template <class... Arguments>
bool call_method(JNIEnv* env, jobject target, const char* name, Arguments... arguments) noexcept {
  try {
    const LocalFrame frame(env);
    jmethodID method = checked(env, env->GetMethodID(env->GetObjectClass(target), name,
                                                     kSignature<void, Arguments...>.chars));
    env->CallVoidMethod(target, method, JavaType<Arguments>::to_java(env, arguments)...);
    check(env);
    return true;
  } catch (const JavaThrew&) {
    log_pending_exception(env);
    return false;
  }
}

}  // namespace reprise::jni
