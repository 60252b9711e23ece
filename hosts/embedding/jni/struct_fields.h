#pragma once

#include <jni.h>

#include <cstdint>
#include <forward_list>
#include <span>
#include <string>

namespace reprise::jni {

// Copies between a C struct's fields and the fields that have their names in a Java object.
// Both throw JavaThrew for a field that the object lacks, or has with another type.

class FieldReader {
 public:
  FieldReader(JNIEnv* env, jobject object) : env_(env), object_(object) {}

  void operator()(const char* name, std::int32_t& value) const;
  void operator()(const char* name, std::uint32_t& value) const;
  void operator()(const char* name, std::uint64_t& value) const;
  void operator()(const char* name, float& value) const;
  void operator()(const char* name, std::span<float> vector) const;
  // The text lives as long as this reader.
  void operator()(const char* name, const char*& text);

 private:
  JNIEnv* env_;
  jobject object_;
  std::forward_list<std::string> texts_;
};

struct FieldWriter {
  void operator()(const char* name, std::int32_t value) const;
  void operator()(const char* name, std::uint32_t value) const;
  void operator()(const char* name, std::uint64_t value) const;
  void operator()(const char* name, float value) const;
  void operator()(const char* name, std::span<const float> vector) const;
  void operator()(const char* name, const char* text) const;

  JNIEnv* env;
  jobject object;
};

}  // namespace reprise::jni
