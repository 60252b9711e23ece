#include <sys/eventfd.h>

#include <algorithm>
#include <cerrno>
#include <deque>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "simulator/extension.h"
#include "simulator/ndk/input.h"

using namespace reprise::sim;

// Thread: any.
struct AInputQueue {
  const int signal = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  ALooper* const ui_looper = ALooper_forThread();

  std::mutex mutex;  // Guards the rest.
  std::vector<ALooper*> loopers;
  std::deque<AInputEvent*> waiting;
  std::set<AInputEvent*> taken;
  std::set<AInputEvent*> handled;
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

// Returns those that the game handled.
std::set<AInputEvent*> pass_once(AInputQueue* queue, const std::vector<AInputEvent*>& events) {
  std::unique_lock lock(queue->mutex);
  queue->waiting.assign(events.begin(), events.end());
  if (!events.empty()) eventfd_write(queue->signal, 1);
  while (!queue->waiting.empty() || !queue->taken.empty()) {
    lock.unlock();
    ALooper_pollOnce(-1, nullptr, nullptr, nullptr);
    lock.lock();
  }
  return std::exchange(queue->handled, {});
}

// All of one type, so that no motion overtakes a key that is with the input method.
bool deliver_run(AInputQueue* queue, std::span<const AInputEvent> events) {
  // Android recycles its events, so a game that reads one after finishing it does not crash.
  static auto* const recent = new std::deque<AInputEvent>;
  while (recent->size() > 64) recent->pop_front();
  const bool are_keys = events.front().type == AINPUT_EVENT_TYPE_KEY;
  std::vector<AInputEvent*> first;
  for (const AInputEvent& event : events) {
    first.push_back(&recent->emplace_back(event));
    if (are_keys) first.back()->flags |= before_input_method;
  }
  const std::set<AInputEvent*> handled = pass_once(queue, first);
  std::vector<AInputEvent*> second;
  for (std::size_t i = 0; are_keys && i < events.size(); ++i) {
    if (!handled.contains(first[i])) second.push_back(&recent->emplace_back(events[i]));
  }
  const std::set<AInputEvent*> handled_later = pass_once(queue, second);
  return handled.contains(first.back()) || (are_keys && handled_later.contains(second.back()));
}

}  // namespace

namespace reprise::sim {

AInputQueue* make_input_queue() { return new AInputQueue; }

bool deliver_and_wait(AInputQueue* queue, const std::vector<AInputEvent>& events) {
  bool handled = false;
  for (auto first = events.begin(); first != events.end();) {
    const auto end = std::find_if(
        first, events.end(), [&](const AInputEvent& event) { return event.type != first->type; });
    handled = deliver_run(queue, {first, end});
    first = end;
  }
  return handled;
}

void set_queue_destroyed(AInputQueue* queue, bool destroyed) {
  const std::lock_guard lock(queue->mutex);
  queue->destroyed = destroyed;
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
  return queue->waiting.empty() ? 0 : 1;
}

int32_t AInputQueue_getEvent(AInputQueue* queue, AInputEvent** event) {
  const auto lock = use(queue, __func__);
  *event = nullptr;
  if (queue->waiting.empty()) return -EWOULDBLOCK;
  *event = queue->waiting.front();
  queue->waiting.pop_front();
  queue->taken.insert(*event);
  eventfd_t signals = 0;
  if (queue->waiting.empty()) eventfd_read(queue->signal, &signals);
  return 0;
}

int32_t AInputQueue_preDispatchEvent(AInputQueue* queue, AInputEvent* event) {
  if (event->type != AINPUT_EVENT_TYPE_KEY || (event->flags & before_input_method) == 0) return 0;
  AInputQueue_finishEvent(queue, event, 0);
  return 1;
}

void AInputQueue_finishEvent(AInputQueue* queue, AInputEvent* event, int handled) {
  const auto lock = use(queue, __func__);
  if (queue->taken.erase(event) == 0) {
    report_violation("input_finished_twice",
                     "AInputQueue_finishEvent was given an event that was already finished");
    return;
  }
  if (handled != 0) queue->handled.insert(event);
  ALooper_wake(queue->ui_looper);
}

}  // extern "C"
