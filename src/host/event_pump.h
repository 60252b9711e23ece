#pragma once

#include <chrono>
#include <memory>
#include <optional>

namespace reprise {

using Clock = std::chrono::steady_clock;

struct Refresh {
  Clock::time_point time;
  Clock::duration period = std::chrono::nanoseconds(16'666'667);
};

// How the Event role sleeps, and learns of the display's refreshes.
// Thread: made, used and destroyed on the Event role's thread; wake is called from any.
class EventPump {
 public:
  virtual ~EventPump() = default;

  // Makes the running or the next wait return.
  virtual void wake() = 0;
  // Asks for one refresh. Asking again before it comes does nothing.
  virtual void request_vsync() = 0;
  // Sleeps until woken, the deadline, or the refresh asked for, whose time it then returns.
  virtual std::optional<Clock::time_point> wait(std::optional<Clock::time_point> deadline) = 0;
};

// Stands in for a display that refreshes 60 times a second.
std::unique_ptr<EventPump> make_timer_pump();

}  // namespace reprise
