#include "script/tasks.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "script/library.h"

namespace reprise::script {

TaskId Tasks::start(lua_State* from, int arguments) {
  if (tasks_.size() >= kMaxTasks) {
    throw Fault{fmt::format("the script is past its limit of {} tasks", kMaxTasks), true};
  }
  lua_State* thread = lua_newthread(from);
  if (lua_checkstack(thread, arguments + 1) == 0) refuse("too many arguments");
  is_task(thread) = true;
  const int reference = luaL_ref(from, LUA_REGISTRYINDEX);
  lua_xmove(from, thread, arguments + 1);
  tasks_[++last_] = {.thread = thread, .reference = reference, .arguments = arguments};
  ready_.push_back(last_);
  return last_;
}

void Tasks::erase(TaskId id) {
  const auto found = tasks_.find(id);
  if (found == tasks_.end()) return;
  luaL_unref(script_.vm.main(), LUA_REGISTRYINDEX, found->second.reference);
  tasks_.erase(found);
}

void Tasks::cancel(TaskId id) {
  if (id != current_) return erase(id);
  tasks_.at(id).cancelled = true;
}

bool Tasks::exists(TaskId id) const {
  const auto found = tasks_.find(id);
  return found != tasks_.end() && !found->second.cancelled;
}

bool Tasks::is_alive(lua_State* thread) const {
  if (!is_task(thread)) return lua_status(thread) <= LUA_YIELD;
  return std::ranges::any_of(tasks_, [&](const auto& it) { return it.second.thread == thread; });
}

void Tasks::run_ready() {
  while (!ready_.empty()) {
    const TaskId id = ready_.front();
    ready_.pop_front();
    if (!exists(id)) continue;
    Task& task = tasks_.at(id);
    task.waits = false;
    current_ = id;
    const Vm::Outcome outcome = script_.vm.run(task.thread, task.arguments);
    current_ = 0;
    if (outcome == Vm::Outcome::Failed) return;
    if (outcome == Vm::Outcome::Ended || task.cancelled) {
      erase(id);
    } else if (!task.waits) {
      task.since = now_;
      task.due = now_;
    }
  }
}

TaskId Tasks::wait(const Call& call) {
  if (!is_task(call.lua) || lua_isyieldable(call.lua) == 0) {
    refuse("it waits, which it cannot in a coroutine, a sort or a gsub; use task.start");
  }
  Task& task = tasks_.at(current_);
  task.waits = true;
  task.since = now_;
  return current_;
}

void Tasks::wait_seconds(const Call& call, double seconds) {
  tasks_.at(wait(call)).due = now_ + seconds;
}

void Tasks::wait_for_clip(const Call& call, Node node, std::string_view layer,
                          const ClipState& clip) {
  Task& task = tasks_.at(wait(call));
  task.due = now_;
  task.clip = {node, std::string(layer), clip.source.get(), clip.index, clip.loops};
}

lua_State* Tasks::wake(TaskId id) {
  if (!exists(id)) return nullptr;
  Task& task = tasks_.at(id);
  lua_checkstack(task.thread, 4);
  task.arguments = 2;
  task.due.reset();
  task.clip.reset();
  ready_.push_back(id);
  return task.thread;
}

bool Tasks::goes_on(const Clip& awaited) const {
  const std::optional<ClipState> clip = script_.stage.scene.clip(awaited.node, awaited.layer);
  return clip && !clip->ended && clip->source.get() == awaited.source &&
         clip->index == awaited.index && clip->loops == awaited.loops;
}

void Tasks::wake_due() {
  constexpr double kRounding = 1e-5;  // Sixty steps of a float's 1/60 make a second.
  std::multimap<double, TaskId> due;
  for (const auto& [id, task] : tasks_) {
    if (task.due && *task.due <= now_ + kRounding && !(task.clip && goes_on(*task.clip))) {
      due.emplace(*task.due, id);
    }
  }
  for (const auto& [time, id] : due) Call(script_, wake(id)).push(true, now_ - tasks_.at(id).since);
}

std::optional<double> Tasks::next_due() const {
  std::optional<double> first;
  for (const auto& [id, task] : tasks_) {
    if (task.due) first = std::min(*task.due, first.value_or(*task.due));
  }
  return first;
}

}  // namespace reprise::script
