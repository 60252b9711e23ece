#include "simulator/process/activity.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "simulator/extension.h"
#include "simulator/ndk/assets.h"
#include "simulator/ndk/device.h"
#include "simulator/ndk/java_vm.h"
#include "simulator/ndk/window.h"
#include "simulator/standalone.h"

namespace reprise::sim {
namespace {

constexpr std::int64_t ns_per_ms = 1'000'000;

const char* data_path(const char* folder) {
  return (new std::string(flag_value("--data-dir") + "/" + folder))->c_str();
}

// What NativeActivity and GameActivity spell alike.
template <class Handle>
class ActivityOf : public Activity {
 public:
  explicit ActivityOf(int number) : number_(number) {
    handle_.callbacks = &handle_.table;
    handle_.vm = java_vm();
    handle_.env = java_env();
    handle_.internalDataPath = data_path("files");
    handle_.externalDataPath = data_path("external");
    handle_.obbPath = data_path("obb");
    handle_.sdkVersion = api_level();
    handle_.assetManager = app_asset_manager();
  }

  template <class Entry>
  void create(Entry* entry, std::string saved_state) {
    call("create", entry, saved_state.empty() ? nullptr : saved_state.data(), saved_state.size());
    // The buffer was only lent.
    std::fill(saved_state.begin(), saved_state.end(), '\xdd');
  }

  void start() override { call("start", table().onStart); }
  void resume() override { call("resume", table().onResume); }
  void pause() override { call("pause", table().onPause); }
  void stop() override { call("stop", table().onStop); }
  void config_changed() override { call("config_changed", table().onConfigurationChanged); }

  void set_focus(bool focused) override {
    call(focused ? "gained_focus" : "lost_focus", table().onWindowFocusChanged, focused);
  }

  void content_rect(const ARect& rect) override {
    call("content_rect", table().onContentRectChanged, &rect);
  }

  void destroy() override {
    if (window_ != nullptr) term_window();
    take_input_away();
    call("destroy", table().onDestroy);
    handle_.status.destroyed = true;
  }

  void init_window(Size size) override {
    if (window_ != nullptr) term_window();
    window_ = every_window_.emplace_back(make_activity_window(size, number_));
    call("init_window", table().onNativeWindowCreated, window_);
    content_rect({0, 0, size.width, size.height});
  }

  void term_window() override {
    call("term_window", table().onNativeWindowDestroyed, window_);
    mark_window_destroyed(window_);
    ANativeWindow_release(std::exchange(window_, nullptr));
  }

  void window_resized(Size size) override {
    resize_window(window_, size);
    tell_of_resize(size);
    content_rect({0, 0, size.width, size.height});
  }

  void redraw_needed() override {
    call("redraw_needed", table().onNativeWindowRedrawNeeded, window_);
  }

  const ActivityStatus& status() const override { return handle_.status; }

 protected:
  virtual void take_input_away() {}
  virtual void tell_of_resize(Size size) = 0;

  // A game may point `callbacks` at a table of its own.
  const auto& table() const { return *handle_.callbacks; }

  template <class Callback, class... Arguments>
  auto call(std::string_view name, Callback* callback, Arguments... arguments) {
    using Answer = decltype(callback(&handle_, arguments...));
    const UiCall timed(name);
    return callback != nullptr ? callback(&handle_, arguments...) : Answer();
  }

  Handle& handle_ = *new Handle{};

 private:
  int number_;
};

class NativeInstance final : public ActivityOf<NativeActivityHandle> {
 public:
  explicit NativeInstance(int number) : ActivityOf(number) {
    handle_.clazz = make_java_activity(&handle_.status);
  }

  void resume() override {
    ActivityOf::resume();
    if (queue_ != nullptr) return;
    queue_ = make_input_queue();
    call("input_queue_created", table().onInputQueueCreated, queue_);
  }

  std::string save_state() override {
    std::size_t size = 0;
    void* block = call("save_state", table().onSaveInstanceState, &size);
    std::string state = block != nullptr ? std::string(static_cast<char*>(block), size) : "";
    std::free(block);
    return state;
  }

  void low_memory() override { call("low_memory", table().onLowMemory); }

  bool input(const std::string& step, const AInputEvent& event) override {
    if (queue_ == nullptr) return false;
    const UiCall timed(step);
    deliver_and_wait(queue_, event);
    return true;
  }

  bool game_holds_queue() const override { return queue_ != nullptr && is_attached(queue_); }

 private:
  void take_input_away() override {
    if (queue_ == nullptr) return;
    call("input_queue_destroyed", table().onInputQueueDestroyed, queue_);
    mark_queue_destroyed(queue_);
  }

  void tell_of_resize(Size /*size*/) override {
    call("window_resized", table().onNativeWindowResized, window_);
  }

  AInputQueue* queue_ = nullptr;
};

class GameInstance final : public ActivityOf<GameActivityHandle> {
 public:
  explicit GameInstance(int number) : ActivityOf(number) {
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

  bool insets(const ARect& insets) override {
    std::unique_lock lock(handle_.mutex);
    handle_.insets = insets;
    lock.unlock();
    call("insets", table().onWindowInsetsChanged);
    return true;
  }

  bool text(const std::string& text) override {
    std::unique_lock lock(handle_.mutex);
    handle_.text = text;
    lock.unlock();
    const auto deliver = [](void* context, const GameTextInputState* state) {
      auto& self = *static_cast<GameInstance*>(context);
      self.call("text", self.table().onTextInputEvent, state);
    };
    with_text_state(text, deliver, this);
    return true;
  }

  bool input(const std::string& step, const AInputEvent& event) override {
    if (event.type == AINPUT_EVENT_TYPE_KEY) {
      deliver_key(step, event);
    } else {
      deliver_motion(step, event);
    }
    return true;
  }

 private:
  void tell_of_resize(Size size) override {
    call("window_resized", table().onNativeWindowResized, window_, size.width, size.height);
  }

  void deliver_key(const std::string& step, const AInputEvent& event) {
    const GameActivityKeyEvent key{.deviceId = event.device,
                                   .source = event.source,
                                   .action = event.action,
                                   .eventTime = event.samples.back().time_ns,
                                   .downTime = event.down_time_ns,
                                   .repeatCount = event.repeat_count,
                                   .keyCode = event.key_code};
    call(step, event.action == AKEY_EVENT_ACTION_DOWN ? table().onKeyDown : table().onKeyUp, &key);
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
  void deliver_motion(const std::string& step, const AInputEvent& event) {
    if (table().onTouchEvent == nullptr) return;
    const std::size_t history = event.samples.size() - 1;
    const std::size_t pointers = std::min<std::size_t>(
        event.samples.back().pointers.size(), GAMEACTIVITY_MAX_NUM_POINTERS_IN_MOTION_EVENT);
    GameActivityMotionEvent motion{.deviceId = event.device,
                                   .source = event.source,
                                   .action = event.action,
                                   .eventTime = event.samples.back().time_ns / ns_per_ms,
                                   .downTime = event.down_time_ns / ns_per_ms,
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
    call(step, table().onTouchEvent, &motion);
  }
};

}  // namespace

bool Activity::game_holds_window() const {
  return std::any_of(every_window_.begin(), every_window_.end(), [&](ANativeWindow* window) {
    return reference_count(window) > (window == window_ ? 1 : 0) || has_producer(window);
  });
}

std::unique_ptr<Activity> create_native_activity(void* entry, int number, std::string saved_state) {
  auto activity = std::make_unique<NativeInstance>(number);
  activity->create(reinterpret_cast<ANativeActivity_createFunc*>(entry), std::move(saved_state));
  return activity;
}

std::unique_ptr<Activity> create_game_activity(void* entry, int number, std::string saved_state) {
  auto activity = std::make_unique<GameInstance>(number);
  activity->create(reinterpret_cast<GameActivity_createFunc*>(entry), std::move(saved_state));
  return activity;
}

}  // namespace reprise::sim
