#include <android/asset_manager_jni.h>
#include <android/configuration.h>
#include <android/looper.h>
#include <android/native_activity.h>

#include <cstdlib>
#include <utility>

#include "android/activity/activity_host.h"
#include "android/activity/common_callbacks.h"
#include "android/activity/java.h"
#include "android/activity/java_scope.h"
#include "android/activity/window_facts.h"

namespace reprise::android {
namespace {

constexpr int kTrimComplete = 80;

class QueuedMotion final : public MotionEvent {
 public:
  explicit QueuedMotion(const AInputEvent* event) : event_(event) {
    device = AInputEvent_getDeviceId(event);
    source = AInputEvent_getSource(event);
    action = AMotionEvent_getAction(event);
    flags = AMotionEvent_getFlags(event);
    meta_state = AMotionEvent_getMetaState(event);
    buttons = AMotionEvent_getButtonState(event);
    time_ns = AMotionEvent_getEventTime(event);
    pointer_count = AMotionEvent_getPointerCount(event);
    history_size = AMotionEvent_getHistorySize(event);
  }

  int id(std::size_t pointer) const override { return AMotionEvent_getPointerId(event_, pointer); }

  float axis(int axis, std::size_t pointer) const override {
    return AMotionEvent_getAxisValue(event_, axis, pointer);
  }

  TouchSample earlier(std::size_t pointer, std::size_t sample) const override {
    return {AMotionEvent_getHistoricalX(event_, pointer, sample),
            AMotionEvent_getHistoricalY(event_, pointer, sample),
            AMotionEvent_getHistoricalEventTime(event_, sample)};
  }

 private:
  const AInputEvent* event_;
};

class NativeActivity final : public Activity {
 public:
  explicit NativeActivity(ANativeActivity& handle)
      : Activity(fields_of(handle, handle.clazz)), handle_(handle) {}
  ~NativeActivity() override { detach_input(); }

  static NativeActivity& of(ANativeActivity* handle) {
    return static_cast<NativeActivity&>(activity_of(handle));
  }

  void finish() override { ANativeActivity_finish(&handle_); }
  void show_keyboard(std::string_view /*text*/) override {
    ANativeActivity_showSoftInput(&handle_, 0);
  }
  void hide_keyboard() override { ANativeActivity_hideSoftInput(&handle_, 0); }

  void edit_text(const std::optional<TextRequest>& request) override {
    JavaScope java(handle_.env);
    jobject layer = activity_host().java_layer();
    if (request) {
      const TextField& field = request->field;
      const auto place = [&](std::size_t bytes) {
        return utf16_length(field.text.substr(0, bytes));
      };
      java.call(layer, "onOpenField", "(Landroid/app/Activity;ILjava/lang/String;IIII)V",
                handle_.clazz, static_cast<jint>(request->id), java.string(field.text),
                place(request->selection.begin), place(request->selection.end),
                input_type_of(field), ime_options_of(field));
    } else {
      java.call(layer, "onCloseField", "(Landroid/app/Activity;)V", handle_.clazz);
    }
    if (!java.thrown().empty()) logcat().warning("keyboard: " + java.thrown());
  }

  void read_configuration() {
    // Android may give the activity a new asset manager with a new configuration, while the handle
    // keeps the first.
    const JavaRef current = asset_manager_of(handle_.env, handle_.clazz);
    AAssetManager* assets = current ? AAssetManager_fromJava(handle_.env, current.get()) : nullptr;
    AConfiguration* configuration = AConfiguration_new();
    AConfiguration_fromAssetManager(configuration, assets ? assets : handle_.assetManager);
    set_configuration(AConfiguration_getDensity(configuration),
                      AConfiguration_getOrientation(configuration));
    AConfiguration_delete(configuration);
  }

  // The UI thread's own looper reads the queue, so no other thread can delay an answer, and
  // nothing is left to wait for when the queue goes.
  void attach_input(AInputQueue* queue) {
    detach_input();
    queue_ = queue;
    const auto ready = [](int /*descriptor*/, int /*events*/, void* self) {
      static_cast<NativeActivity*>(self)->finish_input();
      return 1;
    };
    AInputQueue_attachLooper(queue_, ALooper_forThread(), ALOOPER_POLL_CALLBACK, ready, this);
  }

  void detach_input() {
    if (queue_ == nullptr) return;
    finish_input();
    AInputQueue_detachLooper(std::exchange(queue_, nullptr));
  }

 private:
  // An edge-to-edge window's content is all of it, and no callback carries the insets. The Java
  // layer also reports them as they change, so only news is passed on.
  void read_insets() override {
    const auto insets = read_window_insets(handle_.env, handle_.clazz, handle_.sdkVersion);
    if (!insets || std::exchange(last_insets_, *insets) == *insets) return;
    display_.safe_area = insets->safe_area;
    display_.keyboard = insets->keyboard;
  }

  void finish_input() {
    AInputEvent* event = nullptr;
    while (queue_ != nullptr && AInputQueue_getEvent(queue_, &event) >= 0) {
      // A key on its way to the keyboard app comes again if that leaves it alone.
      if (AInputQueue_preDispatchEvent(queue_, event) != 0) continue;
      AInputQueue_finishEvent(queue_, event, translate(event) ? 1 : 0);
    }
  }

  bool translate(const AInputEvent* event) {
    const int type = AInputEvent_getType(event);
    if (type == AINPUT_EVENT_TYPE_MOTION) return input().motion(QueuedMotion(event));
    if (type != AINPUT_EVENT_TYPE_KEY) return false;
    const KeyEvent key = {.device = AInputEvent_getDeviceId(event),
                          .action = AKeyEvent_getAction(event),
                          .flags = AKeyEvent_getFlags(event),
                          .code = AKeyEvent_getKeyCode(event),
                          .repeat_count = AKeyEvent_getRepeatCount(event),
                          .meta_state = AKeyEvent_getMetaState(event),
                          .source = AInputEvent_getSource(event)};
    // A key that is left unhandled goes on to the Java layer's editor.
    return input().key(key) && !activity_input().is_editors(*this, static_cast<KeyCode>(key.code));
  }

  ANativeActivity& handle_;
  AInputQueue* queue_ = nullptr;
  WindowInsets last_insets_;
};

// Android frees the block.
void* save_state(ANativeActivity* handle, std::size_t* size) {
  const std::string state = activity_of(handle).save_state();
  void* block = state.empty() ? nullptr : std::malloc(state.size());
  *size = block != nullptr ? state.copy(static_cast<char*>(block), state.size()) : 0;
  return block;
}

void create(ANativeActivity& handle, const void* saved_state, std::size_t size) {
  using Handle = ANativeActivity*;
  install(handle, std::make_unique<NativeActivity>(handle));
  ANativeActivityCallbacks& on = *handle.callbacks;
  on.onSaveInstanceState = save_state;
  // A new size may come ahead of the new configuration's callback.
  on.onNativeWindowResized = [](Handle self, ANativeWindow*) {
    NativeActivity::of(self).read_configuration();
  };
  on.onInputQueueCreated = [](Handle self, AInputQueue* queue) {
    NativeActivity::of(self).attach_input(queue);
  };
  on.onInputQueueDestroyed = [](Handle self, AInputQueue*) {
    NativeActivity::of(self).detach_input();
  };
  on.onContentRectChanged = [](Handle self, const ARect* rect) {
    activity_of(self).set_content_rect(*rect);
  };
  on.onConfigurationChanged = [](Handle self) { NativeActivity::of(self).read_configuration(); };
  on.onLowMemory = [](Handle self) { activity_of(self).trim_memory(kTrimComplete); };

  ANativeActivity_setWindowFormat(&handle, WINDOW_FORMAT_RGBA_8888);
  NativeActivity::of(&handle).read_configuration();
  activity_of(&handle).created(saved_state, size);
}

}  // namespace
}  // namespace reprise::android

extern "C" REPRISE_API void ANativeActivity_onCreate(ANativeActivity* activity, void* saved_state,
                                                     std::size_t size) {
  reprise::android::create(*activity, saved_state, size);
}
