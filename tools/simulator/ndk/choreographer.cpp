#include <android/choreographer.h>
#include <android/looper.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "simulator/ndk/device.h"
#include "simulator/ndk/display.h"

using namespace reprise::sim;
using std::chrono::nanoseconds;

// Thread: any may post; callbacks run on the looper of the thread that made it. As on Android it
// is never freed, and a posted callback cannot be taken back.
struct AChoreographer {
  using RefreshRateCallback = void (*)(std::int64_t period_ns, void* data);
  struct RateWatcher {
    RefreshRateCallback callback;
    void* data;
    nanoseconds told{};
  };

  const int timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
  std::mutex mutex;
  std::multimap<nanoseconds, std::function<void(std::int64_t)>> waiting;  // By their vsync.
  std::vector<RateWatcher> watchers;
};

namespace {

using RefreshRateCallback = AChoreographer::RefreshRateCallback;

nanoseconds last_vsync(nanoseconds from_now = {}) {
  const nanoseconds period = vsync_period();
  return (Clock::now().time_since_epoch() + from_now) / period * period;
}

// With the mutex held. With nothing waiting, the timer stops.
void set_timer(const AChoreographer& choreographer) {
  itimerspec when{};
  if (!choreographer.waiting.empty()) {
    const std::int64_t due = choreographer.waiting.begin()->first.count();
    when.it_value = {static_cast<time_t>(due / std::nano::den),
                     static_cast<long>(due % std::nano::den)};
  }
  timerfd_settime(choreographer.timer, TFD_TIMER_ABSTIME, &when, nullptr);
}

int run_due_callbacks(int /*fd*/, int /*events*/, void* data) {
  auto& choreographer = *static_cast<AChoreographer*>(data);
  nanoseconds vsync = last_vsync();
  std::vector<std::function<void(std::int64_t)>> due;
  {
    const std::lock_guard lock(choreographer.mutex);
    auto& waiting = choreographer.waiting;
    for (auto& watcher : choreographer.watchers) {
      const nanoseconds period = vsync_period();
      if (std::exchange(watcher.told, period) == period) continue;
      due.emplace_back(
          [watcher](std::int64_t) { watcher.callback(watcher.told.count(), watcher.data); });
    }
    // One that was posted before the rate changed is due at a vsync of the old rate.
    while (!waiting.empty() && waiting.begin()->first <= Clock::now().time_since_epoch()) {
      vsync = std::max(vsync, waiting.begin()->first);
      due.push_back(std::move(waiting.extract(waiting.begin()).mapped()));
    }
    set_timer(choreographer);
  }
  for (const auto& callback : due) callback(vsync.count());
  return 1;
}

void post(AChoreographer* choreographer, std::int64_t delay_ms,
          std::function<void(std::int64_t)> callback) {
  const std::lock_guard lock(choreographer->mutex);
  choreographer->waiting.emplace(last_vsync(std::chrono::milliseconds(delay_ms)) + vsync_period(),
                                 std::move(callback));
  set_timer(*choreographer);
}

}  // namespace

extern "C" {

AChoreographer* AChoreographer_getInstance() {
  thread_local AChoreographer* instance = nullptr;
  ALooper* looper = ALooper_forThread();
  if (instance == nullptr && looper != nullptr) {
    instance = new AChoreographer;
    ALooper_acquire(looper);
    ALooper_addFd(looper, instance->timer, 0, ALOOPER_EVENT_INPUT, run_due_callbacks, instance);
  }
  return instance;
}

void AChoreographer_postFrameCallbackDelayed64(AChoreographer* choreographer,
                                               AChoreographer_frameCallback64 callback, void* data,
                                               uint32_t delay_ms) {
  post(choreographer, delay_ms, [=](std::int64_t time) { callback(time, data); });
}

void AChoreographer_postFrameCallback64(AChoreographer* choreographer,
                                        AChoreographer_frameCallback64 callback, void* data) {
  AChoreographer_postFrameCallbackDelayed64(choreographer, callback, data, 0);
}

void AChoreographer_postFrameCallbackDelayed(AChoreographer* choreographer,
                                             AChoreographer_frameCallback callback, void* data,
                                             long delay_ms) {
  post(choreographer, delay_ms, [=](std::int64_t time) { callback(time, data); });
}

void AChoreographer_postFrameCallback(AChoreographer* choreographer,
                                      AChoreographer_frameCallback callback, void* data) {
  AChoreographer_postFrameCallbackDelayed(choreographer, callback, data, 0);
}

// The callback comes on the looper: once soon, and then ahead of the first frame at each new rate.
void AChoreographer_registerRefreshRateCallback(AChoreographer* choreographer,
                                                RefreshRateCallback callback, void* data) {
  {
    const std::lock_guard lock(choreographer->mutex);
    choreographer->watchers.push_back({callback, data});
  }
  post(choreographer, 0, [](std::int64_t) {});
}

void AChoreographer_unregisterRefreshRateCallback(AChoreographer* choreographer,
                                                  RefreshRateCallback callback, void* data) {
  const std::lock_guard lock(choreographer->mutex);
  std::erase_if(choreographer->watchers, [&](const AChoreographer::RateWatcher& watcher) {
    return watcher.callback == callback && watcher.data == data;
  });
}

}  // extern "C"
