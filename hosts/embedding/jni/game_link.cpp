// The methods of dev.reprise.GameNative. They are found by name, which leaves JNI_OnLoad to the
// game.

#include <array>

#include "android/activity/java.h"
#include "android/activity/java_bridge.h"
#include "embedding/jni/byte_array.h"

namespace {

using reprise::jni::array_of;
using reprise::jni::log_pending_exception;
using reprise::jni::text_of;

// Lives as long as the activities' engine: until the process ends.
struct JavaListener {
  JavaVM* vm = nullptr;
  jclass type = nullptr;
  jmethodID on_message = nullptr;
  jmethodID on_state_changed = nullptr;
};

void tell_message(void* listener, const char* text, std::size_t size) {
  const auto& java = *static_cast<JavaListener*>(listener);
  JNIEnv* env = reprise::android::attach_thread(java.vm);
  if (env == nullptr) return;
  if (jbyteArray bytes = array_of(env, {text, size})) {
    env->CallStaticVoidMethod(java.type, java.on_message, bytes);
    env->DeleteLocalRef(bytes);
  }
  log_pending_exception(env);
}

void tell_state(void* listener, int /*state*/) {
  const auto& java = *static_cast<JavaListener*>(listener);
  JNIEnv* env = reprise::android::attach_thread(java.vm);
  if (env == nullptr) return;
  env->CallStaticVoidMethod(java.type, java.on_state_changed);
  log_pending_exception(env);
}

}  // namespace

#define GAME_NATIVE(Returns, name) extern "C" REPRISE_API Returns Java_dev_reprise_GameNative_##name

GAME_NATIVE(void, listen)(JNIEnv* env, jclass type) {
  JavaListener java;
  java.on_message = env->GetStaticMethodID(type, "onMessage", "([B)V");
  if (java.on_message == nullptr) return;
  java.on_state_changed = env->GetStaticMethodID(type, "onStateChanged", "()V");
  if (java.on_state_changed == nullptr) return;
  env->GetJavaVM(&java.vm);
  java.type = static_cast<jclass>(env->NewGlobalRef(type));
  reprise_game_set_listener(tell_message, tell_state, new JavaListener(java));
}

GAME_NATIVE(void, setArguments)(JNIEnv* env, jclass, jbyteArray text) {
  reprise_game_set_arguments(text_of(env, text).c_str());
}

GAME_NATIVE(void, setAudioHints)(JNIEnv*, jclass, jint rate, jint burst_frames) {
  reprise_game_set_audio_hints(rate, burst_frames);
}

GAME_NATIVE(void, audioRouteChanged)(JNIEnv*, jclass) { reprise_game_audio_route_changed(); }

GAME_NATIVE(void, trimMemory)(JNIEnv*, jclass, jint level) { reprise_game_trim_memory(level); }

GAME_NATIVE(void, audioFocus)(JNIEnv*, jclass, jint change) { reprise_game_audio_focus(change); }

GAME_NATIVE(void, setVisibleWithoutFocus)(JNIEnv*, jclass, jboolean visible) {
  reprise_game_set_visible_without_focus(visible == JNI_TRUE);
}

GAME_NATIVE(void, setInsets)(JNIEnv* env, jclass, jintArray safe_area_and_keyboard) {
  std::array<jint, 8> sides{};
  env->GetIntArrayRegion(safe_area_and_keyboard, 0, sides.size(), sides.data());
  reprise_game_set_insets(sides.data(), sides.data() + 4);
}

GAME_NATIVE(void, back)(JNIEnv*, jclass) { reprise_game_back(); }

GAME_NATIVE(jint, sendMessage)(JNIEnv* env, jclass, jbyteArray text) {
  const std::string message = text_of(env, text);
  return reprise_game_send_message(message.data(), message.size());
}
