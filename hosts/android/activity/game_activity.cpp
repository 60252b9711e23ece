#include <game-activity/GameActivity.h>

#include <algorithm>
#include <atomic>
#include <chrono>

#include "android/activity/activity_input.h"
#include "android/activity/common_callbacks.h"
#include "android/activity/java.h"
#include "android/activity/window_facts.h"

namespace reprise::android {
namespace {

// While text is edited, each event of a real Enter key comes as an editor action with the
// EditorInfo's actionId, which by default is that of the Done key. No soft key sends this one.
constexpr int kEnterKeyAction = 0;  // IME_ACTION_UNSPECIFIED

// GameActivity 4.2 passes a motion's time in milliseconds, and a key's in nanoseconds. No time in
// milliseconds is as large as the present in microseconds, so either unit is read rightly.
std::int64_t to_nanoseconds(std::int64_t time) {
  const auto now = Clock::now().time_since_epoch();
  return time > now / std::chrono::microseconds(1) ? time : time * 1'000'000;
}

class CopiedMotion final : public MotionEvent {
 public:
  explicit CopiedMotion(const GameActivityMotionEvent& event) : event_(event) {
    device = event.deviceId;
    source = event.source;
    action = event.action;
    flags = event.flags;
    meta_state = event.metaState;
    buttons = event.buttonState;
    time_ns = to_nanoseconds(event.eventTime);
    pointer_count = std::min<std::size_t>(event.pointerCount, std::size(event.pointers));
    history_size = std::max(event.historySize, 0);
  }

  int id(std::size_t pointer) const override { return event_.pointers[pointer].id; }

  float axis(int axis, std::size_t pointer) const override {
    return event_.pointers[pointer].axisValues[axis];
  }

  TouchSample earlier(std::size_t pointer, std::size_t sample) const override {
    const auto index = static_cast<int>(pointer);
    return {GameActivityMotionEvent_getHistoricalX(&event_, index, static_cast<int>(sample)),
            GameActivityMotionEvent_getHistoricalY(&event_, index, static_cast<int>(sample)),
            event_.historicalEventTimesNanos[sample]};
  }

 private:
  const GameActivityMotionEvent& event_;
};

// GameActivity allocates it for each event and leaves the freeing to the glue, which is not used
// here. Its header claims otherwise, so nothing is left for a later version to free again.
void free_history(GameActivityMotionEvent& event) {
  GameActivityMotionEvent_destroy(&event);
  event.historicalEventTimesMillis = event.historicalEventTimesNanos = nullptr;
  event.historicalAxisValues = nullptr;
}

class AgdkActivity final : public Activity {
 public:
  explicit AgdkActivity(GameActivity& handle)
      : Activity(fields_of(handle, handle.javaGameActivity)), handle_(handle) {}

  void finish() override { GameActivity_finish(&handle_); }

  void show_keyboard(std::string_view text) override {
    if (JNIEnv* env = attach_thread(handle_.vm)) {
      const JavaRef editor = call_getter(env, object().get(), "getImeEditorInfo",
                                         "()Landroid/view/inputmethod/EditorInfo;");
      set_int_field(env, editor.get(), "actionId", kEnterKeyAction);
    }
    reports_ = Reports::All;
    show_text(std::string(text), {text.size(), text.size()});
  }

  void hide_keyboard() override { GameActivity_hideSoftInput(&handle_, 0); }

  bool has_own_editor() const override { return true; }

  void edit_text(const std::optional<TextRequest>& request) override {
    reports_ = Reports::None;
    if (!request) return hide_keyboard();
    const TextField& field = request->field;
    is_multiline_ = field.type == TextType::Multiline;
    GameActivity_setImeEditorInfo(&handle_, static_cast<GameTextInputType>(input_type_of(field)),
                                  static_cast<GameTextInputActionType>(kEnterKeyAction),
                                  static_cast<GameTextInputImeOptions>(ime_options_of(field)));
    show_text(field.text, request->selection);
  }

  void text_changed(const GameTextInputState& state) {
    if (state.text_UTF8 == nullptr) return;
    const std::string_view modified(state.text_UTF8, static_cast<std::size_t>(state.text_length));
    if (const std::uint32_t field = activity_input().field_of(*this)) {
      activity_input().text_changed(
          field, {standard_utf8(modified), state.selection.start, state.selection.end,
                  state.composingRegion.start, state.composingRegion.end});
      return;
    }
    if (reports_ == Reports::OnceTyped && !modified.empty()) reports_ = Reports::All;
    if (reports_ == Reports::All) input().text(modified);
  }

 private:
  // What the game gets while no field is open. GameTextInput also reports as a field closes, and
  // whenever Android unbinds an input method. A new activity's empty editor must not pass for news.
  enum class Reports { OnceTyped, All, None };

  void editing_key(KeyCode code) override {
    if (is_multiline_ || (code != KeyCode::Enter && code != KeyCode::NumpadEnter)) return;
    activity_input().submit(activity_input().field_of(*this));
  }

  void show_text(const std::string& text, TextRange selection) {
    const GameTextInputState state{.text_UTF8 = text.c_str(),
                                   .text_length = static_cast<std::int32_t>(text.size()),
                                   .selection = {utf16_length(text.substr(0, selection.begin)),
                                                 utf16_length(text.substr(0, selection.end))},
                                   .composingRegion = {SPAN_UNDEFINED, SPAN_UNDEFINED}};
    GameActivity_setTextInputState(&handle_, &state);
    GameActivity_showSoftInput(&handle_, 0);
  }

  std::atomic<Reports> reports_ = Reports::OnceTyped;
  bool is_multiline_ = false;
  GameActivity& handle_;
};

void read_configuration(GameActivity* handle) {
  activity_of(handle).set_configuration(GameActivity_getDensityDpi(handle),
                                        GameActivity_getOrientation(handle));
}

void read_insets(GameActivity* handle) {
  const auto read = [handle](GameCommonInsetsType type) {
    ARect sides{};
    GameActivity_getWindowInsets(handle, type, &sides);
    return Insets{sides.left, sides.top, sides.right, sides.bottom};
  };
  activity_of(handle).set_insets(outermost(read(GAMECOMMON_INSETS_TYPE_SYSTEM_BARS),
                                           read(GAMECOMMON_INSETS_TYPE_DISPLAY_CUTOUT)),
                                 read(GAMECOMMON_INSETS_TYPE_IME));
}

bool on_key(GameActivity* handle, const GameActivityKeyEvent* event) {
  return activity_of(handle).input().key({.device = event->deviceId,
                                          .action = event->action,
                                          .flags = event->flags,
                                          .code = event->keyCode,
                                          .repeat_count = event->repeatCount,
                                          .meta_state = event->metaState,
                                          .source = event->source});
}

bool on_editor_action(GameActivity* handle, int action) {
  InputTranslator& input = activity_of(handle).input();
  if (action == kEnterKeyAction) {
    input.enter_key_event(std::chrono::steady_clock::now());
  } else {
    input.press(AKEYCODE_ENTER);  // The soft keyboard's Done or Go.
  }
  return true;
}

void create(GameActivity& handle, const void* saved_state, std::size_t size) {
  using Handle = GameActivity*;
  install(handle, std::make_unique<AgdkActivity>(handle));
  GameActivityCallbacks& on = *handle.callbacks;
  on.onSaveInstanceState = [](Handle self, SaveInstanceStateRecallback give, void* context) {
    const std::string state = activity_of(self).save_state();
    give(state.data(), static_cast<int>(state.size()), context);
  };
  on.onNativeWindowResized = [](Handle self, ANativeWindow*, std::int32_t, std::int32_t) {
    activity_of(self).window_resized();
  };
  // The rectangle is the SurfaceView's own, so all of the window is content. Touches come in the
  // coordinates of the activity, in which the view may lie below a status bar or beside a cut-out.
  on.onContentRectChanged = [](Handle self, const ARect* view) {
    activity_of(self).set_origin(*view);
    activity_of(self).window_resized();
  };
  on.onConfigurationChanged = read_configuration;
  on.onWindowInsetsChanged = read_insets;
  on.onTrimMemory = [](Handle self, int level) { activity_of(self).trim_memory(level); };
  on.onTouchEvent = [](Handle self, const GameActivityMotionEvent* event) {
    const bool handled = activity_of(self).input().motion(CopiedMotion(*event));
    free_history(const_cast<GameActivityMotionEvent&>(*event));
    return handled;
  };
  on.onKeyDown = on_key;
  on.onKeyUp = on_key;
  on.onEditorAction = on_editor_action;
  on.onTextInputEvent = [](Handle self, const GameTextInputState* state) {
    static_cast<AgdkActivity&>(activity_of(self)).text_changed(*state);
  };

  for (const int axis : InputTranslator::axes_read()) GameActivityPointerAxes_enableAxis(axis);
  read_configuration(&handle);
  activity_of(&handle).created(saved_state, size);
}

}  // namespace
}  // namespace reprise::android

extern "C" REPRISE_API void GameActivity_onCreate(GameActivity* activity, void* saved_state,
                                                  std::size_t size) {
  reprise::android::create(*activity, saved_state, size);
}
