// The Event role: on a thread of its own, or inside step.
#include <system_error>
#include <utility>

#include "base/thread_role.h"
#include "engine/core.h"
#include "engine/session.h"
#include "engine/timer_pump.h"

namespace reprise {

using lifecycle::Event;
using lifecycle::State;

namespace {

// The engine that this thread works for, which must then never wait for its own threads.
thread_local const Core* employer = nullptr;

}  // namespace

// While it lives, the caller plays every role of a manual engine. It keeps its own EGL context.
class Core::StepScope {
 public:
  explicit StepScope(Core& core) : core_(core), outer_(std::exchange(employer, &core)) {}
  ~StepScope() {
    if (core_.session_) core_.session_->release_context();
    employer = outer_;
  }
  StepScope(const StepScope&) = delete;
  StepScope& operator=(const StepScope&) = delete;

 private:
  const rhi::CallerContextGuard context_;
  Core& core_;
  const Core* outer_;
};

void Core::adopt_thread(const char* name) {
  name_thread(name);
  employer = this;
}

void Core::start_event_thread() {
  event_thread_ = std::thread([self = shared_from_this()] { self->run_event_role(); });
}

void Core::run_event_role() {
  adopt_thread("reprise-event");
  const RoleScope role{Role::Event};
  std::unique_ptr<EventPump> pump = host->make_event_pump();
  events.set_pump(pump ? std::move(pump) : make_timer_pump());
  for (events.run_pending(); !finished_; events.run_pending()) {
    const std::optional<Clock::time_point> vsync = events.sleep(stalls.next_deadline());
    if (vsync && session_) session_->post_vsync(*vsync);
    while (const std::optional<StallReport> missed = stalls.take_missed()) report_stall(*missed);
  }
  events.discard();
  events.set_pump(nullptr);
  host->thread_ending();
}

void Core::start_session(const std::shared_ptr<Link>& link, std::uint64_t saved_life) {
  session_ = std::make_unique<Session>(*this, link, saved_life);
  if (manual) {
    session_->start();
    return;
  }
  try {
    game_thread_ = std::thread([this] {
      adopt_thread("reprise-game");
      session_->run();
      host->thread_ending();
      events.post([this] { end_session(); });
    });
  } catch (const std::system_error& error) {
    report_failure({ErrorCode::Device, std::string("cannot start a thread: ") + error.what()});
    (void)send(Event::Failed);
    end_session();
  }
}

void Core::end_session() {
  if (game_thread_.joinable()) game_thread_.join();
  session_.reset();
  {
    const TraceSpan span(trace, "return freed pages");
    host->return_freed_pages();
  }
  (void)send(Event::StopFinished);
}

void Core::terminate() {
  std::shared_ptr<Link> unused;
  {
    const std::lock_guard lock(mutex_);
    unused = link_;
  }
  drop_tasks(*unused);
  game.terminate();
  // After whatever that posted, so that it is the last that the host hears.
  events.post([this] {
    report(State::Destroyed);
    finished_ = true;
  });
}

void Core::settle() {
  while (!finished_) {
    bool worked = events.run_pending();
    if (session_) {
      worked = session_->run_pending() || worked;
      if (session_->has_ended()) {
        session_->finish();
        const RoleScope role{Role::Event};
        end_session();
        worked = true;
      }
    }
    if (!worked) return;
  }
}

Result<> Core::step(float seconds) {
  if (!manual) return Error{ErrorCode::WrongState, "step: the thread layout is not manual"};
  if (employer == this) return Error{ErrorCode::WrongState, "step: called from inside step"};
  const std::lock_guard lock(step_mutex_);
  if (finished_) return Error{ErrorCode::WrongState, "step: the engine is destroyed"};
  const StepScope scope(*this);
  settle();
  if (session_) session_->step(seconds);
  settle();
  return {};
}

void Core::await_window_release() {
  if (manual) {
    if (employer == this) return;
    if (const std::unique_lock lock(step_mutex_, std::try_to_lock); lock) {
      const StepScope scope(*this);
      const RoleScope role{Role::Rhi};
      if (session_) session_->gpu().release_revoked();
      return;
    }
  }
  if (leases.await_release()) return;
  report_stall(stalls.describe("window destroyed", Role::Rhi, LeaseDesk::kDeadline));
}

void Core::join() {
  if (manual || employer == this) {
    detach();
  } else {
    event_thread_.join();
  }
}

void Core::detach() {
  if (manual) {
    // Nobody would step it again. From inside step, that step sees it through.
    (void)step(0);
  } else {
    event_thread_.detach();
  }
}

}  // namespace reprise
