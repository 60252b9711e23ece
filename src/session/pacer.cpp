#include "session/pacer.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

constexpr int kMostLatency = 4;
// The GPU's share of the work is not measured, so a frame with refreshes to spare gets up to so
// long.
constexpr auto kSpareLatency = 34ms;
// Of the last 32 frames, so many must be slow for the latency to grow, and it shrinks again when
// only so few are. One late frame, and the two that it holds up, change nothing.
constexpr int kSlowToGrow = 6;
constexpr int kSlowToShrink = 1;
// A full queue holds a present up, so no frame can be further behind than this.
constexpr int kMostBehind = 2;
constexpr int kSettlingFrames = 4;

}  // namespace

int Pacer::refreshes_apart() const {
  if (frame_rate_ <= 0) return 1;
  // A panel that is sold as 60 Hz may run at 60.3, and 60 frames a second means each of those.
  const double exact = 1 / (frame_rate_ * Seconds(period_).count());
  return static_cast<int>(std::ceil(exact - std::min(0.05 * exact, 0.25)));
}

std::int64_t Pacer::count(Clock::duration time) const {
  return std::llround(Seconds(time) / Seconds(period_));
}

int Pacer::latency() const {
  const auto spare = static_cast<int>(kSpareLatency / period_);
  return std::max(usual_work_, std::min(refreshes_apart(), spare));
}

void Pacer::on_refresh(const Refresh& refresh) {
  if (std::chrono::abs(refresh.period - period_) > period_ / 5) unknown_for_ = kSettlingFrames;
  period_ = refresh.period;
  last_refresh_ = refresh.time;
}

void Pacer::restart() {
  resting_ = restarted_ = true;
  unknown_for_ = kSettlingFrames;
}

bool Pacer::may_begin() const {
  return restarted_ || count(last_refresh_ - last_begun_) >= refreshes_apart() + to_skip_;
}

FramePlan Pacer::begin_frame(Clock::time_point now) {
  if (std::exchange(restarted_, false)) last_refresh_ = now;
  // A role that was busy may have let further refreshes pass.
  FramePlan plan{.refresh = now - std::max(now - last_refresh_, Clock::duration::zero()) % period_};
  if (!std::exchange(resting_, false)) {
    plan.since_last = plan.refresh - last_begun_;
    plan.late = count(*plan.since_last) > refreshes_apart() + to_skip_;
  }
  // Android takes a frame one refresh before it is seen. The half keeps clear of both refreshes.
  plan.earliest_shown = plan.refresh + latency() * period_ + period_ / 2;
  last_begun_ = plan.refresh;
  if (std::exchange(to_skip_, 0) > 0) skipped_at_ = plan.refresh;
  return plan;
}

void Pacer::follow_work(std::int64_t refreshes) {
  work_[frames_++ % work_.size()] = std::min<std::int64_t>(refreshes, kMostLatency);
  const auto longer_than = [&](int limit) {
    return std::ranges::count_if(work_, [limit](int work) { return work > limit; });
  };
  if (longer_than(usual_work_) >= kSlowToGrow) ++usual_work_;
  if (usual_work_ > 1 && longer_than(usual_work_ - 1) <= kSlowToShrink) --usual_work_;
}

// After a late frame, two wait in a queue that the display empties by one a refresh. Each later
// frame would wait its turn behind them for good, unless a refresh is left out.
void Pacer::presented(const FramePlan& plan, Clock::time_point time, bool queues) {
  const std::int64_t ready = (time - plan.refresh) / period_ + 1;
  follow_work(ready);
  const std::int64_t taken =
      queues ? std::max(ready, count(last_taken_ - plan.refresh) + 1) : ready;
  const std::int64_t behind = std::min<std::int64_t>(taken - ready, kMostBehind);
  last_taken_ = plan.refresh + (ready + behind) * period_;
  const std::int64_t excess = ready + behind - std::max<std::int64_t>(ready, latency());
  // What the queue holds after a start or a change of rate cannot be worked out, so it is emptied.
  if (unknown_for_ == 1 && queues) to_skip_ = kMostBehind;
  if (unknown_for_ > 0) --unknown_for_;
  if (excess <= 0 || plan.refresh < skipped_at_ || to_skip_ > 0) {
    stuffed_frames_ = 0;
  } else if (++stuffed_frames_ == 2) {
    to_skip_ = static_cast<int>(excess);
  }
}

}  // namespace reprise
