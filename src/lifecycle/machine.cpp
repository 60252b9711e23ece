#include "lifecycle/machine.h"

#include <algorithm>

namespace reprise::lifecycle {
namespace {

const char* refusal_of(const Machine& now, Event event) {
  if (event == Event::StopFinished) return nullptr;
  if (now.doomed) return "the engine is destroyed";
  const bool is_new = now.phase == Phase::Created;
  if (event == Event::Activate) return is_new ? nullptr : "the engine has been activated before";
  if (event == Event::Reenter) return is_new || now.wanted ? "the engine has not quit" : nullptr;
  if (event != Event::Pause && event != Event::Resume && event != Event::Quit) return nullptr;
  if (!now.wanted) return is_new ? "the engine has not been activated" : "the engine has quit";
  if (event == Event::Pause && now.host_paused) return "the engine is paused already";
  if (event == Event::Resume && !now.host_paused) return "the engine is not paused";
  return nullptr;
}

void want(Machine& machine) {
  if (machine.wanted) return;
  machine.wanted = true;
  machine.start_owed = true;
}

void stop_wanting(Machine& machine) {
  machine.wanted = false;
  machine.host_paused = false;
  machine.finishing = false;
}

void apply_to_activity(Machine& machine, Event event, ActivityId id) {
  std::vector<Activity>& all = machine.activities;
  const auto found = std::find_if(all.begin(), all.end(), [&](auto& a) { return a.id == id; });
  if (found == all.end()) {
    if (event != Event::ActivityCreated || id == 0) return;
    all.insert(all.begin(), {.id = id});
    machine.finishing = false;
    want(machine);
    return;
  }
  Activity& activity = *found;
  // With nothing resumed, the newest window gets the one frame that keeps it from being black.
  const bool unclaimed = std::none_of(all.begin(), all.end(), [](auto& a) { return a.resumed; });
  bool claims = false;
  switch (event) {
    case Event::ActivityResumed:
      activity.resumed = true;
      claims = true;
      [[fallthrough]];
    case Event::ActivityStarted:
      activity.started = true;
      activity.comes_back = false;
      claims = claims || unclaimed;
      break;
    case Event::ActivityStopped:
      activity.started = false;
      [[fallthrough]];
    case Event::ActivityPaused:
      activity.resumed = false;
      break;
    case Event::ActivitySaved:
    case Event::ActivityRelaunching:
      activity.comes_back = true;
      break;
    case Event::ActivityFinishing:
      activity.comes_back = false;
      break;
    case Event::FocusGained:
      activity.focused = true;
      claims = activity.resumed;  // From API 29, two that are side by side are both resumed.
      break;
    case Event::FocusLost:
      activity.focused = false;
      break;
    case Event::WindowCreated:
      activity.has_window = true;
      claims = unclaimed;
      break;
    case Event::WindowDestroyed:
      activity.has_window = false;
      break;
    case Event::RedrawNeeded:
      claims = unclaimed;
      break;
    case Event::VisibleWithoutFocus:
      activity.visible_without_focus = true;
      break;
    case Event::HiddenWithoutFocus:
      activity.visible_without_focus = false;
      break;
    case Event::ActivityDestroyed: {
      const bool comes_back = activity.comes_back && !machine.finishing;
      all.erase(found);
      if (all.empty() && !comes_back) stop_wanting(machine);
      return;
    }
    default:
      break;
  }
  activity.seen =
      activity.resumed && (activity.seen || activity.focused || activity.visible_without_focus);
  if (claims) std::rotate(found, found + 1, all.end());
}

void apply(Machine& machine, Event event, ActivityId activity) {
  const bool alive = machine.phase == Phase::Starting || machine.phase == Phase::Live;
  switch (event) {
    case Event::Activate:
    case Event::Reenter:
      want(machine);
      break;
    case Event::Pause:
      machine.host_paused = true;
      break;
    case Event::Resume:
      machine.host_paused = false;
      break;
    case Event::Quit:
      stop_wanting(machine);
      break;
    case Event::Destroy:
      machine = {.phase = machine.phase, .doomed = true};
      break;
    case Event::HostFocusGained:
      machine.host_focused = true;
      break;
    case Event::HostFocusLost:
      machine.host_focused = false;
      break;
    case Event::FirstSurfaceAttached:
      machine.has_surface = true;
      break;
    case Event::LastSurfaceDetached:
      machine.has_surface = false;
      break;
    case Event::FocusIgnored:
      machine.focus_ignored = alive;
      break;
    case Event::Finishing:
      machine.finishing = alive;
      break;
    case Event::StartFinished:
      if (machine.phase == Phase::Starting) machine.phase = Phase::Live;
      break;
    case Event::Failed:
      if (alive) stop_wanting(machine);
      break;
    case Event::StopFinished:
      if (machine.phase == Phase::Stopping) machine.phase = Phase::Dormant;
      break;
    case Event::ActivityCreated:
    case Event::ActivityStarted:
    case Event::ActivityResumed:
    case Event::ActivityPaused:
    case Event::ActivityStopped:
    case Event::ActivitySaved:
    case Event::ActivityDestroyed:
    case Event::ActivityFinishing:
    case Event::ActivityRelaunching:
    case Event::FocusGained:
    case Event::FocusLost:
    case Event::WindowCreated:
    case Event::WindowDestroyed:
    case Event::RedrawNeeded:
    case Event::VisibleWithoutFocus:
    case Event::HiddenWithoutFocus:
      apply_to_activity(machine, event, activity);
      break;
  }
}

// Moves the phase towards what is wanted. A reenter that was itself quit still starts and stops,
// so that the messages accepted in between reach the game.
void advance_phase(Machine& machine, std::vector<Effect>& effects) {
  if (machine.phase == Phase::Created || machine.phase == Phase::Dormant) {
    if (machine.doomed) {
      machine.phase = Phase::Destroyed;
      effects.push_back(Effect::Terminate);
    } else if (machine.start_owed) {
      machine.start_owed = false;
      machine.phase = Phase::Starting;
      effects.push_back(Effect::Start);
    }
  }
  if ((machine.phase == Phase::Starting || machine.phase == Phase::Live) && !machine.wanted) {
    machine.phase = Phase::Stopping;
    machine.focus_ignored = false;
    effects.push_back(Effect::Stop);
  }
}

bool takes_input(const Machine& machine) {
  return machine.foreground() && machine.phase != Phase::Stopping;
}

}  // namespace

const Activity* Machine::owner() const {
  const auto claim = [](const Activity& a) {
    if (a.resumed) return a.focused ? 3 : 2;
    return a.started && a.has_window ? 1 : 0;
  };
  const Activity* best = nullptr;
  for (const Activity& activity : activities) {
    if (best == nullptr || claim(activity) >= claim(*best)) best = &activity;
  }
  return best;
}

ActivityId Machine::window() const {
  const Activity* activity = owner();
  return activity != nullptr && activity->has_window ? activity->id : 0;
}

bool Machine::foreground() const {
  if (!wanted || host_paused) return false;
  const Activity* activity = owner();
  if (activity == nullptr) return has_surface;
  return activity->resumed && activity->has_window && (activity->seen || focus_ignored);
}

bool Machine::running() const { return phase == Phase::Live && foreground(); }

bool Machine::may_draw() const {
  if (phase != Phase::Live) return false;
  const Activity* activity = owner();
  return activity == nullptr ? has_surface : activity->started && activity->has_window;
}

bool Machine::focused() const {
  if (phase != Phase::Live) return false;
  const Activity* activity = owner();
  return activity == nullptr ? host_focused && has_surface : activity->focused;
}

std::optional<State> Machine::state() const {
  switch (phase) {
    case Phase::Created:
      return State::Created;
    case Phase::Live:
      return running() ? State::Active : State::Inactive;
    case Phase::Dormant:
      return State::Dormant;
    case Phase::Destroyed:
      return State::Destroyed;
    case Phase::Starting:
    case Phase::Stopping:
      break;
  }
  return std::nullopt;
}

Transition transition(const Machine& now, Event event, ActivityId activity) {
  Transition result = {.next = now, .refusal = refusal_of(now, event)};
  if (result.refusal != nullptr) return result;
  Machine& next = result.next;
  std::vector<Effect>& effects = result.effects;
  const auto emit = [&](Effect effect, bool condition) {
    if (condition) effects.push_back(effect);
  };
  const auto follow = [&](bool before, bool after, Effect on, Effect off) {
    emit(after ? on : off, before != after);
  };

  apply(next, event, activity);
  emit(Effect::ReportDormant,
       now.phase != next.phase && next.phase == Phase::Dormant && !now.doomed);
  advance_phase(next, effects);

  const bool is_shown = activity != 0 && activity == next.window();
  const bool new_window =
      now.window() != next.window() || (is_shown && event == Event::WindowCreated);
  emit(Effect::RevokeWindow, new_window && now.window() != 0);
  emit(Effect::GrantWindow, new_window && next.window() != 0);

  // Touches held in one activity's window never end in another's.
  const bool input_moves = new_window && takes_input(now) && takes_input(next);
  emit(Effect::CloseInput, input_moves);
  emit(Effect::OpenInput, input_moves);
  follow(takes_input(now), takes_input(next), Effect::OpenInput, Effect::CloseInput);
  follow(now.running(), next.running(), Effect::Resume, Effect::Suspend);
  follow(now.may_draw(), next.may_draw(), Effect::AllowDrawing, Effect::ForbidDrawing);
  follow(now.focused(), next.focused(), Effect::TellFocused, Effect::TellUnfocused);
  emit(Effect::DrawOnce, next.may_draw() && (!now.may_draw() || new_window ||
                                             (is_shown && event == Event::RedrawNeeded)));
  emit(next.running() ? Effect::ReportActive : Effect::ReportInactive,
       next.phase == Phase::Live && now.state() != next.state());
  std::sort(effects.begin(), effects.end());
  return result;
}

}  // namespace reprise::lifecycle
