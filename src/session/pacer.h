#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "host/event_pump.h"

namespace reprise {

// When a paced frame began, and when it should be seen.
struct FramePlan {
  Clock::time_point refresh;
  Clock::time_point earliest_shown;
  std::optional<Clock::duration> since_last;  // Empty after a pause or a rest.
  bool late = false;
};

// Begins frames a whole number of refreshes apart, and keeps the time from a frame's beginning to
// its showing steady and short. It reads no clock. Thread: the Game role.
class Pacer {
 public:
  // The most frames a second; 0 is the display's rate.
  void set_frame_rate(int frame_rate) { frame_rate_ = frame_rate; }
  void on_refresh(const Refresh& refresh);
  // The next frame need not wait for a refresh.
  void restart();
  bool may_begin() const;
  FramePlan begin_frame(Clock::time_point now);
  // `queues` says that the display takes every frame in turn, whatever its earliest_shown.
  void presented(const FramePlan& plan, Clock::time_point time, bool queues);
  // The next frame follows no other.
  void rest() { resting_ = true; }

  Clock::duration period() const { return period_; }
  Clock::duration interval() const { return period_ * refreshes_apart(); }

 private:
  int refreshes_apart() const;
  // The nearest whole number of refreshes.
  std::int64_t count(Clock::duration time) const;
  void follow_work(std::int64_t refreshes);
  int latency() const;

  int frame_rate_ = 0;
  Clock::duration period_ = Refresh{}.period;
  Clock::time_point last_refresh_;
  Clock::time_point last_begun_;
  bool resting_ = true;
  bool restarted_ = false;

  std::array<std::uint8_t, 32> work_{};  // How many refreshes each of the last frames took.
  std::size_t frames_ = 0;
  int usual_work_ = 1;

  Clock::time_point last_taken_;  // When the display takes the last frame from its queue.
  int stuffed_frames_ = 0;        // In a row.
  int unknown_for_ = 0;           // So many more frames.
  int to_skip_ = 0;
  Clock::time_point skipped_at_;
};

}  // namespace reprise
