#include "android/services/choreographer_pump.h"

#include <android/choreographer.h>
#include <android/looper.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "android/services/optional_symbol.h"

namespace reprise::android {
namespace {

// A frame callback cannot be cancelled, so it may come after its pump has gone. Like the
// Choreographer, what it writes to belongs to the thread.
struct Vsync {
  bool requested = false;
  std::optional<Clock::time_point> time;
};
thread_local Vsync vsync;

void on_frame(std::int64_t time_ns, void* /*data*/) {
  vsync = {.time = Clock::time_point(std::chrono::nanoseconds(time_ns))};
}

// The older callback's `long` cannot hold the time in a 32-bit process.
void on_frame_before_api_29(long time_ns, void* data) {
  const std::chrono::nanoseconds now = Clock::now().time_since_epoch();
  on_frame(sizeof time_ns == sizeof(std::int64_t) ? time_ns : now.count(), data);
}

int timeout_ms(std::optional<Clock::time_point> deadline) {
  if (!deadline) return -1;
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(*deadline - Clock::now());
  return static_cast<int>(std::clamp<std::int64_t>(left.count(), 0, INT_MAX));
}

class ChoreographerPump final : public EventPump {
 public:
  ChoreographerPump(ALooper* looper, AChoreographer* choreographer)
      : looper_(looper), choreographer_(choreographer) {
    ALooper_acquire(looper_);
  }
  ~ChoreographerPump() override { ALooper_release(looper_); }

  void wake() override { ALooper_wake(looper_); }

  void request_vsync() override {
    if (std::exchange(vsync.requested, true)) return;
    if (post_frame_callback_64_ != nullptr) {
      post_frame_callback_64_(choreographer_, on_frame, nullptr);
      return;
    }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    AChoreographer_postFrameCallback(choreographer_, on_frame_before_api_29, nullptr);
#pragma GCC diagnostic pop
  }

  std::optional<Clock::time_point> wait(std::optional<Clock::time_point> deadline) override {
    // One poll only: a poll that ran a callback may also have swallowed a wake.
    if (!vsync.time) ALooper_pollOnce(timeout_ms(deadline), nullptr, nullptr, nullptr);
    return std::exchange(vsync.time, std::nullopt);
  }

 private:
  using PostFrameCallback64 = void(AChoreographer*, decltype(&on_frame), void*);

  ALooper* looper_;
  AChoreographer* choreographer_;
  PostFrameCallback64* post_frame_callback_64_ =
      optional_symbol<PostFrameCallback64>("AChoreographer_postFrameCallback64");
};

}  // namespace

std::unique_ptr<EventPump> make_choreographer_pump() {
  ALooper* looper = ALooper_prepare(0);
  AChoreographer* choreographer = AChoreographer_getInstance();
  if (choreographer == nullptr) return make_timer_pump();
  return std::make_unique<ChoreographerPump>(looper, choreographer);
}

}  // namespace reprise::android
