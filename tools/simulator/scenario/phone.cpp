#include "simulator/scenario/phone.h"

#include "simulator/scenario/syntax.h"

namespace reprise::sim {
namespace {

void apply_input(ActivityState& activity, const Step& step) {
  const std::string& action = step.arguments[0];
  if (step.name == "key") {
    if (action == "down") activity.keys.insert(step.arguments[1]);
    if (action != "down") activity.keys.erase(step.arguments[1]);
  } else {
    if (action == "down") activity.fingers.insert(step.number(1));
    if (action == "up") activity.fingers.erase(step.number(1));
    if (action == "cancel") activity.fingers.clear();
  }
}

}  // namespace

const ActivityState& Phone::activity() const {
  static const ActivityState none;
  const auto found = activities_.find(addressed_);
  return found != activities_.end() ? found->second : none;
}

int Phone::count(bool ActivityState::* flag) const {
  return static_cast<int>(std::count_if(activities_.begin(), activities_.end(),
                                        [&](const auto& entry) { return entry.second.*flag; }));
}

void Phone::apply(const Step& step) {
  const std::string& name = step.name;
  if (name == "activity") addressed_ = step.number(0);
  if (name == "audio_focus") has_audio_focus_ = step.arguments[0] == "gain";
  if (name == "multi_window") multi_resume_ = step.arguments[0] == "on";
  if (name == "create") {
    activities_[addressed_] = {.exists = true, .focused = !step.arguments.empty() && kept_focus_};
    window_can_be_kept_ = kept_focus_ = false;
    has_process_ = true;
  }
  if (name == "destroy") {
    window_can_be_kept_ =
        activity().ever_resumed && !activity().finishing && (activity().saved || activity().doomed);
    kept_focus_ = activity().focused;
    activities_.erase(addressed_);
    last_destroyed_ = addressed_;
  }
  if (name == "kill") {
    activities_.clear();
    last_destroyed_ = 0;
    window_can_be_kept_ = kept_focus_ = false;
    has_process_ = false;
    has_audio_focus_ = true;
  }

  const auto found = activities_.find(addressed_);
  if (found == activities_.end()) return;
  ActivityState& state = found->second;
  if (name == "start" || name == "stop") state.started = name == "start";
  if (name == "resume" || name == "pause") state.resumed = name == "resume";
  if (name == "resume") state.ever_resumed = true;
  if (name == "start" || name == "resume" || name == "save_state")
    state.saved = name == "save_state";
  if (name == "finish" || name == "relaunch") state.doomed = true;
  if (name == "finish") state.finishing = true;
  if (name == "lost_focus") state.keys.clear();
  if (name == "gained_focus" || name == "lost_focus") state.focused = name == "gained_focus";
  if (name == "init_window" || name == "term_window") {
    state.has_window = name == "init_window";
    state.window_abandoned = false;
  }
  if (name == "abandon_window") state.window_abandoned = true;
  if (name == "touch" || name == "key") apply_input(state, step);
}

bool Phone::allows(const Step& step) const {
  const std::string& name = step.name;
  const ActivityState& state = activity();
  if (name == "activity") return step.number(0) != addressed_;
  // Only the old activity's pause is sure to come before a new one is created.
  if (name == "create") {
    const bool has_its_window = window_can_be_kept_ && last_destroyed_ == addressed_ &&
                                !(kept_focus_ && any(&ActivityState::focused));
    return !state.exists && may_resume_another() && activities_.size() < 2 &&
           (step.arguments.empty() || has_its_window);
  }
  if (name == "stall") return has_process_ == (step.arguments[0] != "init");
  if (name == "freeze") return has_process_ && in_background();
  if (name == "expect suspended" || name == "expect silence")
    return has_process_ && in_background();
  if (name == "expect running" || name == "frames") return state.in_front() && !state.doomed;
  if (name == "expect sound") return state.in_front() && has_audio_focus_;
  if (name == "expect destroyed") return !state.exists && last_destroyed_ == addressed_;
  if (!needs_activity(step)) return has_process_;
  if (!state.exists) return false;
  if (step.is_input_event()) return allows_input(step);
  return allows_callback(name);
}

bool Phone::allows_callback(const std::string& name) const {
  const ActivityState& state = activity();
  if (name == "finish" || name == "relaunch") return !state.doomed;
  if (name == "start") return !state.started && !state.doomed;
  if (name == "resume")
    return state.started && !state.doomed && !state.resumed && may_resume_another();
  if (name == "pause") return state.resumed;
  if (name == "stop") return state.started && !state.resumed;
  if (name == "destroy") return !state.started;
  if (name == "save_state") return state.ever_resumed && !state.resumed && !state.finishing;
  if (name == "lost_focus") return state.focused;
  // The view is attached by the first resume.
  const bool visible = state.started && state.ever_resumed;
  if (name == "gained_focus") return visible && !any(&ActivityState::focused);
  if (name == "init_window") return visible && !state.has_window;
  if (name == "term_window") return state.has_window;
  if (name == "gamepad_disconnect" || name == "editor_action" || name == "type" ||
      name == "compose" || name == "keyboard_dismiss") {
    return state.focused;
  }
  if (name == "config_changed" || name == "density" || name == "low_memory") return true;
  return state.has_window && !state.window_abandoned;
}

bool Phone::allows_input(const Step& step) const {
  const ActivityState& state = activity();
  if (!state.started || !state.has_window) return false;
  if (step.name == "axis") return state.focused;
  if (step.name == "tap" || step.name.starts_with("mouse_")) return true;
  if (step.name == "swipe") return state.fingers.contains(step.number(0));
  const bool down = step.arguments[0] == "down";
  if (step.name == "key") return state.focused && (down || state.keys.contains(step.arguments[1]));
  return state.fingers.contains(step.number(1)) != down;
}

}  // namespace reprise::sim
