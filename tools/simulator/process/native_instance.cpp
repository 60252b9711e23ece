#include <cstdlib>
#include <map>

#include "simulator/ndk/java_methods.h"
#include "simulator/process/activity_of.h"

namespace reprise::sim {
namespace {

class NativeInstance;

std::map<const ActivityStatus*, NativeInstance*>& instances() {
  static auto* const all = new std::map<const ActivityStatus*, NativeInstance*>;
  return *all;
}

// It has an editor only where the Java layer lends it one.
class NativeInstance final : public ActivityOf<NativeActivityHandle> {
 public:
  NativeInstance(int number, const KeptWindow& kept)
      : ActivityOf(number, kept), kept_queue_(kept.queue) {
    handle_.clazz = make_java_activity(&handle_.status);
    instances()[&handle_.status] = this;
  }
  ~NativeInstance() override { instances().erase(&handle_.status); }

  // GameNative.onOpenField and onCloseField. The keyboard answers later, as the real one does.
  void open_field(const JavaCall& call) {
    field_ = static_cast<int>(call.number(1));
    status().editor.set(call.text(2), static_cast<int>(call.number(4)));
    status().input_type = static_cast<int>(call.number(5));
    status().ime_options = static_cast<int>(call.number(6));
    ask_later(true);
  }
  void close_field() {
    status().editor.set("", 0);
    ask_later(false);
  }

  void answer_requests() override {
    for (const bool shown : std::exchange(keyboard_requests_, {})) ask_for_keyboard(shown);
  }

  bool text_changed(const std::string& step) override {
    const auto [text, places] = status().editor.state();
    return tell_of_field(step, "reprise_game_text_changed", text.c_str(), text.size(),
                         places.data());
  }

  bool editor_action() override {
    return tell_of_field("editor_action", "reprise_game_submit_text");
  }

  void resume() override {
    ActivityOf::resume();
    if (queue_ != nullptr) return;
    queue_ = kept_queue_ != nullptr ? kept_queue_ : make_input_queue();
    set_queue_destroyed(queue_, false);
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

  std::optional<bool> input(const std::string& step,
                            const std::vector<AInputEvent>& events) override {
    if (queue_ == nullptr) return std::nullopt;
    if (!editing_) return enqueue(step, events);
    // A key that the game leaves unhandled goes on to the view that has focus.
    bool handled = false;
    for (const AInputEvent& event : events) {
      handled = enqueue(step, {event});
      if (handled || event.type != AINPUT_EVENT_TYPE_KEY) continue;
      if (!is_action_key(event)) {
        handled = type_key(step, event);
      } else if (event.action == AKEY_EVENT_ACTION_DOWN && event.repeat_count == 0) {
        handled = editor_action();
      }
    }
    return handled;
  }

  // It has no callback for them. The window is laid out and drawn again, as after a half turn.
  void insets_changed() override {
    if (window_ == nullptr) return;
    lay_out(size_);
    redraw_needed();
  }

  KeptWindow hand_over_window() override {
    KeptWindow kept = ActivityOf::hand_over_window();
    if (status().destroyed) kept.queue = std::exchange(queue_, nullptr);
    return kept;
  }

  bool game_holds_queue() const override { return queue_ != nullptr && is_attached(queue_); }

 private:
  bool enqueue(const std::string& step, const std::vector<AInputEvent>& events) {
    const UiCall timed(step);
    return deliver_and_wait(queue_, events);
  }

  void ask_later(bool shown) {
    keyboard_requests_.push_back(shown);
    wake_ui_thread();
  }

  template <class... Arguments>
  bool tell_of_field(const std::string& step, const char* name, Arguments... arguments) {
    auto* function = reinterpret_cast<void (*)(int, Arguments...)>(game_export(name));
    if (!editing_ || function == nullptr) return false;
    const UiCall timed(step);
    function(field_, arguments...);
    return true;
  }

  void keyboard_changed(bool /*shown*/) override { insets_changed(); }

  void take_input_away() override {
    if (queue_ == nullptr) return;
    call("input_queue_destroyed", table().onInputQueueDestroyed, queue_);
    set_queue_destroyed(queue_, true);
  }

  void tell_of_resize(Size /*size*/) override {
    call("window_resized", table().onNativeWindowResized, window_);
  }

  // From Android 15 a window is edge to edge, and its content is all of it.
  ARect margins() const override { return api_level() < 35 ? device().insets().bars : ARect{}; }

  AInputQueue* const kept_queue_;
  AInputQueue* queue_ = nullptr;
  int field_ = 0;
  std::vector<bool> keyboard_requests_;
};

}  // namespace

void answer_editor_calls() {
  answer_java("onOpenField", [](const JavaCall& call) {
    instances().at(call.object(0).activity)->open_field(call);
    return jvalue{};
  });
  answer_java("onCloseField", [](const JavaCall& call) {
    instances().at(call.object(0).activity)->close_field();
    return jvalue{};
  });
}

std::unique_ptr<Activity> create_native_activity(void* entry, int number, std::string saved_state,
                                                 const KeptWindow& kept) {
  auto activity = std::make_unique<NativeInstance>(number, kept);
  activity->create(reinterpret_cast<ANativeActivity_createFunc*>(entry), std::move(saved_state));
  return activity;
}

}  // namespace reprise::sim
