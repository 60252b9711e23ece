#pragma once

#include <optional>
#include <vector>

#include "lifecycle/event.h"

namespace reprise::lifecycle {

// Starting and Stopping take time, and any event may arrive during them.
enum class Phase { Created, Starting, Live, Stopping, Dormant, Destroyed };

struct Activity {
  ActivityId id = 0;
  bool started = false;
  bool resumed = false;
  bool has_window = false;
  bool focused = false;
  bool visible_without_focus = false;
  bool seen = false;  // Known to be on screen since it was resumed, and not behind the lock screen.
  bool comes_back = false;  // If it is destroyed now, as after it has saved.

  bool operator==(const Activity&) const = default;
};

struct Machine {
  Phase phase = Phase::Created;
  bool wanted = false;      // From an activate, reenter or first activity until a quit.
  bool start_owed = false;  // A reenter came while Stopping.
  bool doomed = false;      // Destroy has come.
  bool finishing = false;
  bool host_paused = false;
  bool host_focused = true;
  bool has_surface = false;
  bool focus_ignored = false;
  std::vector<Activity> activities;  // The one with the best claim to the engine is last.

  // Null in an embedded engine.
  const Activity* owner() const;
  // The activity whose window the main view shows, or zero.
  ActivityId window() const;
  // Whether the game runs, or will as soon as it has started.
  bool foreground() const;
  bool running() const;
  // Also true for a paused activity that is on screen, which draws only when it has to.
  bool may_draw() const;
  bool focused() const;
  // Empty while Starting or Stopping.
  std::optional<State> state() const;

  bool operator==(const Machine&) const = default;
};

// A transition lists them in the order in which they must be performed, which is this one.
enum class Effect {
  CloseInput,  // Cancels what is held.
  Suspend,     // Stops frames and sound at once, and tells the game.
  ForbidDrawing,
  TellUnfocused,
  RevokeWindow,
  GrantWindow,  // That of Machine::window.
  ReportDormant,
  Start,  // Answered by StartFinished or Failed.
  Stop,   // Answered by StopFinished.
  OpenInput,
  AllowDrawing,
  TellFocused,
  Resume,
  DrawOnce,
  ReportActive,
  ReportInactive,
  Terminate,
};

struct Transition {
  Machine next;
  std::vector<Effect> effects;
  const char* refusal = nullptr;  // Why the call is out of place; then nothing has changed.
};

[[nodiscard]] Transition transition(const Machine& now, Event event, ActivityId activity = 0);

}  // namespace reprise::lifecycle
