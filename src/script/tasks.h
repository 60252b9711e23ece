#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "script/call.h"

namespace reprise::script {

// The coroutines that the engine resumes: main.lua, each callback, and those of task.start.
class Tasks {
 public:
  static constexpr std::size_t kMaxTasks = 10'000;

  explicit Tasks(Context& script) : script_(script) {}

  // Takes a function and its arguments from the top of a stack.
  TaskId start(lua_State* from, int arguments);
  // One that cancels itself goes on until it next waits.
  void cancel(TaskId id);
  bool exists(TaskId id) const;
  // Whether that task or coroutine can still go on.
  bool is_alive(lua_State* thread) const;
  void run_ready();

  // These are for a binding, which then returns Call::kWait. They refuse where no wait can be.
  TaskId wait(const Call& call);
  void wait_seconds(const Call& call, double seconds);
  void wait_for_clip(const Call& call, Node node, std::string_view layer, const ClipState& clip);
  // Ends a plain `wait`. Push whether all is well, and then a result or a message, to this thread.
  lua_State* wake(TaskId id);

  double now() const { return now_; }
  void advance(double seconds) { now_ += seconds; }
  // For a tick.
  void wake_due();
  std::optional<double> next_due() const;

 private:
  struct Clip {
    Node node;
    std::string layer;
    const Model* source;  // Only compared.
    std::size_t index;
    std::uint32_t loops;
  };
  struct Task {
    lua_State* thread = nullptr;
    int reference = LUA_NOREF;
    int arguments = 0;
    bool waits = false;  // In a binding, as against coroutine.yield.
    bool cancelled = false;
    double since = 0;
    std::optional<double> due;
    std::optional<Clip> clip;
  };

  bool goes_on(const Clip& awaited) const;
  void erase(TaskId id);

  Context& script_;
  std::map<TaskId, Task> tasks_;
  std::deque<TaskId> ready_;
  TaskId last_ = 0;
  TaskId current_ = 0;
  double now_ = 0;
};

}  // namespace reprise::script
