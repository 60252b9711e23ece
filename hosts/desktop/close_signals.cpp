#include "desktop/close_signals.h"

#include <semaphore.h>

#include <atomic>
#include <cerrno>
#include <cstdint>
#include <ctime>
#include <utility>

#include "base/os/thread.h"

namespace reprise::desktop {
namespace {

constinit std::atomic<std::int64_t> first_signal_ms = 0;
// Waking SDL takes locks, which a handler may not. So the handler wakes a thread that does it.
sem_t signalled;

void handle(int number) {
  const int saved_errno = errno;
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t now_ms = std::int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000 + 1;
  // `timeout` and a closing terminal both send their signal twice in a row.
  if (std::int64_t first_ms = 0; first_signal_ms.compare_exchange_strong(first_ms, now_ms)) {
    // Ctrl+C also ends the reader of a pipe, and a line of the log must not cut the close short.
    signal(SIGPIPE, SIG_IGN);
    sem_post(&signalled);
  } else if (now_ms - first_ms >= 1000) {
    signal(number, SIG_DFL);
    raise(number);
  }
  errno = saved_errno;
}

}  // namespace

CloseSignals::CloseSignals() {
  sem_init(&signalled, 0, 0);
  thread_ = os::start_thread("close-signals", [this] {
    TEMP_FAILURE_RETRY(sem_wait(&signalled));
    const std::lock_guard lock(mutex_);
    if (wake_) wake_();
  });
  struct sigaction action{};
  action.sa_handler = handle;
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals[i], nullptr, &before_[i]);
    if (before_[i].sa_handler != SIG_IGN) sigaction(kSignals[i], &action, nullptr);
  }
}

CloseSignals::~CloseSignals() {
  // After a signal, its twin may still be on the way.
  for (std::size_t i = 0; i < kSignals.size() && !received(); ++i) {
    sigaction(kSignals[i], &before_[i], nullptr);
  }
  sem_post(&signalled);
  thread_.join();
}

bool CloseSignals::received() { return first_signal_ms != 0; }

void CloseSignals::on_signal(std::function<void()> wake) {
  const std::lock_guard lock(mutex_);
  wake_ = std::move(wake);
}

}  // namespace reprise::desktop
