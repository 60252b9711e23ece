#include "base/os/thread.h"

#include <pthread.h>
#include <sched.h>

#include <ctime>
#include <utility>

namespace reprise::os {
namespace {

thread_local bool sleeps_as_batch = false;
thread_local const ThreadHook* own_hook = nullptr;

bool set_policy(int policy) {
  const sched_param none{};
  return sched_setscheduler(0, policy, &none) == 0;
}

}  // namespace

std::thread start_thread(const char* name, std::function<void()> body, ThreadHook hook) {
  if (!hook && own_hook != nullptr) hook = *own_hook;
  return std::thread([name, run = std::move(body), first = std::move(hook)] {
    pthread_setname_np(pthread_self(), name);
    own_hook = &first;
    if (first) (*first)();
    run();
    own_hook = nullptr;
  });
}

std::chrono::nanoseconds thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void wake_without_preempting() { sleeps_as_batch = true; }

// A policy that the host or the game has chosen is left alone.
SleepScope::SleepScope()
    : changed_policy_(sleeps_as_batch && sched_getscheduler(0) == SCHED_OTHER &&
                      set_policy(SCHED_BATCH)) {}

SleepScope::~SleepScope() {
  if (changed_policy_) set_policy(SCHED_OTHER);
}

}  // namespace reprise::os
