// The functions that Java may declare as native methods: those of reprise.h whose parameters Java
// can express, under their own names, and the few here that stand in for the others.

#include <android/native_window_jni.h>
#include <dlfcn.h>

#include "android/activity/java.h"
#include "embedding/jni/binding.h"
#include "embedding/jni/callbacks.h"

namespace reprise::jni {

void throw_to_java(JNIEnv* env, reprise_result result, const char* message) noexcept {
  try {
    jclass type = checked(env, env->FindClass("dev/reprise/RepriseException"));
    jmethodID make = checked(
        env, env->GetMethodID(type, "<init>", kSignature<void, reprise_result, std::string>.chars));
    env->Throw(static_cast<jthrowable>(
        checked(env, env->NewObject(type, make, result, string_of(env, message)))));
  } catch (const JavaThrew&) {  // NOLINT(bugprone-empty-catch): the caller gets that one instead.
  }
}

void lend_bytes(JNIEnv* env, jobject object, reprise_source& source) {
  const LocalFrame frame(env);
  jfieldID field =
      checked(env, env->GetFieldID(env->GetObjectClass(object), "bytes",
                                   JavaType<Object<"java/nio/ByteBuffer">>::kDescriptor.chars));
  jobject buffer = env->GetObjectField(object, field);
  if (buffer == nullptr) return;
  source.bytes = env->GetDirectBufferAddress(buffer);
  source.size = static_cast<std::size_t>(env->GetDirectBufferCapacity(buffer));
  source.release = [](void* loan) { delete static_cast<android::JavaRef*>(loan); };
  source.user = new android::JavaRef(android::global_ref(env, buffer));
}

namespace {

// Zero if it has none. Java has loaded the library, and never unloads it.
reprise_result find_app(const char* library_file, std::uint64_t* app) {
  if (void* library = dlopen(library_file, RTLD_NOW | RTLD_NOLOAD)) {
    *app = reinterpret_cast<std::uintptr_t>(dlsym(library, "reprise_embedded_app"));
    dlclose(library);
  }
  return REPRISE_OK;
}

reprise_result send_message(reprise_engine engine, std::string_view text) {
  return reprise_send_message(engine, text.data(), text.size());
}

reprise_result send_to_package(reprise_engine engine, reprise_view view, std::string_view text) {
  return reprise_send_to_package(engine, view, text.data(), text.size());
}

reprise_result attach_surface(reprise_engine engine, reprise_view view,
                              Object<"android/view/Surface"> surface, std::int32_t width,
                              std::int32_t height, float density) {
  ANativeWindow* window = ANativeWindow_fromSurface(surface.env, surface.object);
  if (window == nullptr) return REPRISE_OK;  // It is gone already, and Java is about to hear so.
  const reprise_surface described = {sizeof described, width, height, density, window};
  const reprise_result result = reprise_attach(engine, view, &described);
  ANativeWindow_release(window);
  return result;
}

reprise_result get_name(reprise_engine engine, reprise_view view, std::int32_t list,
                        std::uint32_t index, std::string* name) {
  std::size_t size = 64;
  reprise_result result = REPRISE_TOO_LARGE;
  while (result == REPRISE_TOO_LARGE) {
    name->resize(size);
    result = reprise_get_name(engine, view, list, index, name->data(), &size);
  }
  if (result == REPRISE_OK) name->resize(size - 1);
  return result;
}

void register_native(JNIEnv* env, jclass type, const Binding& binding) {
  const JNINativeMethod method = {binding.name, binding.signature, binding.method};
  env->RegisterNatives(type, &method, 1);
}

#define BIND(function) binding_of<function>(#function, function)

reprise_result bind_method(Object<"java/lang/Class"> owner, std::string_view name) {
  static const Binding bindings[] = {
      BIND(find_app),       BIND(create_engine), BIND(send_message),
      BIND(attach_surface), BIND(detach_async),  BIND(get_name),
      BIND(capture),        BIND(pick),          BIND(send_to_package),
#include "c_functions.inc"
  };
  for (const Binding& binding : bindings) {
    if (binding.name != name || binding.signature == nullptr) continue;
    register_native(owner.env, static_cast<jclass>(owner.object), binding);
    check(owner.env);
    return REPRISE_OK;
  }
  const std::string message = std::string(name) + ": the library has no such function for Java";
  throw_to_java(owner.env, REPRISE_NOT_FOUND, message.c_str());
  throw JavaThrew();
}

void register_bind_method(JNIEnv* env) {
  if (jclass type = env->FindClass("dev/reprise/Native")) {
    register_native(env, type, BIND(bind_method));
  }
}

}  // namespace
}  // namespace reprise::jni

extern "C" REPRISE_API jint JNI_OnLoad(JavaVM* vm, void* /*reserved*/) {
  JNIEnv* env = nullptr;
  if (vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_6) != JNI_OK) return JNI_ERR;
  reprise::jni::register_bind_method(env);
  return env->ExceptionCheck() == JNI_TRUE ? JNI_ERR : JNI_VERSION_1_6;
}
