#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <thread>

namespace reprise::os {

using ThreadHook = std::shared_ptr<const std::function<void()>>;

// Starts every thread of the library. The name, of at most 15 bytes, shows in debuggers and
// profilers. The hook runs before the body, and also on each thread that this one starts here
// without a hook of its own. Throws as std::thread does.
std::thread start_thread(const char* name, std::function<void()> body, ThreadHook hook = nullptr);

// How long the calling thread has run on a core.
std::chrono::nanoseconds thread_cpu_time();

// From now on, whoever wakes the calling thread from a SleepScope keeps its own core.
void wake_without_preempting();

// Surrounds a thread's idle wait. The scheduling policy that wake_without_preempting needs holds
// only in here, where no code runs that could start a thread and so pass it on.
class SleepScope {
 public:
  SleepScope();
  ~SleepScope();
  SleepScope(const SleepScope&) = delete;
  SleepScope& operator=(const SleepScope&) = delete;

 private:
  bool changed_policy_;
};

}  // namespace reprise::os
