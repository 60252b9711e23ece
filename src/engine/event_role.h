#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/host.h"
#include "engine/mailbox.h"

namespace reprise {

// The Event role's tasks and its sleep. Thread: any may post and ask; the role does the rest.
class EventRole {
 public:
  explicit EventRole(Host& host) : host_(host) {}

  void post(Mailbox::Task task);
  // Calls Host::presented in its turn, without allocating.
  void post_presented(const PresentedFrame& frame);
  void request_vsync();
  void wake();

  bool run_pending() { return tasks_.run_pending(); }
  void discard() { tasks_.discard(); }
  // Without a pump, as in the manual layout, nothing sleeps.
  void set_pump(std::unique_ptr<EventPump> pump);
  // Returns the time of a refresh, if one has come.
  std::optional<Clock::time_point> sleep(std::optional<Clock::time_point> deadline);

 private:
  Host& host_;
  Mailbox tasks_;
  std::atomic<bool> vsync_wanted_ = false;
  std::mutex mutex_;
  std::unique_ptr<EventPump> pump_;
  std::vector<PresentedFrame> presented_;
};

}  // namespace reprise
