#include "embedding/jni/java_types.h"

namespace reprise::jni {

std::string utf8_of(JNIEnv* env, jobject string) {
  const LocalFrame frame(env);
  jmethodID encode = checked(env, env->GetMethodID(env->GetObjectClass(string), "getBytes",
                                                   kSignature<ByteArray, std::string>.chars));
  jstring charset = checked(env, env->NewStringUTF("UTF-8"));
  auto* bytes =
      static_cast<jbyteArray>(checked(env, env->CallObjectMethod(string, encode, charset)));
  const jsize size = env->GetArrayLength(bytes);
  std::string text(size, '\0');
  env->GetByteArrayRegion(bytes, 0, size, reinterpret_cast<jbyte*>(text.data()));
  return text;
}

jobject string_of(JNIEnv* env, std::string_view utf8) {
  LocalFrame frame(env);
  const auto size = static_cast<jsize>(utf8.size());
  jbyteArray bytes = checked(env, env->NewByteArray(size));
  if (size != 0) {
    env->SetByteArrayRegion(bytes, 0, size, reinterpret_cast<const jbyte*>(utf8.data()));
  }
  jclass type = checked(env, env->FindClass("java/lang/String"));
  jmethodID decode = checked(
      env, env->GetMethodID(type, "<init>", kSignature<void, ByteArray, std::string>.chars));
  jstring charset = checked(env, env->NewStringUTF("UTF-8"));
  return frame.leave_with(checked(env, env->NewObject(type, decode, bytes, charset)));
}

}  // namespace reprise::jni
