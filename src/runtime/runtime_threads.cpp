// An engine's making and its end, and the Event role: on a thread of its own, or inside step.
#include <cmath>
#include <utility>

#include "base/os/thread.h"
#include "base/thread_role.h"
#include "runtime/runtime.h"
#include "session/session.h"

namespace reprise {

using lifecycle::Event;
using lifecycle::State;

namespace {

// The engine that this thread works for, which must then never wait for its own threads.
thread_local const Runtime* current_runtime = nullptr;

}  // namespace

// While it lives, the caller plays every role of a manual engine. It keeps its own EGL context.
class Runtime::StepScope {
 public:
  explicit StepScope(Runtime& runtime)
      : runtime_(runtime), outer_(std::exchange(current_runtime, &runtime)) {}
  ~StepScope() {
    if (runtime_.running_session_) runtime_.running_session_->gpu().release_context();
    current_runtime = outer_;
  }
  StepScope(const StepScope&) = delete;
  StepScope& operator=(const StepScope&) = delete;

 private:
  const rhi::CallerContextGuard context_;
  Runtime& runtime_;
  const Runtime* outer_;
};

Runtime::Runtime(Host host, bool manual)
    : host_(std::move(host)),
      log_(host_.log),
      trace_(host_.services->trace()),
      manual_(manual),
      events_(*host_.listener, log_),
      views_(events_, leases_, log_),
      game_(*host_.game, leases_, log_, manual, [this](const Error& it) { fail(it); }),
      engine_(*this, game_, events_, *host_.listener, host_.game_log ? *host_.game_log : log_,
              trace_) {
  game_.set_engine(engine_);
  prepare_session();
}

Runtime::Owner Runtime::create(Host host, bool manual) {
  const std::shared_ptr<Runtime> runtime(new Runtime(std::move(host), manual));
  runtime->weak_self_ = runtime;
  if (!manual) {
    const auto hook = [own = runtime.get(), services = runtime->host_.services] {
      current_runtime = own;
      services->thread_started();
    };
    runtime->event_thread_ = os::start_thread(
        "reprise-event", [runtime] { runtime->run_event_role(); },
        std::make_shared<std::function<void()>>(hook));
  }
  runtime->self_ = runtime;
  return Owner(runtime.get());
}

void Runtime::Destroyer::operator()(Runtime* runtime) const noexcept {
  const std::shared_ptr<Runtime> kept = std::move(runtime->self_);
  if (runtime->manual_ || current_runtime == runtime) runtime->abandon();
  if (runtime->abandoned_) return;
  runtime->notify(Event::Destroy);
  runtime->event_thread_.join();
}

void Runtime::abandon() noexcept {
  if (abandoned_.exchange(true)) return;
  const std::shared_ptr<Runtime> kept = weak_self_.lock();  // A callback may drop the Owner.
  notify(Event::Destroy);
  if (!manual_) return event_thread_.detach();
  // Nobody would step it again. From inside step, that step sees it through.
  retry_allocation([this] { (void)step(0); });
}

void Runtime::run_event_role() {
  const RoleScope role{Role::Event};
  retry_allocation([this] { events_.set_pump(host_.services->make_event_pump()); });
  for (events_.run_pending(); !finished_; events_.run_pending()) {
    const std::optional<Refresh> vsync = events_.sleep(stalls_.next_deadline());
    if (vsync && running_session_) running_session_->vsync(*vsync);
    while (auto missed = stalls_.take_missed()) report_stall(*std::move(missed));
  }
  events_.discard();
  events_.set_pump(nullptr);
}

void Runtime::settings_read(const Settings& settings) {
  if (settings.run_without_focus) notify(Event::FocusIgnored);
  if (manual_) return;
  events_.post([this, own = settings.roles[static_cast<int>(Role::Event)]] {
    host_.services->place_thread(Role::Event, own);
  });
}

void Runtime::start_session(std::shared_ptr<Session> session, std::uint64_t saved_life) {
  running_session_ = std::move(session);
  engine_.set_session(*running_session_);
  if (manual_) return running_session_->start(saved_life);
  try {
    game_thread_ = os::start_thread("reprise-game", [this, saved_life] {
      running_session_->run(saved_life);
      events_.post([this] { end_session(); });
    });
  } catch (...) {
    fail(current_error());
    end_session();
  }
}

void Runtime::end_session() {
  if (game_thread_.joinable()) game_thread_.join();
  // The call that stopped it may still hold it, and its end must not come under that call's lock.
  {
    const std::lock_guard lock(mutex_);
  }
  running_session_->drop_tasks();
  stalls_.forget(*running_session_);
  running_session_.reset();
  try {
    const TraceSpan span(trace_, "return freed pages");
    host_.game->session_ended();
    host_.services->return_freed_pages();
  } catch (...) {
    log_.warning(current_error().message);
  }
  notify(Event::StopFinished);
}

void Runtime::terminate() {
  std::unique_lock lock(mutex_);
  Session& unused = *session_;
  lock.unlock();
  unused.drop_tasks();
  game_.terminate();
  // After whatever that posted, so that it is the last that the host hears.
  events_.post([this] {
    finished_ = true;
    report_state(State::Destroyed);
  });
}

void Runtime::settle() {
  while (!finished_) {
    bool worked = events_.run_pending();
    if (running_session_) {
      worked = running_session_->run_pending() || worked;
      if (running_session_->has_ended()) {
        running_session_->finish();
        events_.post([this] { end_session(); });  // After the reports that it has posted.
        worked = events_.run_pending();
      }
    }
    if (!worked) return;
  }
}

Result<> Runtime::step(std::optional<float> seconds) {
  if (seconds && (!std::isfinite(*seconds) || *seconds < 0)) {
    return Error{ErrorCode::InvalidArgument, "step: the time must be zero or more"};
  }
  if (!manual_) return Error{ErrorCode::WrongState, "step: the thread layout is not manual"};
  if (current_runtime == this) return Error{ErrorCode::WrongState, "step: called from inside step"};
  const std::shared_ptr<Runtime> kept = weak_self_.lock();  // A callback may drop the Owner.
  const std::lock_guard lock(step_mutex_);
  if (finished_) return Error{ErrorCode::WrongState, "step: the engine is destroyed"};
  const StepScope scope(*this);
  settle();
  if (running_session_) running_session_->step(seconds);
  settle();
  return {};
}

void Runtime::await_window_release() noexcept {
  if (manual_) {
    if (current_runtime == this) return;
    if (const std::unique_lock lock(step_mutex_, std::try_to_lock); lock) {
      const StepScope scope(*this);
      const RoleScope role{Role::Rhi};
      if (running_session_) running_session_->gpu().release_revoked();
      return;
    }
  }
  if (leases_.await_release()) return;
  report_stall(stalls_.describe("window destroyed", Role::Rhi, WindowLeases::kDeadline));
}

}  // namespace reprise
