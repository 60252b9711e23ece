#include "runtime/stall_watch.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/exceptions.h"
#include "session/session.h"

namespace reprise {

std::string describe_event(lifecycle::Event event, lifecycle::ActivityId activity) {
  if (activity == 0) return name_of(event);
  return fmt::format("{} activity={}", name_of(event), activity);
}

void StallWatch::note(lifecycle::Event event, lifecycle::ActivityId activity) {
  const std::lock_guard lock(mutex_);
  ring_[noted_++ % ring_.size()] = {event, activity};
}

StallWatch::Ticket StallWatch::expect(const char* name, std::chrono::milliseconds limit,
                                      const Session& session) {
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  const Expected expected = {++last_ticket_, name, now, now + limit, &session};
  retry_allocation([&] { expected_.push_back(expected); });
  return last_ticket_;
}

void StallWatch::met(Ticket ticket) {
  const std::lock_guard lock(mutex_);
  std::erase_if(expected_, [&](const Expected& it) { return it.ticket == ticket; });
}

void StallWatch::forget(const Session& session) {
  const std::lock_guard lock(mutex_);
  std::erase_if(expected_, [&](const Expected& it) { return it.session == &session; });
}

std::optional<Clock::time_point> StallWatch::next_deadline() {
  const std::lock_guard lock(mutex_);
  std::optional<Clock::time_point> first;
  for (const Expected& it : expected_) first = std::min(first.value_or(it.deadline), it.deadline);
  return first;
}

std::optional<StallReport> StallWatch::take_missed() {
  std::unique_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  const auto found = std::find_if(expected_.begin(), expected_.end(),
                                  [&](const Expected& it) { return it.deadline <= now; });
  if (found == expected_.end()) return std::nullopt;
  const Expected missed = *found;
  expected_.erase(found);
  lock.unlock();
  return describe(missed.name, missed.session->slowest_role(), now - missed.since);
}

StallReport StallWatch::describe(const char* name, Role role, Clock::duration waited) {
  const std::lock_guard lock(mutex_);
  return retry_allocation([&] {
    StallReport report = {role, std::chrono::duration_cast<std::chrono::milliseconds>(waited),
                          name};
    for (std::size_t index = noted_ - std::min(noted_, ring_.size()); index < noted_; ++index) {
      const Noted& noted = ring_[index % ring_.size()];
      report.last_events.push_back(describe_event(noted.event, noted.activity));
    }
    return report;
  });
}

}  // namespace reprise
