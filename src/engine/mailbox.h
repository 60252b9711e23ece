#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

#include "reprise/role.h"

namespace reprise {

// One thread's tasks, in order. A task that captures at most two pointers allocates nothing.
// Thread: any may post; only the owner runs, waits and discards.
class Mailbox {
 public:
  using Task = std::function<void()>;

  void post(Role role, Task task);
  // Runs those that wait now, each in its role. False if there were none.
  bool run_pending();
  // Sleeps until there is a task.
  void wait();
  void discard();
  // The role of the task that runs; between tasks, Game.
  Role playing() const { return playing_; }

 private:
  struct Entry {
    Role role;
    Task task;
  };

  std::mutex mutex_;
  std::condition_variable posted_;
  std::vector<Entry> waiting_;
  std::vector<Entry> running_;  // The owner's alone.
  std::atomic<Role> playing_ = Role::Game;
};

}  // namespace reprise
