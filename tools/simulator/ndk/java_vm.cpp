#include "simulator/ndk/java_vm.h"

#include <android/log.h>

#include <algorithm>
#include <cstdarg>
#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <vector>

#include "simulator/extension.h"
#include "simulator/ndk/java_methods.h"
#include "simulator/ndk/java_objects.h"

namespace reprise::sim {
namespace {

using Object = JavaObject;

template <class Reference = jobject>
Reference reference_to(Object& object) {
  return reinterpret_cast<Reference>(&object);
}

std::string to_utf8(std::u16string_view units) {
  std::string text;
  const auto add = [&](auto... bytes) { (text.push_back(static_cast<char>(bytes)), ...); };
  for (const char16_t unit : units) {
    if (unit > 0 && unit < 0x80) {
      add(unit);
    } else if (unit < 0x800) {
      add(0xc0 | unit >> 6, 0x80 | (unit & 0x3f));
    } else {
      add(0xe0 | unit >> 12, 0x80 | (unit >> 6 & 0x3f), 0x80 | (unit & 0x3f));
    }
  }
  return text;
}

template <class Reference = jobject>
Reference make_text(std::string text) {
  return reference_to<Reference>(make_string(std::move(text)));
}

// A method's or a field's id points to its name and its signature.
using Member = std::pair<std::string, std::string>;

template <class Id>
Id id_of(JNIEnv*, jclass type, const char* name, const char* signature) {
  static std::mutex mutex;
  static auto* const members = new std::set<Member>;
  const std::string prefix = name[0] == '<' ? object_of(type).text + "." : "";
  const std::lock_guard lock(mutex);
  return reinterpret_cast<Id>(
      const_cast<Member*>(&*members->emplace(prefix + name, signature).first));
}

const Member& member_of(const void* id) {
  static const auto* const none = new Member;
  return id != nullptr ? *static_cast<const Member*>(id) : *none;
}

std::string_view name_of(const void* id) { return member_of(id).first; }

jclass find_class(JNIEnv*, const char* name) {
  static std::mutex mutex;
  static auto* const classes = new std::map<std::string, Object>;
  const std::lock_guard lock(mutex);
  return reference_to<jclass>(classes->try_emplace(name, Object{name}).first->second);
}

template <class Value>
Value answer(const void* receiver, const void* id) {
  const Object& object = object_of(receiver);
  if constexpr (std::is_void_v<Value>) {
    act_on(object, name_of(id));
  } else if constexpr (std::is_pointer_v<Value>) {
    return reinterpret_cast<Value>(object_answer(object, name_of(id)));
  } else {
    return static_cast<Value>(number_answer(object, name_of(id)));
  }
}

// A letter for each parameter, with L for any object or array.
std::string parameter_types(std::string_view signature) {
  std::string types;
  for (std::size_t at = 1; at < signature.size() && signature[at] != ')'; ++at) {
    types += signature[at] == '[' ? 'L' : signature[at];
    at = std::min(signature.find_first_not_of('[', at), signature.size() - 1);
    if (signature[at] == 'L') at = std::min(signature.find(';', at), signature.size());
  }
  return types;
}

// Both give every number as a double.
std::vector<jvalue> read_arguments(const std::string& types, va_list list) {
  std::vector<jvalue> values;
  for (const char type : types) {
    jvalue& value = values.emplace_back();
    if (type == 'L') value.l = va_arg(list, jobject);
    if (type == 'J') value.d = static_cast<double>(va_arg(list, jlong));
    if (type == 'F' || type == 'D') value.d = va_arg(list, double);
    if (std::strchr("ZBCSI", type) != nullptr) value.d = va_arg(list, jint);
  }
  return values;
}

std::vector<jvalue> read_arguments(const std::string& types, const jvalue* given) {
  std::vector<jvalue> values(given, given + types.size());
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (types[i] == 'Z') values[i].d = given[i].z;
    if (types[i] == 'B') values[i].d = given[i].b;
    if (types[i] == 'C') values[i].d = given[i].c;
    if (types[i] == 'S') values[i].d = given[i].s;
    if (types[i] == 'I') values[i].d = given[i].i;
    if (types[i] == 'J') values[i].d = static_cast<double>(given[i].j);
    if (types[i] == 'F') values[i].d = given[i].f;
  }
  return values;
}

template <class Value, class Arguments>
Value call(const void* receiver, jmethodID id, Arguments arguments) {
  const auto& [name, signature] = member_of(id);
  const JavaMethod* method = find_java_method(name);
  if (method == nullptr) return answer<Value>(receiver, id);
  [[maybe_unused]] const jvalue result = (*method)(
      {object_of(receiver), signature, read_arguments(parameter_types(signature), arguments)});
  if constexpr (std::is_pointer_v<Value>) {
    return result.l;
  } else if constexpr (!std::is_void_v<Value>) {
    Value value;
    std::memcpy(&value, &result, sizeof value);
    return value;
  }
}

// Each fills slots of the table, whose type says what the function takes.
template <class Value, class Receiver>
void by_name(Value (*&slot)(JNIEnv*, Receiver, jfieldID)) {
  slot = [](JNIEnv*, Receiver receiver, jfieldID id) { return answer<Value>(receiver, id); };
}

template <class Value, class Receiver, class Arguments>
void by_name(Value (*&slot)(JNIEnv*, Receiver, jmethodID, Arguments)) {
  slot = [](JNIEnv*, Receiver receiver, jmethodID id, Arguments arguments) {
    return call<Value, Arguments>(receiver, id, arguments);
  };
}

struct VariadicArguments {
  ~VariadicArguments() { va_end(list); }
  va_list list;
};

template <class Value, class Receiver>
Value answer_variadic(JNIEnv*, Receiver receiver, jmethodID id, ...) {
  VariadicArguments arguments;
  va_start(arguments.list, id);
  return call<Value>(receiver, id, arguments.list);
}

template <class Value>
Value answer_nonvirtual(JNIEnv*, jobject receiver, jclass, jmethodID id, ...) {
  VariadicArguments arguments;
  va_start(arguments.list, id);
  return call<Value>(receiver, id, arguments.list);
}

template <class Value, class Arguments>
void nonvirtual_by_name(Value (*&slot)(JNIEnv*, jobject, jclass, jmethodID, Arguments)) {
  slot = [](JNIEnv*, jobject receiver, jclass, jmethodID id, Arguments arguments) {
    return call<Value, Arguments>(receiver, id, arguments);
  };
}

template <class Value, class... Arguments>
void with_zero(Value (*&slot)(Arguments...)) {
  slot = [](Arguments...) { return Value(); };
}

template <class Reference, class... Arguments>
void with_blank(Reference (*&slot)(Arguments...)) {
  slot = [](Arguments...) { return reference_to<Reference>(object_of(nullptr)); };
}

template <class Array, class Element>
void with_arrays(Array (*&make)(JNIEnv*, jsize), Element* (*&elements)(JNIEnv*, Array, jboolean*),
                 void (*&get)(JNIEnv*, Array, jsize, jsize, Element*),
                 void (*&set)(JNIEnv*, Array, jsize, jsize, const Element*)) {
  static constexpr auto data = [](Array array) {
    return reinterpret_cast<Element*>(object_of(array).elements.data());
  };
  static constexpr auto holds = [](Array array, jsize start, jsize count) {
    return start >= 0 && count >= 0 && count <= object_of(array).length - start;
  };
  make = [](JNIEnv*, jsize length) {
    return reference_to<Array>(*new Object{
        .length = length, .elements = std::vector<std::uint8_t>(length * sizeof(Element))});
  };
  elements = [](JNIEnv*, Array array, jboolean* is_copy) {
    if (is_copy != nullptr) *is_copy = JNI_FALSE;
    return data(array);
  };
  get = [](JNIEnv*, Array array, jsize start, jsize count, Element* out) {
    if (holds(array, start, count)) std::copy_n(data(array) + start, count, out);
  };
  set = [](JNIEnv*, Array array, jsize start, jsize count, const Element* in) {
    if (holds(array, start, count)) std::copy_n(in, count, data(array) + start);
  };
}

void add_members(JNINativeInterface& table) {
#define METHODS(Type)                                      \
  table.Call##Type##Method = answer_variadic;              \
  table.CallStatic##Type##Method = answer_variadic;        \
  table.CallNonvirtual##Type##Method = answer_nonvirtual;  \
  nonvirtual_by_name(table.CallNonvirtual##Type##MethodV); \
  nonvirtual_by_name(table.CallNonvirtual##Type##MethodA); \
  by_name(table.Call##Type##MethodV);                      \
  by_name(table.Call##Type##MethodA);                      \
  by_name(table.CallStatic##Type##MethodV);                \
  by_name(table.CallStatic##Type##MethodA);
#define FIELDS(Type)                     \
  by_name(table.Get##Type##Field);       \
  by_name(table.GetStatic##Type##Field); \
  with_zero(table.Set##Type##Field);     \
  with_zero(table.SetStatic##Type##Field);
#define PRIMITIVE(Type)                                                    \
  METHODS(Type)                                                            \
  FIELDS(Type)                                                             \
  with_arrays(table.New##Type##Array, table.Get##Type##ArrayElements,      \
              table.Get##Type##ArrayRegion, table.Set##Type##ArrayRegion); \
  with_zero(table.Release##Type##ArrayElements);
  METHODS(Void)
  METHODS(Object)
  FIELDS(Object)
  PRIMITIVE(Boolean)
  PRIMITIVE(Byte)
  PRIMITIVE(Char)
  PRIMITIVE(Short)
  PRIMITIVE(Int)
  PRIMITIVE(Long)
  PRIMITIVE(Float)
  PRIMITIVE(Double)
  table.SetIntField = [](JNIEnv*, jobject receiver, jfieldID id, jint value) {
    set_int_field(object_of(receiver), name_of(id), value);
  };
  table.GetMethodID = table.GetStaticMethodID = id_of<jmethodID>;
  table.GetFieldID = table.GetStaticFieldID = id_of<jfieldID>;
  with_zero(table.RegisterNatives);
  with_zero(table.UnregisterNatives);
}

void add_objects(JNINativeInterface& table) {
  table.FindClass = find_class;
  with_blank(table.GetObjectClass);
  with_blank(table.AllocObject);
  by_name(table.NewObjectV);
  by_name(table.NewObjectA);
  // An array of objects passes for the one that it was filled with.
  table.NewObjectArray = [](JNIEnv*, jsize, jclass, jobject element) {
    return reference_to<jobjectArray>(object_of(element));
  };
  with_blank(table.GetObjectArrayElement);
  with_blank(table.ToReflectedMethod);
  with_blank(table.ToReflectedField);
  with_zero(table.FromReflectedMethod);
  with_zero(table.FromReflectedField);
  with_zero(table.GetSuperclass);
  with_zero(table.SetObjectArrayElement);
  table.NewObject = answer_variadic;
  table.IsInstanceOf = [](JNIEnv*, jobject, jclass) -> jboolean { return JNI_TRUE; };
  table.IsAssignableFrom = [](JNIEnv*, jclass, jclass) -> jboolean { return JNI_TRUE; };
  table.GetObjectRefType = [](JNIEnv*, jobject) { return JNIGlobalRefType; };
  table.IsSameObject = [](JNIEnv*, jobject a, jobject b) -> jboolean { return a == b; };
  table.GetArrayLength = [](JNIEnv*, jarray array) { return object_of(array).length; };
  table.GetPrimitiveArrayCritical = [](JNIEnv*, jarray array, jboolean* is_copy) -> void* {
    if (is_copy != nullptr) *is_copy = JNI_FALSE;
    return object_of(array).elements.data();
  };
  with_zero(table.ReleasePrimitiveArrayCritical);
  table.NewDirectByteBuffer = [](JNIEnv*, void* address, jlong capacity) {
    return reference_to(*new Object{.address = address, .capacity = capacity});
  };
  table.GetDirectBufferAddress = [](JNIEnv*, jobject buffer) { return object_of(buffer).address; };
  table.GetDirectBufferCapacity = [](JNIEnv*, jobject buffer) {
    return object_of(buffer).capacity;
  };

  table.NewGlobalRef = table.NewLocalRef = table.NewWeakGlobalRef =
      table.PopLocalFrame = [](JNIEnv*, jobject object) { return object; };
  with_zero(table.DeleteGlobalRef);
  with_zero(table.DeleteLocalRef);
  with_zero(table.DeleteWeakGlobalRef);
  with_zero(table.PushLocalFrame);
  with_zero(table.EnsureLocalCapacity);
}

void add_strings(JNINativeInterface& table) {
  table.NewStringUTF = [](JNIEnv*, const char* text) {
    return text != nullptr ? make_text<jstring>(text) : nullptr;
  };
  table.GetStringUTFChars = [](JNIEnv*, jstring string, jboolean* is_copy) {
    if (is_copy != nullptr) *is_copy = JNI_FALSE;
    return object_of(string).text.c_str();
  };
  table.GetStringUTFLength = [](JNIEnv*, jstring string) {
    return static_cast<jsize>(object_of(string).text.size());
  };
  with_zero(table.ReleaseStringUTFChars);

  table.NewString = [](JNIEnv*, const jchar* units, jsize length) {
    return make_text<jstring>(to_utf8(std::u16string(units, units + length)));
  };
  table.GetStringChars = table.GetStringCritical = [](JNIEnv*, jstring string, jboolean* is_copy) {
    if (is_copy != nullptr) *is_copy = JNI_FALSE;
    return reinterpret_cast<const jchar*>(object_of(string).wide_text.c_str());
  };
  table.GetStringLength = [](JNIEnv*, jstring string) {
    return static_cast<jsize>(object_of(string).wide_text.size());
  };
  with_zero(table.ReleaseStringChars);
  with_zero(table.ReleaseStringCritical);

  static constexpr auto part = [](jstring string, std::size_t start, std::size_t length) {
    const std::u16string_view units = object_of(string).wide_text;
    return units.substr(std::min(start, units.size()), length);
  };
  table.GetStringRegion = [](JNIEnv*, jstring string, jsize start, jsize length, jchar* out) {
    const std::u16string_view units = part(string, start, length);
    std::copy(units.begin(), units.end(), out);
  };
  table.GetStringUTFRegion = [](JNIEnv*, jstring string, jsize start, jsize length, char* out) {
    const std::string text = to_utf8(part(string, start, length));
    std::copy_n(text.c_str(), text.size() + 1, out);
  };
}

JNINativeInterface make_env_table() {
  JNINativeInterface table{};
  add_members(table);
  add_objects(table);
  add_strings(table);
  table.GetVersion = [](JNIEnv*) -> jint { return JNI_VERSION_1_6; };
  table.GetJavaVM = [](JNIEnv*, JavaVM** vm) -> jint {
    *vm = java_vm();
    return JNI_OK;
  };
  table.DefineClass = [](JNIEnv*, const char*, jobject, const jbyte*, jsize) -> jclass {
    report_violation("unsupported",
                     "the game called JNI's DefineClass, but no Java code runs here");
    return nullptr;
  };
  table.FatalError = [](JNIEnv*, const char* text) { __android_log_assert(text, "JNI", nullptr); };
  table.ExceptionCheck = [](JNIEnv*) -> jboolean { return pending_exception() != nullptr; };
  table.ExceptionOccurred = [](JNIEnv*) {
    return reinterpret_cast<jthrowable>(pending_exception());
  };
  with_zero(table.ExceptionDescribe);
  table.ExceptionClear = [](JNIEnv*) { pending_exception() = nullptr; };
  with_zero(table.Throw);
  with_zero(table.ThrowNew);
  with_zero(table.MonitorEnter);
  with_zero(table.MonitorExit);
  return table;
}

thread_local JNIEnv this_threads_env{};  // Has a table while the thread is attached.

jint attach(JavaVM*, JNIEnv** env, void* /*arguments*/) {
  *env = java_env();
  return JNI_OK;
}

jint detach(JavaVM*) {
  this_threads_env.functions = nullptr;
  return JNI_OK;
}

jint get_env(JavaVM*, void** env, jint /*version*/) {
  *env = this_threads_env.functions != nullptr ? &this_threads_env : nullptr;
  return *env != nullptr ? JNI_OK : JNI_EDETACHED;
}

}  // namespace

JavaVM* java_vm() {
  static constexpr JNIInvokeInterface table{
      .DestroyJavaVM = [](JavaVM*) -> jint { return JNI_ERR; },
      .AttachCurrentThread = attach,
      .DetachCurrentThread = detach,
      .GetEnv = get_env,
      .AttachCurrentThreadAsDaemon = attach};
  static JavaVM vm{&table};
  return &vm;
}

JNIEnv* java_env() {
  static const JNINativeInterface table = make_env_table();
  this_threads_env.functions = &table;
  return &this_threads_env;
}

jobject make_java_activity(ActivityStatus* status) {
  return reference_to(*new Object{.activity = status});
}

}  // namespace reprise::sim
