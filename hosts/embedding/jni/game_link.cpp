// The methods of dev.reprise.GameNative. They are found by name, which leaves JNI_OnLoad to the
// game.

#include <array>

#include "android/activity/activity_host.h"
#include "android/activity/java.h"
#include "android/activity/java_bridge.h"
#include "embedding/jni/java_types.h"
#include "reprise/reprise.h"

namespace {

namespace jni = reprise::jni;

// Lives as long as the activities' engine: until the process ends.
struct JavaListener {
  JavaVM* vm = nullptr;
  jobject object = nullptr;
};

template <class... Arguments>
void tell(void* listener, const char* method, Arguments... arguments) {
  const auto& java = *static_cast<JavaListener*>(listener);
  if (JNIEnv* env = reprise::android::attach_thread(java.vm)) {
    jni::call_method(env, java.object, method, arguments...);
  }
}

// Java's bytes, for as long as this lives. Null, with an exception pending, if memory has run out.
class Bytes {
 public:
  Bytes(JNIEnv* env, jbyteArray array)
      : env_(env), array_(array), data_(env->GetByteArrayElements(array, nullptr)) {}
  ~Bytes() {
    if (data_ != nullptr) env_->ReleaseByteArrayElements(array_, data_, JNI_ABORT);
  }
  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;

  const char* data() const { return reinterpret_cast<const char*>(data_); }

 private:
  JNIEnv* env_;
  jbyteArray array_;
  jbyte* data_;
};

}  // namespace

#define GAME_NATIVE(Returns, name) extern "C" REPRISE_API Returns Java_dev_reprise_GameNative_##name

GAME_NATIVE(void, listen)(JNIEnv* env, jclass, jobject object) {
  static JavaListener java;
  env->GetJavaVM(&java.vm);
  java.object = env->NewGlobalRef(object);
  reprise::android::activity_host().set_java_layer(java.object);
  reprise_game_set_listener(
      [](void* listener, const char* text, std::size_t size) {
        tell(listener, "onMessage", std::string_view(text, size));
      },
      [](void* listener, int /*state*/) { tell(listener, "onStateChanged"); }, &java);
}

GAME_NATIVE(void, setArguments)(JNIEnv* env, jclass, jbyteArray terminated_text) {
  const Bytes text(env, terminated_text);
  if (text.data() != nullptr) reprise_game_set_arguments(text.data());
}

GAME_NATIVE(void, openLink)(JNIEnv* env, jclass, jbyteArray terminated_url) {
  const Bytes url(env, terminated_url);
  if (url.data() != nullptr) reprise_game_open_link(url.data());
}

GAME_NATIVE(void, setAudioHints)(JNIEnv*, jclass, jint rate, jint burst_frames) {
  reprise_game_set_audio_hints(rate, burst_frames);
}

GAME_NATIVE(void, audioRouteChanged)(JNIEnv*, jclass) { reprise_game_audio_route_changed(); }

GAME_NATIVE(void, trimMemory)(JNIEnv*, jclass, jint level) { reprise_game_trim_memory(level); }

GAME_NATIVE(void, inputDeviceRemoved)(JNIEnv*, jclass, jint device) {
  reprise_game_input_device_removed(device);
}

GAME_NATIVE(void, gamepadAdded)
(JNIEnv* env, jclass, jint device, jbyteArray name, jboolean can_rumble, jfloat dead_zone) {
  const Bytes text(env, name);
  if (text.data() == nullptr) return;
  reprise_game_gamepad_added(device, text.data(), env->GetArrayLength(name), can_rumble == JNI_TRUE,
                             dead_zone);
}

GAME_NATIVE(void, textChanged)
(JNIEnv* env, jclass, jint field, jbyteArray utf8, jint selection_start, jint selection_end,
 jint composing_start, jint composing_end) {
  const Bytes text(env, utf8);
  if (text.data() == nullptr) return;
  const int places[] = {selection_start, selection_end, composing_start, composing_end};
  reprise_game_text_changed(field, text.data(), env->GetArrayLength(utf8), places);
}

GAME_NATIVE(void, submitText)(JNIEnv*, jclass, jint field) { reprise_game_submit_text(field); }

GAME_NATIVE(void, refuseMessages)(JNIEnv*, jclass, jboolean refuse) {
  reprise_game_refuse_messages(refuse == JNI_TRUE);
}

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
  const Bytes message(env, text);
  if (message.data() == nullptr) return REPRISE_FULL;
  return reprise_game_send_message(message.data(), env->GetArrayLength(text));
}
