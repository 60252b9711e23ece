#include "audio/device/periodic_thread.h"

#include "base/os/thread.h"

namespace reprise {
namespace {

constexpr std::chrono::milliseconds kLongestCatchUp{200};

}  // namespace

PeriodicThread::PeriodicThread(const char* thread_name, std::chrono::nanoseconds period,
                               std::function<void()> work, std::function<void()> at_start)
    : thread_(os::start_thread(
          thread_name, [this, period, run = std::move(work), set_up = std::move(at_start)] {
            set_up();
            for (auto next = std::chrono::steady_clock::now();;) {
              run();
              const auto now = std::chrono::steady_clock::now();
              next = (now - next > kLongestCatchUp ? now : next) + period;
              std::unique_lock lock(mutex_);
              if (stop_asked_.wait_until(lock, next, [this] { return stopping_; })) return;
            }
          })) {}

PeriodicThread::~PeriodicThread() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stop_asked_.notify_one();
  thread_.join();
}

}  // namespace reprise
