#include "simulator/scenario/logcat.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "simulator/scenario/logcat_lines.h"
#include "simulator/scenario/phone.h"
#include "simulator/scenario/text.h"

namespace reprise::sim {
namespace {

using Source = LoggedEvent::Source;
using Events = std::span<const LoggedEvent>;

constexpr long long shortest_wait_ms = 100;
constexpr long long longest_wait_ms = 1000;
// A state that lasted this long on the phone is checked in the replay.
constexpr long long settled_ms = 500;

// One callback may be logged by several, so only the most exact witness of each kind is heard.
void keep_best_sources(std::vector<LoggedEvent>& events) {
  std::map<std::string, Source> best;
  bool has_reprise = false;
  bool has_callbacks = false;
  for (const LoggedEvent& event : events) {
    Source& source = best.try_emplace(event.step, event.source).first->second;
    source = std::min(source, event.source);
    has_reprise |= event.source == Source::Reprise;
    has_callbacks |= event.source == Source::GlueCallback;
  }
  std::erase_if(events, [&](const LoggedEvent& event) {
    // GameActivity's glue numbers the states differently: its 14 is a pause, not a stop.
    if (has_callbacks && event.source == Source::GlueState) return true;
    return event.source != (has_reprise ? Source::Reprise : best[event.step]);
  });
}

// SDL logs a new window's size on a line of its own, after the window.
void give_windows_their_sizes(std::vector<LoggedEvent>& events) {
  for (std::size_t i = 1; i < events.size(); ++i) {
    LoggedEvent& window = events[i - 1];
    if (window.source == Source::Sdl && window.step == "init_window") window.size = events[i].size;
  }
}

// Reprise logs a window's size whenever it reads it: also just before it takes a new window, and
// when nothing has changed.
void drop_idle_resizes(std::vector<LoggedEvent>& events) {
  std::map<std::string, std::optional<Size>> sizes;
  for (auto event = events.begin(); event != events.end(); ++event) {
    if (!event->size) continue;
    const bool same = std::exchange(sizes[event->activity], event->size) == event->size;
    const bool window_follows = event + 1 != events.end() && event[1].step == "init_window" &&
                                event[1].activity == event->activity;
    if (event->step == "window_resized" && (same || window_follows)) event->step.clear();
  }
  std::erase_if(events, [](const LoggedEvent& event) { return event.step.empty(); });
}

// What an activity must have been before the capture began, going by the first thing that is heard
// of its stage, of its window and of its focus.
struct Beginning {
  void hear(const std::string& step) {
    if (stage == "destroy") return;
    const auto is_one_of = [&](std::initializer_list<const char*> names) {
      return std::find(names.begin(), names.end(), step) != names.end();
    };
    if (stage.empty() && is_one_of({"create", "start", "resume", "pause", "stop", "destroy"})) {
      stage = step;
    }
    if (!window && is_one_of({"init_window", "term_window", "window_resized", "redraw_needed"})) {
      window = step != "init_window";
    }
    if (!focus && is_one_of({"gained_focus", "lost_focus"})) focus = step == "lost_focus";
  }

  bool resumed() const { return stage.empty() || stage == "pause"; }
  bool started() const { return stage != "start" && stage != "destroy"; }
  bool has_window() const { return window.value_or(started()); }
  bool focused() const { return focus.value_or(resumed()); }

  std::string stage;
  std::optional<bool> window;
  std::optional<bool> focus;
};

class Replay {
 public:
  void add_process(Events events) {
    if (!steps_.empty()) {
      line_ = events.front().line;
      pass_time(events.front(), true);
      add("kill");
    }
    numbers_.clear();
    last_time_ms_.reset();
    line_ = events.front().line;
    catch_up(events);
    for (const LoggedEvent& event : events) add_event(event);
  }

  std::vector<Step> finish() {
    check_state();
    return std::move(steps_);
  }

 private:
  void add(std::string name, std::vector<std::string> arguments = {}) {
    phone_.apply(steps_.emplace_back(Step{std::move(name), std::move(arguments), line_}));
  }

  void add_sized(const std::string& name) {
    add(name, {std::to_string(size_.width), std::to_string(size_.height)});
  }

  void address(int number) {
    if (number != phone_.addressed()) add("activity", {std::to_string(number)});
  }

  void create(const std::string& activity) {
    int number = 1;
    while (phone_.activities().contains(number)) ++number;
    address(numbers_[activity] = number);
    add("create");
  }

  // Brings the activities that the capture finds alive to where it finds them.
  void catch_up(Events events) {
    std::vector<std::string> order;
    std::map<std::string, Beginning> beginnings;
    for (const LoggedEvent& event : events) {
      if (event.step == "trim") continue;
      if (!beginnings.contains(event.activity)) order.push_back(event.activity);
      beginnings[event.activity].hear(event.step);
    }
    const auto sized = std::find_if(events.begin(), events.end(), [](auto& e) { return e.size; });
    if (sized != events.end()) size_ = *sized->size;
    // The one in front goes last.
    for (const bool in_front : {false, true}) {
      for (const std::string& activity : order) {
        const Beginning& beginning = beginnings[activity];
        if (beginning.resumed() == in_front && beginning.stage != "create") {
          bring_to(activity, beginning);
        }
      }
    }
  }

  void bring_to(const std::string& activity, const Beginning& beginning) {
    create(activity);
    const bool is_launching = beginning.stage == "start" || beginning.stage == "resume";
    if (is_launching && beginning.window != true && !beginning.focused()) {
      if (beginning.stage == "resume") add("start");
      return;
    }
    add("start");
    add("resume");
    if (beginning.resumed() && !beginning.has_window()) {
      if (beginning.focused()) add("gained_focus");
      return;
    }
    add_sized("init_window");
    if (beginning.resumed() && !beginning.focused()) return;
    add("gained_focus");
    add("expect running");
    if (!beginning.resumed()) add("pause");
    if (!beginning.focused()) add("lost_focus");
    if (!beginning.has_window()) add("term_window");
    if (!beginning.started()) add("stop");
  }

  // The glue and Unreal log some commands twice.
  bool is_repeat(const LoggedEvent& event, const ActivityState& state) const {
    if (event.source < Source::Command) return false;
    const std::string& step = event.step;
    if (step == "start" || step == "stop") return state.started == (step == "start");
    if (step == "resume" || step == "pause") return state.resumed == (step == "resume");
    if (step.ends_with("_focus")) return state.focused == (step == "gained_focus");
    if (step.ends_with("_window")) return state.has_window == (step == "init_window");
    return steps_.back().name == step;
  }

  void add_event(const LoggedEvent& event) {
    line_ = event.line;
    const std::string& step = event.step;
    if (step == "trim") return add(step, {std::to_string(event.trim_level)});
    const auto known = numbers_.find(event.activity);
    const bool is_new = step == "create" || (known == numbers_.end() && step == "start");
    if (!is_new &&
        (known == numbers_.end() || is_repeat(event, phone_.activities().at(known->second)))) {
      return;
    }
    const bool leaves_front = step == "pause" || step == "lost_focus" || step == "term_window";
    pass_time(event, phone_.in_background() ? is_new || step == "start" : leaves_front);
    if (is_new) create(event.activity);
    if (step == "create") return;

    address(numbers_.at(event.activity));
    const ActivityState& state = phone_.activity();
    // `destroy` implies these where they agree with whether the activity has saved.
    if ((step == "finish" && !state.saved) || (step == "relaunch" && state.saved)) return;
    // Older versions of SDL log neither of these.
    if (event.source == Source::Sdl && step == "resume" && !state.started) add("start");
    if (event.source == Source::Sdl && step == "destroy" && state.started) add("stop");
    size_ = event.size.value_or(size_);
    if (step == "init_window" || step == "window_resized") {
      add_sized(step);
    } else if (step == "config_changed") {
      add(step, {size_.width < size_.height ? "portrait" : "landscape"});
    } else {
      add(step);
    }
    if (step == "destroy") numbers_.erase(event.activity);
  }

  // With no times to go by, a state is checked just before it ends.
  void pass_time(const LoggedEvent& event, bool ends_state) {
    std::optional<long long> gap;
    if (event.time_ms && last_time_ms_) gap = *event.time_ms - *last_time_ms_;
    last_time_ms_ = event.time_ms;
    if ((gap ? *gap >= settled_ms : ends_state) && check_state()) return;
    if (gap >= shortest_wait_ms) add("wait", {std::to_string(std::min(*gap, longest_wait_ms))});
  }

  // Returns whether the state is one that can be checked.
  bool check_state() {
    if (steps_.empty() || steps_.back().name == "kill") return false;
    if (steps_.back().name.starts_with("expect")) return true;
    for (const auto& [number, state] : phone_.activities()) {
      if (!state.in_front()) continue;
      address(number);
      add("expect running");
      return true;
    }
    const bool has_left = phone_.any(&ActivityState::ever_resumed) || phone_.activities().empty();
    if (!phone_.in_background() || !has_left) return false;
    add("expect suspended");
    return true;
  }

  std::vector<Step> steps_;
  Phone phone_;
  std::map<std::string, int> numbers_;  // Of the activities that exist.
  Size size_{1920, 1080};
  int line_ = 0;
  std::optional<long long> last_time_ms_;
};

// A line that names no activity is about the one named last, or else next.
void fill_in_activities(std::span<LoggedEvent> events) {
  const auto named = std::find_if(events.begin(), events.end(),
                                  [](const auto& event) { return !event.activity.empty(); });
  std::string activity = named != events.end() ? named->activity : "";
  for (LoggedEvent& event : events) {
    if (event.activity.empty()) event.activity = activity;
    activity = event.activity;
  }
}

}  // namespace

Result<std::vector<Step>> steps_from_logcat(std::string_view text, const std::string& path) {
  constexpr std::size_t max_events = 10'000;
  std::vector<LoggedEvent> events = find_logged_events(text, max_events);
  if (events.size() > max_events) {
    return error_at(path, events.back().line, "more than 10,000 lifecycle lines");
  }
  keep_best_sources(events);
  give_windows_their_sizes(events);
  drop_idle_resizes(events);

  Replay replay;
  std::set<long> seen;
  for (auto first = events.begin(); first != events.end();) {
    const std::optional<long> process = first->process;
    if (process && !seen.insert(*process).second) {
      return error_at(path, first->line,
                      "two processes log their lifecycle at once; capture one with `logcat --pid`");
    }
    const auto end = std::find_if(first, events.end(), [&](const LoggedEvent& event) {
      return process && event.process && event.process != process;
    });
    fill_in_activities({first, end});
    replay.add_process({first, end});
    first = end;
  }
  return replay.finish();
}

}  // namespace reprise::sim
