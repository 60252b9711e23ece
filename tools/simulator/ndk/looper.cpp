#include "simulator/ndk/looper.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <deque>
#include <utility>

#include "simulator/extension.h"
#include "simulator/ndk/device.h"

using namespace reprise::sim;

// Thread: its own polls; any may add, remove and wake.
struct ALooper {
  struct Watch {
    int fd = -1;
    int ident = 0;
    ALooper_callbackFunc callback = nullptr;
    void* data = nullptr;
    std::uint64_t serial = 0;  // Tells it from a later watch of the same descriptor.
    int events = 0;            // Those that came.
  };

  static constexpr std::uint64_t wake_serial = 0;

  explicit ALooper(bool allow) : allows_non_callbacks(allow) {
    epoll_event event{.events = EPOLLIN, .data = {.u64 = wake_serial}};
    epoll_ctl(epoll, EPOLL_CTL_ADD, wake, &event);
  }
  ~ALooper() {
    close(wake);
    close(epoll);
  }

  const bool allows_non_callbacks;
  const int epoll = epoll_create1(EPOLL_CLOEXEC);
  const int wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  std::atomic<int> references = 1;

  std::mutex mutex;
  std::vector<Watch> watches;
  std::uint64_t last_serial = wake_serial;

  // Its own thread's.
  bool is_ui = false;
  std::deque<Watch> unreported;
};

namespace {

struct ThreadLooper {
  ALooper* looper = nullptr;
  ~ThreadLooper() {
    if (looper != nullptr) ALooper_release(std::exchange(looper, nullptr));
  }
};
thread_local ThreadLooper this_thread;

constexpr std::pair<unsigned, int> event_bits[] = {{EPOLLIN, ALOOPER_EVENT_INPUT},
                                                   {EPOLLOUT, ALOOPER_EVENT_OUTPUT},
                                                   {EPOLLERR, ALOOPER_EVENT_ERROR},
                                                   {EPOLLHUP, ALOOPER_EVENT_HANGUP}};

template <class Matches>
int remove_watch(ALooper& looper, const Matches& matches) {
  const std::lock_guard lock(looper.mutex);
  const auto found = std::find_if(looper.watches.begin(), looper.watches.end(), matches);
  if (found == looper.watches.end()) return 0;
  epoll_ctl(looper.epoll, EPOLL_CTL_DEL, found->fd, nullptr);
  looper.watches.erase(found);
  return 1;
}

void call_back(ALooper& looper, const ALooper::Watch& watch) {
  std::optional<UiCall> timed;
  if (looper.is_ui) timed.emplace("looper");
  if (watch.callback(watch.fd, watch.events, watch.data) != 0) return;
  remove_watch(looper, [&](const auto& other) { return other.serial == watch.serial; });
}

int wait_and_call_back(ALooper& looper, int timeout_ms) {
  epoll_event ready[16];
  const int count = epoll_wait(looper.epoll, ready, std::size(ready), timeout_ms);
  if (count < 0) return errno == EINTR ? ALOOPER_POLL_WAKE : ALOOPER_POLL_ERROR;
  if (count == 0) return ALOOPER_POLL_TIMEOUT;

  // Copied first, so that a callback may still run once after its removal, as on Android.
  std::vector<ALooper::Watch> callbacks;
  std::unique_lock lock(looper.mutex);
  for (int i = 0; i < count; ++i) {
    eventfd_t wakes = 0;
    if (ready[i].data.u64 == ALooper::wake_serial) eventfd_read(looper.wake, &wakes);
    for (ALooper::Watch watch : looper.watches) {
      if (watch.serial != ready[i].data.u64) continue;
      for (const auto& [epoll_bit, bit] : event_bits) {
        if ((ready[i].events & epoll_bit) != 0) watch.events |= bit;
      }
      if (watch.callback != nullptr) {
        callbacks.push_back(watch);
      } else {
        looper.unreported.push_back(watch);
      }
    }
  }
  lock.unlock();
  for (const ALooper::Watch& watch : callbacks) call_back(looper, watch);
  return callbacks.empty() ? ALOOPER_POLL_WAKE : ALOOPER_POLL_CALLBACK;
}

}  // namespace

int reprise::sim::prepare_ui_looper() {
  ALooper* looper = ALooper_prepare(0);
  looper->is_ui = true;
  device().ui_looper = looper;
  return looper->epoll;
}

void reprise::sim::expect_eventually(const std::function<bool()>& holds, std::string_view failure) {
  const auto deadline = Clock::now() + scaled(std::chrono::seconds(10));
  while (!holds()) {
    if (Clock::now() > deadline) {
      tell_runner({MessageKind::Violation, "expectation", failure});
      return;
    }
    ALooper_pollOnce(2, nullptr, nullptr, nullptr);
    if (device().ui_work) device().ui_work();
  }
}

extern "C" {

ALooper* ALooper_forThread() { return this_thread.looper; }

ALooper* ALooper_prepare(int options) {
  if (this_thread.looper == nullptr) {
    this_thread.looper = new ALooper((options & ALOOPER_PREPARE_ALLOW_NON_CALLBACKS) != 0);
  }
  return this_thread.looper;
}

void ALooper_acquire(ALooper* looper) { ++looper->references; }

void ALooper_release(ALooper* looper) {
  if (--looper->references == 0) delete looper;
}

void ALooper_wake(ALooper* looper) { eventfd_write(looper->wake, 1); }

int ALooper_pollOnce(int timeout_ms, int* fd, int* events, void** data) {
  ALooper* looper = this_thread.looper;
  if (looper == nullptr) return ALOOPER_POLL_ERROR;
  ALooper::Watch result{.fd = 0};
  if (looper->unreported.empty()) result.ident = wait_and_call_back(*looper, timeout_ms);
  if (!looper->unreported.empty()) {
    result = looper->unreported.front();
    looper->unreported.pop_front();
  }
  if (fd != nullptr) *fd = result.fd;
  if (events != nullptr) *events = result.events;
  if (data != nullptr) *data = result.data;
  return result.ident;
}

int ALooper_pollAll(int timeout_ms, int* fd, int* events, void** data) {
  const auto deadline = Clock::now() + std::chrono::milliseconds(timeout_ms);
  for (;;) {
    const int result = ALooper_pollOnce(timeout_ms, fd, events, data);
    if (result != ALOOPER_POLL_CALLBACK) return result;
    if (timeout_ms <= 0) continue;
    timeout_ms = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    if (timeout_ms <= 0) return ALOOPER_POLL_TIMEOUT;
  }
}

int ALooper_addFd(ALooper* looper, int fd, int ident, int events, ALooper_callbackFunc callback,
                  void* data) {
  if (callback == nullptr && (!looper->allows_non_callbacks || ident < 0)) return -1;
  ALooper_removeFd(looper, fd);
  const std::lock_guard lock(looper->mutex);
  epoll_event event{.data = {.u64 = ++looper->last_serial}};
  for (const auto& [epoll_bit, bit] : event_bits) {
    if ((events & bit) != 0) event.events |= epoll_bit;
  }
  if (epoll_ctl(looper->epoll, EPOLL_CTL_ADD, fd, &event) != 0) return -1;
  looper->watches.push_back({fd, ident, callback, data, looper->last_serial});
  return 1;
}

int ALooper_removeFd(ALooper* looper, int fd) {
  return remove_watch(*looper, [&](const auto& watch) { return watch.fd == fd; });
}

}  // extern "C"
