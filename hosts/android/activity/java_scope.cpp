#include "android/activity/java_scope.h"

#include <cstring>

namespace reprise::android {
namespace {

constexpr jint kLocalReferences = 64;

char result_type(const char* signature) { return std::strchr(signature, ')')[1]; }

}  // namespace

JavaScope::JavaScope(JNIEnv* env)
    : env_(env), has_frame_(env != nullptr && env->PushLocalFrame(kLocalReferences) == JNI_OK) {
  if (env == nullptr) thrown_ = "the thread cannot be attached to Java";
}

JavaScope::~JavaScope() {
  if (has_frame_) env_->PopLocalFrame(nullptr);
}

bool JavaScope::is_sound() {
  if (!thrown_.empty()) return false;
  if (env_->ExceptionCheck() == JNI_FALSE) return true;
  jthrowable exception = env_->ExceptionOccurred();
  env_->ExceptionClear();
  thrown_ = "a Java exception";
  jmethodID describe =
      env_->GetMethodID(env_->GetObjectClass(exception), "toString", "()Ljava/lang/String;");
  auto* description = static_cast<jstring>(env_->CallObjectMethod(exception, describe));
  const bool described = env_->ExceptionCheck() == JNI_FALSE && description != nullptr;
  if (const char* chars = described ? env_->GetStringUTFChars(description, nullptr) : nullptr) {
    if (*chars != '\0') thrown_.assign(chars, std::strcspn(chars, "\n"));
    env_->ReleaseStringUTFChars(description, chars);
  }
  env_->ExceptionClear();
  return false;
}

jclass JavaScope::find(const char* type) {
  jclass found = is_sound() ? env_->FindClass(type) : nullptr;
  return is_sound() ? found : nullptr;
}

jvalue JavaScope::call(jobject object, const char* name, const char* signature, ...) {
  jvalue result{.j = 0};
  if (object == nullptr || !is_sound()) return result;
  jclass type = env_->GetObjectClass(object);
  jmethodID method = env_->GetMethodID(type, name, signature);
  env_->DeleteLocalRef(type);
  if (!is_sound()) return result;
  va_list arguments;
  va_start(arguments, signature);
  switch (result_type(signature)) {
    case 'V':
      env_->CallVoidMethodV(object, method, arguments);
      break;
    case 'Z':
      result.z = env_->CallBooleanMethodV(object, method, arguments);
      break;
    case 'I':
      result.i = env_->CallIntMethodV(object, method, arguments);
      break;
    case 'F':
      result.f = env_->CallFloatMethodV(object, method, arguments);
      break;
    default:
      result.l = env_->CallObjectMethodV(object, method, arguments);
  }
  va_end(arguments);
  return is_sound() ? result : jvalue{.j = 0};
}

jvalue JavaScope::call_static(const char* type, const char* name, const char* signature, ...) {
  jvalue result{.j = 0};
  jclass found = find(type);
  jmethodID method = found != nullptr ? env_->GetStaticMethodID(found, name, signature) : nullptr;
  if (!is_sound()) return result;
  va_list arguments;
  va_start(arguments, signature);
  switch (result_type(signature)) {
    case 'V':
      env_->CallStaticVoidMethodV(found, method, arguments);
      break;
    case 'Z':
      result.z = env_->CallStaticBooleanMethodV(found, method, arguments);
      break;
    case 'I':
      result.i = env_->CallStaticIntMethodV(found, method, arguments);
      break;
    case 'F':
      result.f = env_->CallStaticFloatMethodV(found, method, arguments);
      break;
    default:
      result.l = env_->CallStaticObjectMethodV(found, method, arguments);
  }
  va_end(arguments);
  return is_sound() ? result : jvalue{.j = 0};
}

jobject JavaScope::make(const char* type, const char* signature, ...) {
  jclass found = find(type);
  jmethodID method = found != nullptr ? env_->GetMethodID(found, "<init>", signature) : nullptr;
  if (!is_sound()) return nullptr;
  va_list arguments;
  va_start(arguments, signature);
  jobject made = env_->NewObjectV(found, method, arguments);
  va_end(arguments);
  env_->DeleteLocalRef(found);
  return is_sound() ? made : nullptr;
}

int JavaScope::get_int(jobject object, const char* field) {
  if (object == nullptr || !is_sound()) return 0;
  jfieldID id = env_->GetFieldID(env_->GetObjectClass(object), field, "I");
  return is_sound() ? env_->GetIntField(object, id) : 0;
}

void JavaScope::set_int(jobject object, const char* field, int value) {
  if (object == nullptr || !is_sound()) return;
  jfieldID id = env_->GetFieldID(env_->GetObjectClass(object), field, "I");
  if (is_sound()) env_->SetIntField(object, id, value);
}

jobject JavaScope::string(std::string_view text) {
  const auto size = static_cast<jsize>(text.size());
  jbyteArray bytes = is_sound() ? env_->NewByteArray(size) : nullptr;
  if (!is_sound()) return nullptr;
  if (size != 0) {
    env_->SetByteArrayRegion(bytes, 0, size, reinterpret_cast<const jbyte*>(text.data()));
  }
  return make("java/lang/String", "([BLjava/lang/String;)V", bytes, env_->NewStringUTF("UTF-8"));
}

std::string JavaScope::text(jobject string) {
  if (string == nullptr || !is_sound()) return {};
  auto* bytes = static_cast<jbyteArray>(
      call(string, "getBytes", "(Ljava/lang/String;)[B", env_->NewStringUTF("UTF-8")).l);
  if (bytes == nullptr) return {};
  const jsize size = env_->GetArrayLength(bytes);
  std::string text(size, '\0');
  env_->GetByteArrayRegion(bytes, 0, size, reinterpret_cast<jbyte*>(text.data()));
  return text;
}

jobject JavaScope::array_of(std::string_view text) {
  jobject element = string(text);
  jclass type = find("java/lang/String");
  jobject array = type != nullptr ? env_->NewObjectArray(1, type, element) : nullptr;
  return is_sound() ? array : nullptr;
}

jobject JavaScope::service(jobject context, const char* name) {
  if (!is_sound()) return nullptr;
  return call(context, "getSystemService", "(Ljava/lang/String;)Ljava/lang/Object;",
              env_->NewStringUTF(name))
      .l;
}

}  // namespace reprise::android
