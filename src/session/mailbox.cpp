#include "session/mailbox.h"

#include "base/os/thread.h"
#include "base/thread_role.h"

namespace reprise {
namespace {

// More than a steady frame has waiting, so that a late frame allocates nothing.
constexpr std::size_t kSpareEntries = 16;

}  // namespace

Mailbox::Mailbox(std::function<void(const Error&)> failed)
    : failed_(std::move(failed)), spare_(kSpareEntries) {}

void Mailbox::push(Role role, Task task) noexcept {
  std::unique_lock lock(mutex_);
  if (spare_.empty()) {
    lock.unlock();  // The owner frees memory by running tasks, and must not be kept from it.
    std::list<Entry> fresh = retry_allocation([] { return std::list<Entry>(1); });
    lock.lock();
    spare_.splice(spare_.end(), fresh);
  }
  waiting_.splice(waiting_.end(), spare_, spare_.begin());
  waiting_.back() = {role, std::move(task)};
  ++size_;
  lock.unlock();
  posted_.notify_one();
}

bool Mailbox::run_pending() {
  std::list<Entry> running = take_waiting();
  if (running.empty()) return false;
  while (!running.empty()) {
    Entry& entry = running.front();
    const RoleScope scope{entry.role};
    playing_ = entry.role;
    try {
      entry.task();
    } catch (...) {
      failed_(current_error());
    }
    entry.task = {};
    --size_;
    const std::lock_guard lock(mutex_);
    spare_.splice(spare_.end(), running, running.begin());
    if (spare_.size() > kSpareEntries) spare_.pop_front();
  }
  playing_ = Role::Game;
  return true;
}

bool Mailbox::wait(std::optional<std::chrono::steady_clock::time_point> deadline) {
  const os::SleepScope sleeping;
  std::unique_lock lock(mutex_);
  const auto has_task = [this] { return !waiting_.empty(); };
  if (deadline) return posted_.wait_until(lock, *deadline, has_task);
  posted_.wait(lock, has_task);
  return true;
}

// The tasks' destructors run unlocked: they may post.
void Mailbox::discard() { size_ -= take_waiting().size(); }

std::list<Mailbox::Entry> Mailbox::take_waiting() {
  const std::lock_guard lock(mutex_);
  return std::exchange(waiting_, {});
}

}  // namespace reprise
