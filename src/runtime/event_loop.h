#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "host/engine_listener.h"
#include "host/event_pump.h"
#include "runtime/refresh_meter.h"
#include "session/mailbox.h"

namespace reprise {

// The Event role's tasks and its sleep. Thread: any may post and ask; the role does the rest.
class EventLoop {
 public:
  EventLoop(EngineListener& listener, const Log& log);

  template <class Code>
  void post(Code code) noexcept {
    tasks_.post(Role::Event, std::move(code));
    wake();
  }
  // Calls the listener in its turn, with copies of the values.
  template <class... Parameters, class... Values>
  void tell(void (EngineListener::*call)(Parameters...), const Values&... values) noexcept {
    post(retry_allocation(
        [&] { return [this, call, ... copies = values] { (listener_.*call)(copies...); }; }));
  }
  // The same for EngineListener::presented, without allocating.
  void tell_presented(const PresentedFrame& frame) noexcept;
  void request_vsync();
  void wake();
  std::size_t size() const { return tasks_.size(); }

  bool run_pending() { return tasks_.run_pending(); }
  void discard() { tasks_.discard(); }
  // Without a pump, as in the manual layout, nothing sleeps.
  void set_pump(std::unique_ptr<EventPump> pump);
  // Returns a refresh that was asked for, if one has come.
  std::optional<Refresh> sleep(std::optional<Clock::time_point> deadline);

 private:
  EngineListener& listener_;
  Mailbox tasks_;
  std::atomic<bool> vsync_wanted_ = false;
  std::mutex mutex_;
  std::unique_ptr<EventPump> pump_;
  std::vector<PresentedFrame> presented_;

  // The role's alone.
  bool vsync_owed_ = false;
  std::optional<Clock::time_point> measuring_from_;
  RefreshMeter refreshes_;
};

}  // namespace reprise
