#pragma once

// The objects of the simulated JavaVM, and the methods and fields that have real answers.

#include <jni.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/ndk/activity_handles.h"

namespace reprise::sim {

// A reference is the object itself. Nothing is collected.
struct JavaObject {
  std::string text;  // A string's bytes, or a file's path.
  jsize length = 0;  // An array's.
  std::vector<std::uint8_t> elements;
  std::u16string wide_text;
  void* address = nullptr;  // A direct buffer's, with its capacity.
  jlong capacity = -1;
  ActivityStatus* activity = nullptr;  // Also of the activity's window, view and EditorInfo.
  ARect sides{};                       // An Insets'.
  mutable std::map<std::string, int, std::less<>> fields;  // Those that a stand-in has made.
  std::vector<double> numbers;                             // For a stand-in's own use.
};

// For null, the one that passes for any empty object.
JavaObject& object_of(const void* reference);
// Of modified UTF-8.
JavaObject& make_string(std::string text);

// `name` is a method's or a field's. Only the first of these gives null.
JavaObject* object_answer(const JavaObject& receiver, std::string_view name);
double number_answer(const JavaObject& receiver, std::string_view name);
void act_on(const JavaObject& receiver, std::string_view name);
void set_int_field(const JavaObject& receiver, std::string_view name, int value);
// WindowInsets.getInsets.
JavaObject& insets_of_types(int mask);

}  // namespace reprise::sim
