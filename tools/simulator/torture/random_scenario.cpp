// A scenario is a few episodes. Each gives the activities a goal, takes the callbacks that lead
// there in a random order among those that Android allows, and scatters disturbances between them.

#include "simulator/torture/random_scenario.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "simulator/scenario/phone.h"
#include "simulator/scenario/syntax.h"

namespace reprise::sim {
namespace {

// Small, since drawing them is most of what a run costs.
constexpr const char* sizes[] = {"128 72", "72 128", "96 96", "161 67"};

// One entry is one chance; $ stands for a size, % for a place and ? for a time.
constexpr const char* disturbances[] = {
    "term_window",
    "term_window",
    "abandon_window",
    "lost_focus",
    "save_state",
    "save_state",
    "redraw_needed",
    "redraw_needed",
    "window_resized $",
    "window_resized $",
    "window_size $",
    "config_changed portrait",
    "config_changed landscape",
    "density 420",
    "content_rect 0 8 64 60",
    "insets 0 8 0 4",
    "cutout 6 0 0 0",
    "text name",
    "compose liming",
    "type 李明",
    "editor_action",
    "keyboard_dismiss",
    "refresh_rate 60",
    "refresh_rate 90",
    "refresh_rate 120",
    "together",
    "multi_window on",
    "multi_window off",
    "keyguard locked",
    "keyguard unlocked",
    "touch down 0 %",
    "touch down 0 %",
    "touch down 1 %",
    "touch move 0 %",
    "touch up 0 %",
    "touch up 1 %",
    "touch cancel 0 %",
    "swipe 0 % 3",
    "key down A",
    "key up A",
    "key cancel A",
    "axis X 0.5",
    "axis RX -1",
    "gamepad_connect Second gamepad",
    "gamepad_disconnect",
    "mouse_move %",
    "mouse_wheel 0 1",
    "mouse_button down middle",
    "mouse_button up middle",
    "low_memory",
    "trim 15",
    "trim 20",
    "trim 40",
    "trim 80",
    "audio_focus loss",
    "audio_focus transient",
    "audio_focus duck",
    "audio_focus gain",
    "lose_context",
    "lose_context",
    "freeze ?",
    "freeze ?",
    "stall game ?",
    "stall game ?",
    "stall render ?",
    "stall render ?",
    "stall rhi ?",
    "stall rhi ?",
    "stall draw ?",
    "stall draw ?",
    "wait 5",
    "wait 20",
    "frames 1",
    "frames 1",
#include "extension_faults.inc"
};

// The longest outlasts the deadline that a careful game gives a window's release.
constexpr int fault_times_ms[] = {5, 10, 20, 20, 40, 40, 80, 150, 450};
// Past the ANR limit. It is rare, as the run has to sit it out.
constexpr int long_stall_ms = 5500;
// An expectation waits 10 s, which must be enough for every stall that is pending.
constexpr int stall_budget_ms = 6500;

struct Goal {
  bool exists = false;
  bool started = false;
  bool resumed = false;
  bool focused = false;
  bool has_window = false;
};

constexpr Goal front{true, true, true, true, true};

class Generator {
 public:
  Generator(const Recipe& recipe, std::seed_seq& seeds) : recipe_(recipe), random_(seeds) {}

  std::vector<Step> generate() {
    launch();
    for (int episodes = 2 + below(4); episodes > 0; --episodes) episode();
    if (recipe_.expect_sound) add("audio_focus gain");
    come_to_front(false);
    return std::move(steps_);
  }

 private:
  // The standard's distributions differ between libraries; its engines do not.
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  bool chance(int percent) { return below(100) < percent; }
  template <class Items>
  auto one_of(const Items& items) {
    return items[below(std::size(items))];
  }

  void launch() {
    if (chance(30)) add(chance(5) ? fmt::format("stall init {}", long_stall_ms) : "stall init ?");
    come_to_front(true);
  }

  void come_to_front(bool may_be_cut_short) {
    const Goal hidden{.exists = true, .has_window = chance(30)};
    const bool other_stays = phone_.activities().contains(other()) && chance(30);
    pursue(front, other_stays ? hidden : Goal{}, may_be_cut_short);
  }

  void episode() {
    if (chance(3)) add(fmt::format("stall {} {}", chance(70) ? "game" : "render", long_stall_ms));
    const int kind = below(100);
    if (kind < 10) {
      relaunch_in_kept_window();
    } else if (kind < 45) {
      leave({.exists = true, .focused = chance(15), .has_window = chance(25)});
    } else if (kind < 57) {
      leave({.exists = true, .started = true, .focused = chance(30), .has_window = chance(80)});
    } else if (kind < 80) {
      leave({.focused = chance(30), .has_window = chance(40)});
      if (chance(50)) add("expect destroyed");
    } else if (kind < 92) {
      current_ = other();  // A second instance takes over while the first is still leaving.
    } else {
      leave({.exists = true});
      if (chance(70)) add("save_state");
      if (add("kill")) return launch();
    }
    if (chance(85)) come_to_front(true);
  }

  // As recreate() does it: the window and its focus stay, and no callback says so.
  void relaunch_in_kept_window() {
    if (recipe_.api_level < 24) return;
    pursue(front, {}, false);
    add("relaunch");
    for (const char* callback : {"pause", "stop", "save_state", "destroy"}) add(callback);
    add("create kept_window");
  }

  void leave(const Goal& goal) {
    pursue(goal, {}, true);
    while (chance(40)) disturb();
    const bool checks = chance(20) || recipe_.expect_idle;
    if (checks && add("expect suspended") && recipe_.expect_idle) add("expect idle");
  }

  int other() const { return 3 - current_; }

  // The callbacks that would bring an activity closer to its goal and could be sent now.
  void list_moves(int number, const Goal& goal, std::vector<std::pair<int, Step>>& moves) {
    Phone phone = phone_;
    phone.apply({"activity", {std::to_string(number)}});
    const ActivityState& state = phone.activity();
    const auto offer = [&](bool now, bool wanted, const char* raise, const char* lower) {
      if (now == wanted) return;
      Step step = make_step(wanted ? raise : lower);
      if (phone.allows(step)) moves.emplace_back(number, std::move(step));
    };
    offer(state.exists, goal.exists, "create", "destroy");
    offer(state.started, goal.started, "start", "stop");
    offer(state.resumed, goal.resumed, "resume", "pause");
    offer(state.focused, goal.focused, "gained_focus", "lost_focus");
    offer(state.has_window, goal.has_window && !state.window_abandoned, "init_window $",
          "term_window");
  }

  void pursue(const Goal& goal, const Goal& others_goal, bool may_be_cut_short) {
    for (;;) {
      while (chance(22)) disturb();
      std::vector<std::pair<int, Step>> moves;
      list_moves(current_, goal, moves);
      list_moves(other(), others_goal, moves);
      if (moves.empty()) break;
      if (may_be_cut_short && chance(4)) return;
      const auto [number, step] = one_of(moves);
      add(fmt::format("activity {}", number));
      if (step.name == "destroy" && chance(50)) add("save_state");
      if (step.name == "destroy" && chance(30)) add(chance(70) ? "finish" : "relaunch");
      push(step);
    }
    add(fmt::format("activity {}", current_));
    if (may_be_cut_short && chance(30)) return;
    add("expect running");
    if (recipe_.expect_sound) add("expect sound");
  }

  void disturb() {
    const std::string text = one_of(disturbances);
    // From level 34 on, Android sends only these two signals of memory.
    const bool is_old_signal = text == "low_memory" || text == "trim 15" || text == "trim 80";
    if (is_old_signal && recipe_.api_level >= 34) return;
    // Before level 29, only the focused half of a split screen is resumed.
    if (text == "multi_window on" && recipe_.api_level < 29) return;
    if (text.starts_with("text") && !recipe_.game_activity) return;
    if (!add(text) || text != "together") return;
    for (const char* event :
         {"touch down 2 %", "swipe 2 % 2", "key down B", "touch up 2 %", "key up B"}) {
      add(event);
    }
  }

  Step make_step(std::string text) {
    const auto fill = [&](char mark, const auto& make) {
      if (const std::size_t at = text.find(mark); at != std::string::npos)
        text.replace(at, 1, make());
    };
    fill('$', [&] { return one_of(sizes); });
    fill('%', [&] { return std::to_string(below(64)) + " 32"; });
    fill('?', [&] { return std::to_string(one_of(fault_times_ms)); });
    return *parse_step(text);
  }

  // Returns whether it could be played now, and so was added.
  bool add(const std::string& text) {
    const Step step = make_step(text);
    const auto& without = recipe_.without;
    if (!phone_.allows(step) || std::count(without.begin(), without.end(), step.name) > 0) {
      return false;
    }
    if (step.name.starts_with("expect") && step == steps_.back()) return false;
    if (step.name == "stall") {
      if (stalled_ms_ + step.number(1) > stall_budget_ms) return false;
      stalled_ms_ += step.number(1);
    }
    push(step);
    return true;
  }

  void push(const Step& step) { phone_.apply(steps_.emplace_back(step)); }

  const Recipe& recipe_;
  std::mt19937_64 random_;
  Phone phone_;
  std::vector<Step> steps_;
  int current_ = 1;  // The activity that the player uses: 1 or 2.
  int stalled_ms_ = 0;
};

}  // namespace

std::vector<Step> random_scenario(const Recipe& recipe, std::uint64_t run) {
  std::seed_seq seeds{recipe.seed, recipe.seed >> 32, run, run >> 32};
  return Generator(recipe, seeds).generate();
}

bool is_optional_step(const std::string& name) {
  return name == "kill" || name == "finish" || name == "relaunch" ||
         std::any_of(std::begin(disturbances), std::end(disturbances),
                     [&](std::string_view text) { return text.substr(0, text.find(' ')) == name; });
}

}  // namespace reprise::sim
