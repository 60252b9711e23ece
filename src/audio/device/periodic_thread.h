#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace reprise {

inline std::chrono::nanoseconds duration_of(std::int64_t frames, int rate) {
  return std::chrono::nanoseconds(frames * 1'000'000'000 / rate);
}

// A thread that calls `work` once a period, until it is destroyed. It makes up for a short delay,
// but not for a long one, such as a frozen process.
class PeriodicThread {
 public:
  PeriodicThread(
      const char* thread_name, std::chrono::nanoseconds period, std::function<void()> work,
      std::function<void()> at_start = [] {});
  ~PeriodicThread();
  PeriodicThread(const PeriodicThread&) = delete;
  PeriodicThread& operator=(const PeriodicThread&) = delete;

 private:
  std::mutex mutex_;
  std::condition_variable stop_asked_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace reprise
