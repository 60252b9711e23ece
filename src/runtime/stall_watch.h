#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <vector>

#include "host/event_pump.h"
#include "lifecycle/event.h"
#include "reprise/app.h"

namespace reprise {

class Session;

// Notices a role that misses a lifecycle deadline. With nothing expected it has no timer, so it
// costs nothing while paused. Thread: any.
class StallWatch {
 public:
  using Ticket = std::uint64_t;

  void note(lifecycle::Event event, lifecycle::ActivityId activity);
  Ticket expect(const char* name, std::chrono::milliseconds limit, const Session& session);
  void met(Ticket ticket);
  // For a session that has ended, whatever it left unanswered.
  void forget(const Session& session);

  std::optional<Clock::time_point> next_deadline();
  // Each miss once. On the thread that forgets.
  std::optional<StallReport> take_missed();
  StallReport describe(const char* name, Role role, Clock::duration waited);

 private:
  struct Expected {
    Ticket ticket;
    const char* name;
    Clock::time_point since;
    Clock::time_point deadline;
    const Session* session;
  };
  struct Noted {
    lifecycle::Event event;
    lifecycle::ActivityId activity;
  };

  std::mutex mutex_;
  std::vector<Expected> expected_;
  Ticket last_ticket_ = 0;
  std::array<Noted, 16> ring_{};
  std::size_t noted_ = 0;
};

// Such as "activity_paused activity=1", which is also how the log spells it.
std::string describe_event(lifecycle::Event event, lifecycle::ActivityId activity);

}  // namespace reprise
