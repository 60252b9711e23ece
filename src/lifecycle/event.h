#pragma once

#include <cstdint>

namespace reprise::lifecycle {

enum class State { Created, Active, Inactive, Dormant, Destroyed };

// Chosen by the host, and never reused while that activity lives. Zero is no activity.
using ActivityId = std::uint32_t;

enum class Event {
  // An embedding host's calls. One that is out of place is refused.
  Activate,  // Legal while Created.
  Pause,     // Legal from Activate or Reenter until Quit, unless already paused.
  Resume,    // Legal after Pause, until Quit.
  Quit,      // Legal from Activate or Reenter on.
  Reenter,   // Legal after Quit, also before Dormant is reached.
  Destroy,   // Always legal, once.
  HostFocusGained,
  HostFocusLost,

  // An activity's callbacks: any order is legal.
  ActivityCreated,
  ActivityStarted,
  ActivityResumed,
  ActivityPaused,
  ActivityStopped,
  ActivitySaved,
  ActivityDestroyed,
  // Just before it is destroyed: whether it comes back, where Android says so.
  ActivityFinishing,
  ActivityRelaunching,
  FocusGained,
  FocusLost,
  WindowCreated,
  WindowDestroyed,
  RedrawNeeded,
  // Whether lacking focus means only that another window beside this one has it.
  VisibleWithoutFocus,
  HiddenWithoutFocus,

  // The engine's own.
  FirstSurfaceAttached,
  LastSurfaceDetached,
  FocusIgnored,  // Settings::run_without_focus.
  StartFinished,
  Failed,     // The start, or the game's code.
  Finishing,  // The game asked its activity to finish.
  StopFinished,
};

inline constexpr int kEventCount = static_cast<int>(Event::StopFinished) + 1;

constexpr bool concerns_activity(Event event) {
  return event >= Event::ActivityCreated && event <= Event::HiddenWithoutFocus;
}

// In snake case, as logs spell them.
const char* name_of(Event event);
const char* name_of(State state);

}  // namespace reprise::lifecycle
