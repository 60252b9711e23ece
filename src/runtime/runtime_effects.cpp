// The machine and its effects. runtime_threads.cpp has the Event role that they hand work to.
#include <fmt/core.h>

#include <utility>

#include "base/thread_role.h"
#include "runtime/runtime.h"
#include "session/session.h"

namespace reprise {

using lifecycle::Effect;
using lifecycle::Event;
using lifecycle::State;
using namespace std::chrono_literals;

namespace {

// Android stops waiting for a pause after 500 ms, and calls an app unresponsive after 5 s.
constexpr auto kPauseDeadline = 500ms;
constexpr auto kStartAndQuitDeadline = 5s;

}  // namespace

Result<> Runtime::dispatch(Event event, lifecycle::ActivityId activity, const Before& before,
                           std::string_view detail) {
  const TraceSpan span(trace_, name_of(event));
  // Before the effects, so that the log shows a cause ahead of what it brings about.
  log_.info(fmt::format("lifecycle: {}{}", describe_event(event, activity), detail));
  const std::lock_guard lock(mutex_);
  return move_machine(event, activity, before);
}

void Runtime::notify(Event event) noexcept {
  retry_allocation([&] { (void)dispatch(event, 0, {}); });
}

// Tells the machine if a change to the views gave it its first surface or took its last.
void Runtime::count_surfaces() noexcept {
  const std::lock_guard lock(mutex_);
  const bool has_surface = views_.has_shown_surface();
  if (has_surface == machine_.has_surface) return;
  // Refused only after Destroy, when no surface matters.
  const Event event = has_surface ? Event::FirstSurfaceAttached : Event::LastSurfaceDetached;
  retry_allocation([&] { (void)move_machine(event, 0, {}); });
}

// All that may throw comes before the first change.
Result<> Runtime::move_machine(Event event, lifecycle::ActivityId activity, const Before& before) {
  lifecycle::Transition result = transition(machine_, event, activity);
  if (result.refusal != nullptr) {
    return Error{ErrorCode::WrongState, fmt::format("{}: {}", name_of(event), result.refusal)};
  }
  if (before) before();
  stalls_.note(event, activity);
  machine_ = std::move(result.next);
  if (event == Event::Destroy) {
    views_.close();
    activities_.clear();
  }
  for (const Effect effect : result.effects) perform(effect);
  return {};
}

void Runtime::perform(Effect effect) noexcept {
  Session& session = *session_;
  switch (effect) {
    case Effect::OpenInput:
      return session.input().open();
    case Effect::CloseInput:
      return session.input().close();
    case Effect::AllowDrawing:
    case Effect::ForbidDrawing:
      return session.set_drawing(effect == Effect::AllowDrawing, machine_.running());
    case Effect::DrawOnce:
      return views_.draw_all_again();
    case Effect::Resume:
      host_.services->running_changed(true);
      session.resume();
      return views_.renew_epoch();
    case Effect::Suspend:
      if (machine_.wanted) awaited_report_ = stalls_.expect("pause", kPauseDeadline, session);
      host_.services->running_changed(false);
      session.suspend();
      return events_.wake();
    case Effect::TellFocused:
    case Effect::TellUnfocused:
      return session.tell_focus(effect == Effect::TellFocused);
    case Effect::RevokeWindow:
      return retry_allocation([&] { (void)views_.detach(kMainView); });
    case Effect::GrantWindow:
      return retry_allocation([&] {
        const ActivityParts& parts = activities_[machine_.window()];
        (void)views_.resize(kMainView, {}, parts.display);
        (void)views_.attach(kMainView, parts.window, true);
      });
    case Effect::Start:
      views_.begin_session(session);
      awaited_report_ = stalls_.expect("start", kStartAndQuitDeadline, session);
      return events_.post([this, own = session_, life = game_.saved_state().life()]() mutable {
        start_session(std::move(own), life);
      });
    case Effect::Stop:
      views_.end_session();
      game_.saved_state().forget();
      awaited_report_ = 0;
      stalls_.expect("quit", kStartAndQuitDeadline, session);
      session.stop();
      events_.wake();
      // The old one is kept by the task that starts it, and then by the Event role.
      return retry_allocation([&] { prepare_session(); });
    case Effect::ReportActive:
      return session.pass_on(State::Active, std::exchange(awaited_report_, 0));
    case Effect::ReportInactive:
      return session.pass_on(State::Inactive, std::exchange(awaited_report_, 0));
    case Effect::ReportDormant:
      return events_.post([this] { report_state(State::Dormant); });
    case Effect::Terminate:
      return events_.post([this] { terminate(); });
  }
}

void Runtime::prepare_session() {
  session_ = std::make_shared<Session>(
      Session::Parts{*this, *host_.services, game_, views_, leases_, log_, trace_, manual_});
  session_->audio_gate().set_focus(audio_focus_);
}

void Runtime::reached(State state, std::uint64_t ticket) noexcept {
  stalls_.met(ticket);
  events_.post([this, state] {
    if (state == State::Inactive) running_session_->audio_gate().wait_until_quiet();
    report_state(state);
  });
}

void Runtime::report_state(State state) {
  assert_on(Role::Event);
  state_ = state;
  retry_allocation([&] { log_.info(fmt::format("state: {}", name_of(state))); });
  host_.listener->state_changed(state);
}

void Runtime::report(const Error& error) noexcept {
  log_.error(error.message);
  events_.tell(&EngineListener::failed, error);
}

void Runtime::fail(const Error& error) noexcept {
  report(error);
  notify(Event::Failed);
}

void Runtime::report_stall(StallReport missed) noexcept {
  events_.post([this, stall = std::move(missed)] {
    log_.warning(fmt::format("stall: the {} role has kept \"{}\" waiting for {} ms",
                             role_name(stall.role), stall.deadline, stall.waited.count()));
    game_.tell_stall(stall);
    host_.listener->stalled(stall);
  });
}

}  // namespace reprise
