#include "embedding/jni/struct_fields.h"

#include "embedding/jni/java_types.h"

namespace reprise::jni {
namespace {

using FloatArray = Reference<"[F">;

template <class T>
jfieldID field_of(JNIEnv* env, jobject object, const char* name) {
  const LocalFrame frame(env);
  return checked(
      env, env->GetFieldID(env->GetObjectClass(object), name, JavaType<T>::kDescriptor.chars));
}

}  // namespace

void FieldReader::operator()(const char* name, std::int32_t& value) const {
  value = env_->GetIntField(object_, field_of<jint>(env_, object_, name));
}

void FieldReader::operator()(const char* name, std::uint32_t& value) const {
  value = env_->GetIntField(object_, field_of<jint>(env_, object_, name));
}

void FieldReader::operator()(const char* name, std::uint64_t& value) const {
  value = env_->GetLongField(object_, field_of<jlong>(env_, object_, name));
}

void FieldReader::operator()(const char* name, float& value) const {
  value = env_->GetFloatField(object_, field_of<float>(env_, object_, name));
}

void FieldReader::operator()(const char* name, std::span<float> vector) const {
  const LocalFrame frame(env_);
  jobject array = env_->GetObjectField(object_, field_of<FloatArray>(env_, object_, name));
  env_->GetFloatArrayRegion(static_cast<jfloatArray>(array), 0, static_cast<jsize>(vector.size()),
                            vector.data());
  check(env_);
}

void FieldReader::operator()(const char* name, const char*& text) {
  const LocalFrame frame(env_);
  jobject string = env_->GetObjectField(object_, field_of<std::string>(env_, object_, name));
  text = string == nullptr ? nullptr : texts_.emplace_front(utf8_of(env_, string)).c_str();
}

void FieldWriter::operator()(const char* name, std::int32_t value) const {
  env->SetIntField(object, field_of<jint>(env, object, name), value);
}

void FieldWriter::operator()(const char* name, std::uint32_t value) const {
  (*this)(name, static_cast<std::int32_t>(value));
}

void FieldWriter::operator()(const char* name, std::uint64_t value) const {
  env->SetLongField(object, field_of<jlong>(env, object, name), static_cast<jlong>(value));
}

void FieldWriter::operator()(const char* name, float value) const {
  env->SetFloatField(object, field_of<float>(env, object, name), value);
}

void FieldWriter::operator()(const char* name, std::span<const float> vector) const {
  const LocalFrame frame(env);
  const auto size = static_cast<jsize>(vector.size());
  jfloatArray array = checked(env, env->NewFloatArray(size));
  env->SetFloatArrayRegion(array, 0, size, vector.data());
  env->SetObjectField(object, field_of<FloatArray>(env, object, name), array);
}

void FieldWriter::operator()(const char* name, const char* text) const {
  const LocalFrame frame(env);
  jobject string = JavaType<const char*>::to_java(env, text);
  env->SetObjectField(object, field_of<std::string>(env, object, name), string);
}

}  // namespace reprise::jni
