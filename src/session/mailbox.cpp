#include "session/mailbox.h"

#include "base/os/thread.h"
#include "base/thread_role.h"

namespace reprise {
namespace {

// More than a steady frame has waiting, so that a late frame does not grow the list.
constexpr std::size_t kUsualCapacity = 32;

}  // namespace

Mailbox::Mailbox(std::function<void(const Error&)> failed) : failed_(std::move(failed)) {
  waiting_.reserve(kUsualCapacity);
  running_.reserve(kUsualCapacity);
}

void Mailbox::push(Role role, Task task) noexcept {
  {
    const std::lock_guard lock(mutex_);
    retry_allocation([&] { waiting_.emplace_back(); });
    waiting_.back() = {role, std::move(task)};
    ++size_;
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
    try {
      entry.task();
    } catch (...) {
      failed_(current_error());
    }
    entry.task = nullptr;
    --size_;
  }
  playing_ = Role::Game;
  running_.clear();
  if (running_.capacity() > kUsualCapacity) {  // A burst must not keep its room for ever.
    running_ = std::vector<Entry>();
    retry_allocation([&] { running_.reserve(kUsualCapacity); });
  }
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

void Mailbox::discard() {
  // Declared first, so that the tasks' destructors run unlocked: they may post.
  std::vector<Entry> dropped;
  const std::lock_guard lock(mutex_);
  dropped.swap(waiting_);
  size_ -= dropped.size();
}

}  // namespace reprise
