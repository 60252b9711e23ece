#include "engine/lease_desk.h"

#include <algorithm>
#include <utility>

namespace reprise {

using Clock = std::chrono::steady_clock;

LeaseDesk::Lease* LeaseDesk::find(LeaseId id) {
  const auto it = std::find_if(leases_.begin(), leases_.end(), [&](auto& l) { return l.id == id; });
  return it == leases_.end() ? nullptr : &*it;
}

// The window's destructor is the host's code, so it runs unlocked; and it runs before a waiting
// host goes on, which may then free what the window refers to.
void LeaseDesk::drop(LeaseId id, std::unique_lock<std::mutex>& lock) {
  std::shared_ptr<rhi::Window> window = std::move(find(id)->window);
  lock.unlock();
  window.reset();
  lock.lock();
  std::erase_if(leases_, [&](const Lease& lease) { return lease.id == id; });
  changed_.notify_all();
}

LeaseId LeaseDesk::grant(std::shared_ptr<rhi::Window> window) {
  const std::lock_guard lock(mutex_);
  leases_.push_back({++last_id_, std::move(window)});
  return last_id_;
}

void LeaseDesk::revoke(LeaseId id) {
  std::unique_lock lock(mutex_);
  Lease* lease = find(id);
  if (lease == nullptr || lease->revoked) return;
  lease->revoked = Clock::now();
  if (!lease->taken) drop(id, lock);
}

// One deadline serves all revoked windows, so that a list of twelve views does not wait twelve
// times for one stuck driver. Only a window that is in use gets its own.
std::optional<LeaseDesk::Time> LeaseDesk::deadline() const {
  std::optional<Time> first;
  for (const Lease& lease : leases_) {
    if (!lease.revoked || !lease.taken) continue;
    if (lease.id == in_hand_) return *lease.revoked + kDeadline;
    first = std::min(first.value_or(Time::max()), *lease.revoked + kDeadline);
  }
  return first;
}

bool LeaseDesk::await_release() {
  std::unique_lock lock(mutex_);
  const Time latest = Clock::now() + kDeadline;
  for (bool waited = false;; waited = true) {
    const std::optional<Time> due = deadline();
    const Time now = Clock::now();
    const Time grace_ends = in_hand_ == 0 ? away_grace_ends_.value_or(Time::max()) : Time::max();
    if (!due || now >= grace_ends) return true;
    // A miss is told once, by the call that saw it happen.
    if (now >= std::min(*due, latest)) return !waited;
    changed_.wait_until(lock, std::min({*due, latest, grace_ends}));
  }
}

rhi::Window* LeaseDesk::take(LeaseId id) {
  const std::lock_guard lock(mutex_);
  Lease* lease = find(id);
  if (lease == nullptr || lease->revoked) return nullptr;
  lease->taken = true;
  in_hand_ = id;
  return lease->window.get();
}

void LeaseDesk::put_down() {
  const std::lock_guard lock(mutex_);
  in_hand_ = 0;
}

bool LeaseDesk::is_valid(LeaseId id) {
  const std::lock_guard lock(mutex_);
  const Lease* lease = find(id);
  return lease != nullptr && !lease->revoked;
}

void LeaseDesk::give_back(LeaseId id) {
  std::unique_lock lock(mutex_);
  Lease* lease = find(id);
  if (lease->revoked) {
    drop(id, lock);
  } else {
    lease->taken = false;
  }
}

LeaseDesk::Away::Away(LeaseDesk& desk, std::chrono::milliseconds grace) : desk_(desk) {
  const std::lock_guard lock(desk_.mutex_);
  outer_ = std::exchange(desk_.away_grace_ends_, Clock::now() + grace);
  desk_.changed_.notify_all();
}

LeaseDesk::Away::~Away() {
  const std::lock_guard lock(desk_.mutex_);
  desk_.away_grace_ends_ = outer_;
}

}  // namespace reprise
