#include "lifecycle/event.h"

namespace reprise::lifecycle {

const char* name_of(Event event) {
  switch (event) {
    case Event::Activate:
      return "activate";
    case Event::Pause:
      return "pause";
    case Event::Resume:
      return "resume";
    case Event::Quit:
      return "quit";
    case Event::Reenter:
      return "reenter";
    case Event::Destroy:
      return "destroy";
    case Event::HostFocusGained:
      return "host_focus_gained";
    case Event::HostFocusLost:
      return "host_focus_lost";
    case Event::ActivityCreated:
      return "activity_created";
    case Event::ActivityStarted:
      return "activity_started";
    case Event::ActivityResumed:
      return "activity_resumed";
    case Event::ActivityPaused:
      return "activity_paused";
    case Event::ActivityStopped:
      return "activity_stopped";
    case Event::ActivitySaved:
      return "activity_saved";
    case Event::ActivityDestroyed:
      return "activity_destroyed";
    case Event::ActivityFinishing:
      return "activity_finishing";
    case Event::ActivityRelaunching:
      return "activity_relaunching";
    case Event::FocusGained:
      return "focus_gained";
    case Event::FocusLost:
      return "focus_lost";
    case Event::WindowCreated:
      return "window_created";
    case Event::WindowDestroyed:
      return "window_destroyed";
    case Event::RedrawNeeded:
      return "redraw_needed";
    case Event::VisibleWithoutFocus:
      return "visible_without_focus";
    case Event::HiddenWithoutFocus:
      return "hidden_without_focus";
    case Event::FirstSurfaceAttached:
      return "first_surface_attached";
    case Event::LastSurfaceDetached:
      return "last_surface_detached";
    case Event::FocusIgnored:
      return "focus_ignored";
    case Event::StartFinished:
      return "start_finished";
    case Event::Failed:
      return "failed";
    case Event::Finishing:
      return "finishing";
    case Event::StopFinished:
      return "stop_finished";
  }
  return "unknown";
}

const char* name_of(State state) {
  switch (state) {
    case State::Created:
      return "created";
    case State::Active:
      return "active";
    case State::Inactive:
      return "inactive";
    case State::Dormant:
      return "dormant";
    case State::Destroyed:
      return "destroyed";
  }
  return "unknown";
}

}  // namespace reprise::lifecycle
