#include "android/activity/java.h"

#include <sys/prctl.h>

#include <array>

namespace reprise::android {
namespace {

// Android ends the process if a thread exits while attached.
struct Attachment {
  JavaVM* vm = nullptr;

  ~Attachment() {
    if (vm != nullptr) vm->DetachCurrentThread();
  }
};

bool clear_exception(JNIEnv* env) {
  if (env->ExceptionCheck() == JNI_FALSE) return false;
  env->ExceptionClear();
  return true;
}

// `find` is GetMethodID or GetFieldID, and `use` gets the id.
template <class Value, class Id, class Use>
Value with_member(JNIEnv* env, jobject object, Id (JNIEnv::*find)(jclass, const char*, const char*),
                  const char* name, const char* signature, const Use& use) {
  if (object == nullptr) return {};
  jclass type = env->GetObjectClass(object);
  Id id = (env->*find)(type, name, signature);
  const Value value = id != nullptr ? use(id) : Value{};
  const bool failed = clear_exception(env);
  env->DeleteLocalRef(type);
  return failed ? Value{} : value;
}

}  // namespace

JNIEnv* attach_thread(JavaVM* vm) {
  JNIEnv* env = nullptr;
  if (vm == nullptr) return nullptr;
  if (vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_6) == JNI_OK) return env;
  std::array<char, 16> name{};  // Attaching without one would rename the thread.
  prctl(PR_GET_NAME, name.data());
  JavaVMAttachArgs arguments{JNI_VERSION_1_6, name.data(), nullptr};
  if (vm->AttachCurrentThread(&env, &arguments) != JNI_OK) return nullptr;
  thread_local Attachment attachment;
  attachment.vm = vm;
  return env;
}

JavaRef global_ref(JNIEnv* env, jobject object) {
  JavaVM* vm = nullptr;
  if (object == nullptr || env->GetJavaVM(&vm) != JNI_OK) return nullptr;
  return {env->NewGlobalRef(object), [vm](jobject global) {
            if (JNIEnv* releasing = attach_thread(vm)) releasing->DeleteGlobalRef(global);
          }};
}

JavaRef call_getter(JNIEnv* env, jobject object, const char* name, const char* signature,
                    jvalue argument) {
  jobject local = with_member<jobject>(
      env, object, &JNIEnv::GetMethodID, name, signature,
      [&](jmethodID method) { return env->CallObjectMethodA(object, method, &argument); });
  JavaRef result = global_ref(env, local);
  env->DeleteLocalRef(local);
  return result;
}

bool ask_boolean(JNIEnv* env, jobject object, const char* name) {
  return with_member<bool>(env, object, &JNIEnv::GetMethodID, name, "()Z", [&](jmethodID method) {
    return env->CallBooleanMethod(object, method) == JNI_TRUE;
  });
}

int ask_int(JNIEnv* env, jobject object, const char* name) {
  return with_member<int>(env, object, &JNIEnv::GetMethodID, name, "()I",
                          [&](jmethodID method) { return env->CallIntMethod(object, method); });
}

int get_int_field(JNIEnv* env, jobject object, const char* name) {
  return with_member<int>(env, object, &JNIEnv::GetFieldID, name, "I",
                          [&](jfieldID field) { return env->GetIntField(object, field); });
}

void set_int_field(JNIEnv* env, jobject object, const char* name, int value) {
  with_member<bool>(env, object, &JNIEnv::GetFieldID, name, "I", [&](jfieldID field) {
    env->SetIntField(object, field, value);
    return true;
  });
}

JavaRef asset_manager_of(JNIEnv* env, jobject context) {
  return call_getter(env, context, "getAssets", "()Landroid/content/res/AssetManager;");
}

std::string cache_path_of(JNIEnv* env, jobject context) {
  const JavaRef folder = call_getter(env, context, "getCacheDir", "()Ljava/io/File;");
  const JavaRef path = call_getter(env, folder.get(), "getAbsolutePath", "()Ljava/lang/String;");
  if (!path) return {};
  auto* text = static_cast<jstring>(path.get());
  const char* characters = env->GetStringUTFChars(text, nullptr);
  if (characters == nullptr) return {};
  std::string copy = characters;
  env->ReleaseStringUTFChars(text, characters);
  return copy;
}

}  // namespace reprise::android
