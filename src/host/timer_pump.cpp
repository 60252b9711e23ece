#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "base/os/thread.h"
#include "host/event_pump.h"

namespace reprise {
namespace {

class TimerPump final : public EventPump {
 public:
  void wake() override {
    {
      const std::lock_guard lock(mutex_);
      woken_ = true;
    }
    wakes_.notify_one();
  }

  void request_vsync() override {
    constexpr std::chrono::nanoseconds kPeriod(16'666'667);
    if (vsync_) return;
    const Clock::time_point now = Clock::now();
    vsync_ = now - now.time_since_epoch() % kPeriod + kPeriod;
  }

  std::optional<Clock::time_point> wait(std::optional<Clock::time_point> deadline) override {
    if (vsync_) deadline = std::min(*vsync_, deadline.value_or(*vsync_));
    const os::SleepScope sleeping;
    std::unique_lock lock(mutex_);
    const auto woken = [this] { return std::exchange(woken_, false); };
    if (deadline) {
      wakes_.wait_until(lock, *deadline, woken);
    } else {
      wakes_.wait(lock, woken);
    }
    if (!vsync_ || Clock::now() < *vsync_) return std::nullopt;
    return std::exchange(vsync_, std::nullopt);
  }

 private:
  std::mutex mutex_;
  std::condition_variable wakes_;
  bool woken_ = false;
  std::optional<Clock::time_point> vsync_;  // The Event role's alone.
};

}  // namespace

std::unique_ptr<EventPump> make_timer_pump() { return std::make_unique<TimerPump>(); }

}  // namespace reprise
