#pragma once

// Stand-ins for the Java methods whose arguments matter. Thread: any.

#include <jni.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/ndk/java_objects.h"

namespace reprise::sim {

struct JavaCall {
  const JavaObject& object(std::size_t index) const { return object_of(arguments.at(index).l); }
  // Of a boolean, an integer or a real alike.
  double number(std::size_t index) const { return arguments.at(index).d; }
  // A string's, in real UTF-8.
  std::string text(std::size_t index) const;

  JavaObject& receiver;  // For a static method or a constructor, the class.
  std::string_view signature;
  std::vector<jvalue> arguments;
};

// Answers every method of that name, on the caller's thread. A constructor's name is such as
// "android/graphics/Rect.<init>". Call it before the game is loaded.
using JavaMethod = std::function<jvalue(const JavaCall&)>;
void answer_java(std::string name, JavaMethod method);
// Null if there is no stand-in.
const JavaMethod* find_java_method(std::string_view name);

jvalue java_value(JavaObject& object);
jvalue java_text(std::string_view utf8);
std::string utf8_of(const JavaObject& string);

// Leaves an exception pending on this thread, whose toString gives `description`.
void throw_java(std::string description);
JavaObject*& pending_exception();

// Whether the simulator plays Reprise's Java layer, as it does without `--java-layer off`.
bool has_java_layer();

}  // namespace reprise::sim
