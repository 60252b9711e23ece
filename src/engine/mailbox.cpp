#include "engine/mailbox.h"

#include "base/thread_role.h"

namespace reprise {
namespace {

// More than a steady frame has waiting, so that a late frame does not grow the list.
constexpr std::size_t kUsualCapacity = 32;

}  // namespace

void Mailbox::post(Role role, Task task) {
  {
    const std::lock_guard lock(mutex_);
    waiting_.reserve(kUsualCapacity);
    waiting_.push_back({role, std::move(task)});
  }
  posted_.notify_one();
}

bool Mailbox::run_pending() {
  {
    const std::lock_guard lock(mutex_);
    if (waiting_.empty()) return false;
    running_.swap(waiting_);
  }
  for (Entry& entry : running_) {
    const RoleScope scope{entry.role};
    playing_ = entry.role;
    entry.task();
    entry.task = nullptr;
  }
  playing_ = Role::Game;
  running_.clear();
  if (running_.capacity() > kUsualCapacity) {  // A burst must not keep its room for ever.
    running_ = std::vector<Entry>();
    running_.reserve(kUsualCapacity);
  }
  return true;
}

void Mailbox::wait() {
  std::unique_lock lock(mutex_);
  posted_.wait(lock, [this] { return !waiting_.empty(); });
}

void Mailbox::discard() {
  // Declared first, so that the tasks' destructors run unlocked: they may post.
  std::vector<Entry> dropped;
  const std::lock_guard lock(mutex_);
  dropped.swap(waiting_);
}

}  // namespace reprise
