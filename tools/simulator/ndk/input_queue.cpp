#include <sys/eventfd.h>

#include <cerrno>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "simulator/extension.h"
#include "simulator/ndk/input.h"

using namespace reprise::sim;

// Holds at most one event, since a step waits for each. Thread: any.
struct AInputQueue {
  const int signal = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  ALooper* const ui_looper = ALooper_forThread();

  std::mutex mutex;  // Guards the rest.
  std::vector<ALooper*> loopers;
  AInputEvent* waiting = nullptr;
  AInputEvent* taken = nullptr;
  std::optional<bool> handled;
  bool destroyed = false;
};

namespace {

constexpr int before_input_method = 0x20000000;  // The flag that Android keeps for this.

std::unique_lock<std::mutex> use(AInputQueue* queue, const char* call) {
  std::unique_lock lock(queue->mutex);
  if (queue->destroyed) {
    report_violation("queue_used_after_destroy",
                     std::string(call) + " was called after onInputQueueDestroyed had returned");
  }
  return lock;
}

bool pass_once(AInputQueue* queue, AInputEvent* event) {
  std::unique_lock lock(queue->mutex);
  queue->waiting = event;
  queue->handled.reset();
  eventfd_write(queue->signal, 1);
  while (!queue->handled) {
    lock.unlock();
    ALooper_pollOnce(-1, nullptr, nullptr, nullptr);
    lock.lock();
  }
  return *queue->handled;
}

}  // namespace

namespace reprise::sim {

AInputQueue* make_input_queue() { return new AInputQueue; }

void deliver_and_wait(AInputQueue* queue, AInputEvent event) {
  // Android recycles its events, so a game that reads one after finishing it does not crash.
  static auto* const recent = new std::deque<AInputEvent>;
  if (recent->size() > 64) recent->pop_front();
  if (event.type == AINPUT_EVENT_TYPE_KEY) {
    recent->emplace_back(event).flags |= before_input_method;
    if (pass_once(queue, &recent->back())) return;
  }
  pass_once(queue, &recent->emplace_back(std::move(event)));
}

void mark_queue_destroyed(AInputQueue* queue) {
  const std::lock_guard lock(queue->mutex);
  queue->destroyed = true;
}

bool is_attached(AInputQueue* queue) {
  const std::lock_guard lock(queue->mutex);
  return !queue->loopers.empty();
}

}  // namespace reprise::sim

extern "C" {

void AInputQueue_attachLooper(AInputQueue* queue, ALooper* looper, int ident,
                              ALooper_callbackFunc callback, void* data) {
  const auto lock = use(queue, __func__);
  ALooper_acquire(looper);
  queue->loopers.push_back(looper);
  ALooper_addFd(looper, queue->signal, ident, ALOOPER_EVENT_INPUT, callback, data);
}

void AInputQueue_detachLooper(AInputQueue* queue) {
  const auto lock = use(queue, __func__);
  for (ALooper* looper : queue->loopers) {
    ALooper_removeFd(looper, queue->signal);
    ALooper_release(looper);
  }
  queue->loopers.clear();
}

int32_t AInputQueue_hasEvents(AInputQueue* queue) {
  const auto lock = use(queue, __func__);
  return queue->waiting != nullptr ? 1 : 0;
}

int32_t AInputQueue_getEvent(AInputQueue* queue, AInputEvent** event) {
  const auto lock = use(queue, __func__);
  *event = std::exchange(queue->waiting, nullptr);
  if (*event == nullptr) return -EWOULDBLOCK;
  queue->taken = *event;
  eventfd_t signals = 0;
  eventfd_read(queue->signal, &signals);
  return 0;
}

int32_t AInputQueue_preDispatchEvent(AInputQueue* queue, AInputEvent* event) {
  if (event->type != AINPUT_EVENT_TYPE_KEY || (event->flags & before_input_method) == 0) return 0;
  AInputQueue_finishEvent(queue, event, 0);
  return 1;
}

void AInputQueue_finishEvent(AInputQueue* queue, AInputEvent* event, int handled) {
  const auto lock = use(queue, __func__);
  if (event == nullptr || event != queue->taken) {
    report_violation("input_finished_twice",
                     "AInputQueue_finishEvent was given an event that was already finished");
    return;
  }
  queue->taken = nullptr;
  queue->handled = handled != 0;
  ALooper_wake(queue->ui_looper);
}

}  // extern "C"
