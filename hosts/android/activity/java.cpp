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

JavaRef call_getter(JNIEnv* env, jobject object, const char* name, const char* signature) {
  if (object == nullptr) return nullptr;
  jclass type = env->GetObjectClass(object);
  jmethodID method = env->GetMethodID(type, name, signature);
  jobject local = method != nullptr ? env->CallObjectMethod(object, method) : nullptr;
  if (env->ExceptionCheck() == JNI_TRUE) {
    env->ExceptionClear();
    local = nullptr;
  }
  JavaRef result = global_ref(env, local);
  env->DeleteLocalRef(local);
  env->DeleteLocalRef(type);
  return result;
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
