#include "simulator/ndk/activity_handles.h"

#include "simulator/extension.h"
#include "simulator/ndk/device.h"

using namespace reprise::sim;

namespace {

std::atomic<std::uint64_t> enabled_axes = 1U << AMOTION_EVENT_AXIS_X | 1U << AMOTION_EVENT_AXIS_Y;
std::atomic<int> live_histories = 0;

bool is_axis(int axis) { return axis >= 0 && axis < GAME_ACTIVITY_POINTER_INFO_AXIS_COUNT; }

template <class Handle>
Handle& checked(Handle* handle, const char* call) {
  if (handle->status.destroyed) {
    report_violation("activity_used_after_destroy",
                     std::string(call) + " was called after onDestroy had returned");
  }
  return *handle;
}

NativeActivityHandle& use(ANativeActivity* activity, const char* call) {
  return checked(static_cast<NativeActivityHandle*>(activity), call);
}

GameActivityHandle& use(GameActivity* activity, const char* call) {
  return checked(static_cast<GameActivityHandle*>(activity), call);
}

void show_keyboard(GameActivity* activity, const char* call, bool shown) {
  GameActivityHandle& handle = use(activity, call);
  const std::lock_guard lock(handle.mutex);
  handle.keyboard_requests.push_back(shown);
  wake_ui_thread();
}

}  // namespace

void ActivityStatus::request_finish() {
  finishing = finish_requested = true;
  wake_ui_thread();
}

bool reprise::sim::is_axis_enabled(int axis) {
  return is_axis(axis) && (enabled_axes >> axis & 1) != 0;
}

void reprise::sim::allocate_history(GameActivityMotionEvent& event) {
  const std::size_t samples = event.historySize;
  event.historicalEventTimesMillis = new std::int64_t[samples]();
  event.historicalEventTimesNanos = new std::int64_t[samples]();
  event.historicalAxisValues =
      new float[samples * event.pointerCount * GAME_ACTIVITY_POINTER_INFO_AXIS_COUNT]();
  ++live_histories;
}

int reprise::sim::histories_not_freed() { return live_histories; }

void reprise::sim::with_text_state(Editor& editor, GameTextInputGetStateCallback use,
                                   void* context) {
  const auto [text, places] = editor.state();
  const GameTextInputState state{
      text.c_str(), static_cast<int>(text.size()), {places[0], places[1]}, {places[2], places[3]}};
  use(context, &state);
}

extern "C" {

void ANativeActivity_finish(ANativeActivity* activity) {
  use(activity, __func__).status.request_finish();
}
void ANativeActivity_setWindowFormat(ANativeActivity* activity, int32_t) {
  use(activity, __func__);
}
void ANativeActivity_setWindowFlags(ANativeActivity* activity, uint32_t, uint32_t) {
  use(activity, __func__);
}
// NativeActivity names a view that cannot take focus, so the input method ignores it.
void ANativeActivity_showSoftInput(ANativeActivity* activity, uint32_t) {
  use(activity, __func__);
  log_line("InputMethod", "ignoring showSoftInput: the view is not served");
}
void ANativeActivity_hideSoftInput(ANativeActivity* activity, uint32_t) { use(activity, __func__); }

void GameActivity_finish(GameActivity* activity) {
  use(activity, __func__).status.request_finish();
}
void GameActivity_setWindowFlags(GameActivity* activity, uint32_t, uint32_t) {
  use(activity, __func__);
}
void GameActivity_showSoftInput(GameActivity* activity, uint32_t) {
  show_keyboard(activity, __func__, true);
}
void GameActivity_hideSoftInput(GameActivity* activity, uint32_t) {
  show_keyboard(activity, __func__, false);
}
bool GameActivity_isSoftwareKeyboardVisible(GameActivity* activity) {
  return use(activity, __func__).status.keyboard_shown;
}
void GameActivity_restartInput(GameActivity* activity) { use(activity, __func__); }

int GameActivity_getOrientation(GameActivity*) { return device().orientation; }
int GameActivity_getDensityDpi(GameActivity*) { return device().density_dpi; }

void GameActivity_getWindowInsets(GameActivity* activity, GameCommonInsetsType type,
                                  ARect* insets) {
  use(activity, __func__);
  const ScreenInsets now = device().insets();
  *insets = {};
  if (type == GAMECOMMON_INSETS_TYPE_SYSTEM_BARS) *insets = now.bars;
  if (type == GAMECOMMON_INSETS_TYPE_DISPLAY_CUTOUT) *insets = now.cutout;
  if (type == GAMECOMMON_INSETS_TYPE_IME) *insets = now.keyboard;
}

void GameActivity_setImeEditorInfo(GameActivity* activity, GameTextInputType type,
                                   GameTextInputActionType action_id,
                                   GameTextInputImeOptions options) {
  ActivityStatus& status = use(activity, __func__).status;
  status.input_type = static_cast<int>(type);
  status.editor_action_id = static_cast<int>(action_id);
  status.ime_options = static_cast<int>(options);
}

void GameActivity_setTextInputState(GameActivity* activity, const GameTextInputState* state) {
  std::string text;
  if (state->text_UTF8 != nullptr) text.assign(state->text_UTF8, state->text_length);
  use(activity, __func__).status.editor.set(std::move(text), state->selection.end);
}

void GameActivity_getTextInputState(GameActivity* activity, GameTextInputGetStateCallback callback,
                                    void* context) {
  with_text_state(use(activity, __func__).status.editor, callback, context);
}

void GameActivityMotionEvent_destroy(GameActivityMotionEvent* event) {
  delete[] event->historicalEventTimesMillis;
  delete[] event->historicalEventTimesNanos;
  delete[] event->historicalAxisValues;
  --live_histories;
}

void GameActivityPointerAxes_enableAxis(int32_t axis) {
  if (is_axis(axis)) enabled_axes |= std::uint64_t{1} << axis;
}

void GameActivityPointerAxes_disableAxis(int32_t axis) {
  if (is_axis(axis)) enabled_axes &= ~(std::uint64_t{1} << axis);
}

float GameActivityPointerAxes_getAxisValue(const GameActivityPointerAxes* pointer, int32_t axis) {
  return is_axis_enabled(axis) ? pointer->axisValues[axis] : 0;
}

float GameActivityMotionEvent_getHistoricalAxisValue(const GameActivityMotionEvent* event, int axis,
                                                     int pointer, int sample) {
  const int pointers = static_cast<int>(event->pointerCount);
  if (!is_axis_enabled(axis) || pointer < 0 || pointer >= pointers || sample < 0 ||
      sample >= event->historySize) {
    return 0;
  }
  const int row = sample * pointers + pointer;
  return event->historicalAxisValues[row * GAME_ACTIVITY_POINTER_INFO_AXIS_COUNT + axis];
}

}  // extern "C"
