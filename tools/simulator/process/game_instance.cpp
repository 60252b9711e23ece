#include "simulator/process/activity_of.h"

namespace reprise::sim {
namespace {

constexpr std::int64_t ns_per_ms = 1'000'000;

class GameInstance final : public ActivityOf<GameActivityHandle> {
 public:
  GameInstance(int number, const KeptWindow& kept) : ActivityOf(number, kept) {
    handle_.javaGameActivity = make_java_activity(&handle_.status);
  }

  std::string save_state() override {
    std::string state;
    const SaveInstanceStateRecallback keep = [](const char* bytes, int size, void* into) {
      if (size > 0) static_cast<std::string*>(into)->assign(bytes, size);
    };
    call("save_state", table().onSaveInstanceState, keep, &state);
    return state;
  }

  void destroy() override {
    ActivityOf::destroy();
    if (const int count = histories_not_freed(); count > 0) {
      log_line("reprise-sim", "motion events not yet given to GameActivityMotionEvent_destroy: " +
                                  std::to_string(count));
    }
  }

  // GameActivity has only the levels, of which this is the gravest.
  void low_memory() override { call("low_memory", table().onTrimMemory, 80); }

  bool trim(int level) override {
    call("trim", table().onTrimMemory, level);
    return true;
  }

  void init_window(Size size) override {
    if (every_window_.empty()) insets_changed();
    ActivityOf::init_window(size);
  }

  void insets_changed() override { call("insets", table().onWindowInsetsChanged); }

  void answer_requests() override {
    std::unique_lock lock(handle_.mutex);
    const std::vector<bool> requests = std::exchange(handle_.keyboard_requests, {});
    lock.unlock();
    for (const bool shown : requests) ask_for_keyboard(shown);
  }

  bool editor_action() override {
    call("editor_action", table().onEditorAction, soft_action());
    return true;
  }

  bool text_changed(const std::string& /*step*/) override {
    const auto deliver = [](void* context, const GameTextInputState* state) {
      auto& self = *static_cast<GameInstance*>(context);
      self.call("text", self.table().onTextInputEvent, state);
    };
    with_text_state(status().editor, deliver, this);
    return true;
  }

  std::optional<bool> input(const std::string& step,
                            const std::vector<AInputEvent>& events) override {
    bool handled = false;
    for (const AInputEvent& event : events) {
      const bool is_key = event.type == AINPUT_EVENT_TYPE_KEY;
      handled = is_key ? deliver_key(step, event) : deliver_motion(step, event);
    }
    return handled;
  }

 private:
  void tell_of_resize(Size size) override {
    call("window_resized", table().onNativeWindowResized, window_, size.width, size.height);
  }

  void keyboard_changed(bool shown) override {
    call("keyboard", table().onSoftwareKeyboardVisibilityChanged, shown);
    insets_changed();
  }

  bool deliver_key(const std::string& step, const AInputEvent& event) {
    // GameTextInput makes an editor action of each event of Enter: its down, repeats and up.
    if (editing_ && is_action_key(event)) {
      call(step, table().onEditorAction, status().editor_action_id.load());
      return true;
    }
    if (editing_ && type_key(step, event)) return true;
    const GameActivityKeyEvent key{.deviceId = event.device,
                                   .source = event.source,
                                   .action = event.action,
                                   .eventTime = event.samples.back().time_ns,
                                   .downTime = event.down_time_ns,
                                   .flags = event.flags,
                                   .metaState = event.meta_state,
                                   .repeatCount = event.repeat_count,
                                   .keyCode = event.key_code};
    return call(step, event.action == AKEY_EVENT_ACTION_DOWN ? table().onKeyDown : table().onKeyUp,
                &key);
  }

  static GameActivityPointerAxes convert(const AInputEvent& event, std::size_t sample,
                                         std::size_t index) {
    const AInputEvent::Pointer& pointer = event.samples[sample].pointers[index];
    GameActivityPointerAxes axes{.id = pointer.id,
                                 .toolType = AMotionEvent_getToolType(&event, index),
                                 .rawX = pointer.axes[AMOTION_EVENT_AXIS_X],
                                 .rawY = pointer.axes[AMOTION_EVENT_AXIS_Y]};
    for (int axis = 0; axis < AInputEvent::axis_count; ++axis) {
      if (is_axis_enabled(axis)) axes.axisValues[axis] = pointer.axes[axis];
    }
    return axes;
  }

  // GameActivity 4.2 times motion in milliseconds, though keys in nanoseconds.
  bool deliver_motion(const std::string& step, const AInputEvent& event) {
    if (table().onTouchEvent == nullptr) return false;
    const std::size_t history = event.samples.size() - 1;
    const std::size_t pointers = std::min<std::size_t>(
        event.samples.back().pointers.size(), GAMEACTIVITY_MAX_NUM_POINTERS_IN_MOTION_EVENT);
    GameActivityMotionEvent motion{.deviceId = event.device,
                                   .source = event.source,
                                   .action = event.action,
                                   .eventTime = event.samples.back().time_ns / ns_per_ms,
                                   .downTime = event.down_time_ns / ns_per_ms,
                                   .metaState = event.meta_state,
                                   .actionButton = event.action_button,
                                   .buttonState = event.buttons,
                                   .pointerCount = static_cast<std::uint32_t>(pointers),
                                   .historySize = static_cast<int>(history),
                                   .precisionX = 1,
                                   .precisionY = 1};
    allocate_history(motion);
    float* values = motion.historicalAxisValues;
    for (std::size_t sample = 0; sample < history; ++sample) {
      const std::int64_t time_ms = event.samples[sample].time_ns / ns_per_ms;
      motion.historicalEventTimesMillis[sample] = time_ms;
      motion.historicalEventTimesNanos[sample] = time_ms * ns_per_ms;
      for (std::size_t index = 0; index < pointers; ++index) {
        const GameActivityPointerAxes axes = convert(event, sample, index);
        values = std::copy(std::begin(axes.axisValues), std::end(axes.axisValues), values);
      }
    }
    for (std::size_t index = 0; index < pointers; ++index) {
      motion.pointers[index] = convert(event, history, index);
    }
    return call(step, table().onTouchEvent, &motion);
  }
};

}  // namespace

std::unique_ptr<Activity> create_game_activity(void* entry, int number, std::string saved_state,
                                               const KeptWindow& kept) {
  auto activity = std::make_unique<GameInstance>(number, kept);
  activity->create(reinterpret_cast<GameActivity_createFunc*>(entry), std::move(saved_state));
  return activity;
}

}  // namespace reprise::sim
