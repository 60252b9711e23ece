#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <utility>

#include "base/exceptions.h"
#include "reprise/role.h"
#include "session/task.h"

namespace reprise {

// One thread's tasks, in order.
// Thread: any may post; only the owner runs, waits and discards.
class Mailbox {
 public:
  // `failed` is told of an exception that leaves a task. The tasks after that one still run.
  explicit Mailbox(std::function<void(const Error&)> failed);

  // Never fails, so that an answer or a step of a quit cannot get lost.
  template <class Code>
  void post(Role role, Code code) noexcept {
    push(role, Task::of(std::move(code)));
  }
  // Runs those that wait now, each in its role. False if there were none.
  bool run_pending();
  // Sleeps until there is a task. False if the deadline came first.
  bool wait(std::optional<std::chrono::steady_clock::time_point> deadline = {});
  void discard();
  std::size_t size() const { return size_; }
  // The role of the task that runs; between tasks, Game.
  Role playing() const { return playing_; }

 private:
  struct Entry {
    Role role;
    Task task;
  };

  void push(Role role, Task task) noexcept;
  std::list<Entry> take_waiting();

  const std::function<void(const Error&)> failed_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::list<Entry> waiting_;
  std::list<Entry> spare_;
  std::atomic<std::size_t> size_ = 0;
  std::atomic<Role> playing_ = Role::Game;
};

}  // namespace reprise
