#include "session/window_leases.h"

#include <algorithm>
#include <utility>

namespace reprise {

using Clock = std::chrono::steady_clock;

WindowLeases::Lease* WindowLeases::find(LeaseId id) {
  const auto it = std::find_if(leases_.begin(), leases_.end(), [&](auto& l) { return l.id == id; });
  return it == leases_.end() ? nullptr : &*it;
}

// The window's destructor is the host's code, so it runs unlocked; and it runs before a waiting
// host goes on, which may then free what the window refers to.
void WindowLeases::drop(LeaseId id, std::unique_lock<std::mutex>& lock) {
  std::shared_ptr<rhi::Window> window = std::move(find(id)->window);
  std::shared_ptr<void> until_released = find(id)->until_released;
  lock.unlock();
  window.reset();
  lock.lock();
  std::erase_if(leases_, [&](const Lease& lease) { return lease.id == id; });
  changed_.notify_all();
}

LeaseId WindowLeases::grant(std::shared_ptr<rhi::Window> window) {
  const std::lock_guard lock(mutex_);
  leases_.push_back({++last_id_, std::move(window)});
  return last_id_;
}

void WindowLeases::revoke(LeaseId id, std::shared_ptr<void> until_released) {
  std::unique_lock lock(mutex_);
  Lease* lease = find(id);
  if (lease == nullptr || lease->revoked) return;
  lease->revoked = Clock::now();
  lease->until_released = std::move(until_released);
  if (!lease->has_surface) drop(id, lock);
}

// One deadline serves all revoked windows, so that a list of twelve views does not wait twelve
// times for one stuck driver. Only a window that is in use gets its own.
std::optional<WindowLeases::Time> WindowLeases::deadline() const {
  std::optional<Time> first;
  for (const Lease& lease : leases_) {
    if (!lease.revoked || !lease.has_surface || lease.until_released) continue;
    if (lease.id == in_use_) return *lease.revoked + kDeadline;
    first = std::min(first.value_or(Time::max()), *lease.revoked + kDeadline);
  }
  return first;
}

bool WindowLeases::await_release() {
  std::unique_lock lock(mutex_);
  const Time latest = Clock::now() + kDeadline;
  for (bool waited = false;; waited = true) {
    const std::optional<Time> due = deadline();
    const Time now = Clock::now();
    const Time grace_ends = in_use_ == 0 ? grace_ends_.value_or(Time::max()) : Time::max();
    if (!due || now >= grace_ends) return true;
    // A miss is told once, by the call that saw it happen.
    if (now >= std::min(*due, latest)) return !waited;
    changed_.wait_until(lock, std::min({*due, latest, grace_ends}));
  }
}

rhi::Window* WindowLeases::begin_use(LeaseId id) {
  const std::lock_guard lock(mutex_);
  Lease* lease = find(id);
  if (lease == nullptr || lease->revoked) return nullptr;
  lease->has_surface = true;
  in_use_ = id;
  return lease->window.get();
}

void WindowLeases::end_use() {
  const std::lock_guard lock(mutex_);
  in_use_ = 0;
}

bool WindowLeases::is_valid(LeaseId id) {
  const std::lock_guard lock(mutex_);
  const Lease* lease = find(id);
  return lease != nullptr && !lease->revoked;
}

void WindowLeases::release(LeaseId id) {
  std::unique_lock lock(mutex_);
  Lease* lease = find(id);
  if (in_use_ == id) in_use_ = 0;
  if (lease->revoked) {
    drop(id, lock);
  } else {
    lease->has_surface = false;
  }
}

WindowLeases::UnboundedWork::UnboundedWork(WindowLeases& leases, std::chrono::milliseconds grace)
    : leases_(leases) {
  const std::lock_guard lock(leases_.mutex_);
  outer_ = std::exchange(leases_.grace_ends_, Clock::now() + grace);
  leases_.changed_.notify_all();
}

WindowLeases::UnboundedWork::~UnboundedWork() {
  const std::lock_guard lock(leases_.mutex_);
  leases_.grace_ends_ = outer_;
}

}  // namespace reprise
