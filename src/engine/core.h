#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "engine/audio_gate.h"
#include "engine/event_role.h"
#include "engine/game_slot.h"
#include "engine/lease_desk.h"
#include "engine/link.h"
#include "engine/saved_state.h"
#include "engine/stall_watch.h"
#include "engine/view_table.h"
#include "lifecycle/machine.h"

namespace reprise {

class Session;

// All of an engine that outlives a quit. It feeds the lifecycle machine and performs its effects.
// The machine moves inside the caller's own call, so a refusal is known at once, and so do the
// effects that only flip a flag or post a task; starting, joining and the host's callbacks are the
// Event role's.
// Thread: any. Each public part guards itself; its lock may be taken under the machine's, never the
// other way round.
class Core : public std::enable_shared_from_this<Core> {
 public:
  Core(std::shared_ptr<Host> lender, bool is_manual);
  ~Core();

  void start_event_thread();
  // After Destroy. Returns once no thread is left, unless it is called on one of them.
  void join();
  void detach();
  Result<> step(float seconds);

  // Sees the machine under its lock, just before an event moves it.
  using Before = std::function<void(const lifecycle::Machine&)>;
  Result<> send(lifecycle::Event event, lifecycle::ActivityId activity = 0,
                const Before& before = {}, std::string_view detail = {});
  lifecycle::State state() const { return state_; }
  // Tells the machine if a change to the views gave it its first surface or took its last.
  void count_surfaces();
  void await_window_release();

  // Calls use(machine, link) under the machine's lock. The link is the live session's, or the next.
  template <class Use>
  auto with_link(const Use& use) {
    const std::lock_guard lock(mutex_);
    return use(std::as_const(machine_), *link_);
  }

  // What the machine does not keep of an activity. Under the machine's lock.
  struct ActivityParts {
    std::shared_ptr<rhi::Window> window;
    Display display;
  };
  std::map<lifecycle::ActivityId, ActivityParts> activities;

  void report_failure(const Error& error);
  // For a link whose tasks will never run.
  void drop_tasks(Link& link);
  void report_stall(const StallReport& report);
  // Marks the calling thread as one of this engine's, for as long as it lives.
  void adopt_thread(const char* name);

  const std::shared_ptr<Host> host;
  const Log log;
  TraceSink* const trace;
  const bool manual;
  EventRole events;
  LeaseDesk leases;
  ViewTable views;
  AudioGate audio;
  SavedState saved_state;
  StallWatch stalls;
  GameSlot game;

 private:
  class StepScope;

  Result<> move_machine(lifecycle::Event event, lifecycle::ActivityId activity);
  void perform(lifecycle::Effect effect);
  void report_through_roles(lifecycle::State state);
  void report(lifecycle::State state);
  void start_session(const std::shared_ptr<Link>& link, std::uint64_t saved_life);
  void end_session();
  void terminate();
  void run_event_role();
  void settle();

  std::mutex mutex_;
  lifecycle::Machine machine_;
  std::shared_ptr<Link> link_ = std::make_shared<Link>();
  StallWatch::Ticket awaited_report_ = 0;

  std::atomic<lifecycle::State> state_ = lifecycle::State::Created;
  std::mutex step_mutex_;  // In the manual layout, whoever holds it plays every role.
  std::thread event_thread_;

  // The Event role's alone.
  std::unique_ptr<Session> session_;
  std::thread game_thread_;
  bool finished_ = false;
};

}  // namespace reprise
