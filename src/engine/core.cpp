// The machine and its effects. core_threads.cpp has the Event role that they hand work to.
#include "engine/core.h"

#include <fmt/core.h>

#include "base/thread_role.h"
#include "engine/session.h"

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

Core::Core(std::shared_ptr<Host> lender, bool is_manual)
    : host(std::move(lender)),
      log(host->log()),
      trace(host->trace()),
      manual(is_manual),
      events(*host),
      views(*host, events, leases),
      game(*this) {}

Core::~Core() = default;

Result<> Core::send(Event event, lifecycle::ActivityId activity, const Before& before,
                    std::string_view detail) {
  const TraceSpan span(trace, name_of(event));
  // Before the effects, so that the log shows a cause ahead of what it brings about.
  log.info(fmt::format("lifecycle: {}{}", describe_event(event, activity), detail));
  const std::lock_guard lock(mutex_);
  if (before) before(machine_);
  return move_machine(event, activity);
}

void Core::count_surfaces() {
  const std::lock_guard lock(mutex_);
  const bool has_surface = views.has_shown_surface();
  if (has_surface == machine_.has_surface) return;
  // Refused only after Destroy, when no surface matters.
  (void)move_machine(has_surface ? Event::FirstSurfaceAttached : Event::LastSurfaceDetached, 0);
}

Result<> Core::move_machine(Event event, lifecycle::ActivityId activity) {
  lifecycle::Transition result = transition(machine_, event, activity);
  if (result.refusal != nullptr) {
    return Error{ErrorCode::WrongState, fmt::format("{}: {}", name_of(event), result.refusal)};
  }
  stalls.note(event, activity);
  machine_ = std::move(result.next);
  if (event == Event::Destroy) {
    views.close();
    activities.clear();
  }
  for (const Effect effect : result.effects) perform(effect);
  return {};
}

void Core::perform(Effect effect) {
  Link* const link = link_.get();
  switch (effect) {
    case Effect::OpenInput:
      link->input.open();
      break;
    case Effect::CloseInput:
      link->input.close();
      break;
    case Effect::AllowDrawing:
      // First, or the Game role could take a game that is about to resume for a paused one.
      link->running = machine_.running();
      link->may_draw = true;
      break;
    case Effect::ForbidDrawing:
      link->may_draw = false;
      break;
    case Effect::DrawOnce:
      views.owe_frame();
      break;
    case Effect::Resume:
      link->running = true;
      audio.set_foreground(true);
      views.renew_epoch();
      link->post(Role::Game, [link] { link->session->resume(); });
      break;
    case Effect::Suspend:
      link->running = false;
      audio.set_foreground(false);
      if (machine_.wanted) awaited_report_ = stalls.expect("pause", kPauseDeadline, link_);
      events.wake();
      link->post(Role::Game, [link] { link->session->suspend(); });
      break;
    case Effect::TellFocused:
    case Effect::TellUnfocused:
      link->post(Role::Game, [this, focused = effect == Effect::TellFocused] {
        game.call([&](App& app) { app.focus(focused); });
      });
      break;
    case Effect::RevokeWindow:
      (void)views.detach(kMainView);
      break;
    case Effect::GrantWindow: {
      const ActivityParts& parts = activities[machine_.window()];
      (void)views.resize(kMainView, {}, parts.display);
      (void)views.attach(kMainView, parts.window, true);
      break;
    }
    case Effect::Start:
      views.begin_session(link_);
      awaited_report_ = stalls.expect("start", kStartAndQuitDeadline, link_);
      events.post([this, owner = link_, life = saved_state.life()] { start_session(owner, life); });
      break;
    case Effect::Stop:
      link->stopping = true;
      views.end_session();
      saved_state.forget();
      awaited_report_ = 0;
      stalls.expect("quit", kStartAndQuitDeadline, link_);
      events.wake();
      // At once, since a window revoked from now on is no longer this session's to hear of.
      if (link->has_gpu) link->post(Role::Rhi, [link] { link->session->gpu().release_windows(); });
      link->post(Role::Game, [link] { link->session->reach_end(); });
      // A session's link is kept by the task that starts it, and then by the session.
      link_ = std::make_shared<Link>();
      break;
    case Effect::ReportActive:
      report_through_roles(State::Active);
      break;
    case Effect::ReportInactive:
      report_through_roles(State::Inactive);
      break;
    case Effect::ReportDormant:
      events.post([this] { report(State::Dormant); });
      break;
    case Effect::Terminate:
      events.post([this] { terminate(); });
      break;
  }
}

// A state is reached once every role has got past it, and so has no older frame left to show.
void Core::report_through_roles(State state) {
  const auto at_end = [this, state, ticket = std::exchange(awaited_report_, 0)] {
    stalls.met(ticket);
    events.post([this, state] {
      if (state == State::Inactive) audio.wait_until_quiet();
      report(state);
    });
  };
  link_->post(Role::Game,
              [link = link_.get(), state, at_end] { link->session->pass_on(state, at_end); });
}

void Core::report(State state) {
  assert_on(Role::Event);
  state_ = state;
  log.info(fmt::format("state: {}", name_of(state)));
  host->state_changed(state);
}

void Core::report_failure(const Error& error) {
  log.error(error.message);
  events.post([this, error] { host->failed(error); });
}

void Core::drop_tasks(Link& link) {
  link.game.discard();
  if (link.waiting_messages.exchange(0) == 0) return;
  report_failure({ErrorCode::Cancelled,
                  "the game did not start, so the messages that waited for it were dropped"});
}

void Core::report_stall(const StallReport& report) {
  events.post([this, report] {
    log.warning(fmt::format("stall: the {} role has kept \"{}\" waiting for {} ms",
                            role_name(report.role), report.deadline, report.waited.count()));
    game.tell_stall(report);
    host->stalled(report);
  });
}

}  // namespace reprise
