#include <cstdlib>

#include "simulator/process/activity_of.h"

namespace reprise::sim {
namespace {

class NativeInstance final : public ActivityOf<NativeActivityHandle> {
 public:
  NativeInstance(int number, const KeptWindow& kept)
      : ActivityOf(number, kept), kept_queue_(kept.queue) {
    handle_.clazz = make_java_activity(&handle_.status);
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
    const UiCall timed(step);
    return deliver_and_wait(queue_, events);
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
};

}  // namespace

std::unique_ptr<Activity> create_native_activity(void* entry, int number, std::string saved_state,
                                                 const KeptWindow& kept) {
  auto activity = std::make_unique<NativeInstance>(number, kept);
  activity->create(reinterpret_cast<ANativeActivity_createFunc*>(entry), std::move(saved_state));
  return activity;
}

}  // namespace reprise::sim
