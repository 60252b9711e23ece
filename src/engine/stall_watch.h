#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/host.h"
#include "engine/link.h"

namespace reprise {

// Notices a role that misses a lifecycle deadline. With nothing expected it has no timer, so it
// costs nothing while paused. Thread: any.
class StallWatch {
 public:
  using Ticket = std::uint64_t;

  void note(lifecycle::Event event, lifecycle::ActivityId activity);
  Ticket expect(const char* name, std::chrono::milliseconds limit, std::shared_ptr<Link> link);
  void met(Ticket ticket);
  // For a session that has ended, whatever it left unanswered.
  void forget(const Link& link);

  std::optional<Clock::time_point> next_deadline();
  // Each miss once.
  std::optional<StallReport> take_missed();
  StallReport describe(const char* name, Role role, Clock::duration waited);

 private:
  struct Expected {
    Ticket ticket;
    const char* name;
    Clock::time_point since;
    Clock::time_point deadline;
    std::shared_ptr<Link> link;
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
