#include "simulator/process/player.h"

#include <algorithm>

#include "simulator/game_exports.h"
#include "simulator/link/files.h"
#include "simulator/ndk/device.h"
#include "simulator/ndk/display.h"
#include "simulator/ndk/window.h"
#include "simulator/standalone.h"

namespace reprise::sim {
namespace {

// The game's version of one of game_exports.h's functions, and its name.
#define EXPORT(function) game_.find<decltype(function)>(#function), #function

// `timed_as` is empty for what is no callback on a phone.
template <class Function, class... Arguments>
void call_export(std::string_view timed_as, Function* function, const char* name,
                 Arguments... arguments) {
  if (function == nullptr) {
    report_skipped(std::string("the game does not export ") + name);
    return;
  }
  std::optional<UiCall> timed;
  if (!timed_as.empty()) timed.emplace(timed_as);
  function(arguments...);
}

int audio_focus_change(const std::string& name) {
  if (name == "gain") return 1;
  if (name == "loss") return -1;
  return name == "transient" ? -2 : -3;
}

Size size_in(const Step& step) { return {step.number(0), step.number(1)}; }
ARect rect_in(const Step& step) {
  return {step.number(0), step.number(1), step.number(2), step.number(3)};
}

void keep_saved_state(const std::string& state) {
  constexpr std::size_t binder_buffer = std::size_t{1} << 20;
  if (state.size() >= binder_buffer) {
    report_violation("saved_state_too_large", "the state has " + std::to_string(state.size()) +
                                                  " bytes, and Binder carries less than 1 MiB");
  } else if (const auto written = write_bytes(flag_value("--saved-state"), state); !written) {
    tell_runner({MessageKind::Refused, written.error().message});
  }
}

}  // namespace

Player::Player(GameLibrary game, std::vector<std::unique_ptr<Extension>> extensions)
    : game_(game), extensions_(std::move(extensions)) {
  const std::string arguments = flag_value("--args");
  if (!arguments.empty()) call_export("", EXPORT(reprise_game_set_arguments), arguments.c_str());
}

void Player::play(int activity_number, const Step& step) {
  if (step.name == "create") return create(activity_number);
  if (play_on_process(step)) return;

  const auto found = instances_.find(activity_number);
  Instance* instance = found != instances_.end() ? &found->second : nullptr;
  if (instance != nullptr && play_expectation(*instance->activity, step)) return;
  const bool alive = instance != nullptr && !instance->activity->status().destroyed;
  if (step.name == "trim") {
    if (alive && instance->activity->trim(step.number(0))) return;
    return call_export("trim", EXPORT(reprise_game_trim_memory), step.number(0));
  }
  if (step.name == "expect destroyed") return;  // It died with an earlier process.
  if (step.name == "expect finished") {
    return tell_runner({MessageKind::Violation, "expectation", "the activity does not exist"});
  }
  if (!alive) return report_skipped("the activity no longer exists");
  if (play_on_window(*instance->activity, step) || play_input(*instance, step)) return;
  play_callback(*instance, step);
}

void Player::finish() {
  for (const auto& extension : extensions_) extension->finish();
}

void Player::create(int number) {
  auto saved = read_bytes(flag_value("--saved-state"), 1);
  const auto make = flag_value("--entry") == "game" ? create_game_activity : create_native_activity;
  instances_[number] = {make(game_.entry(), number, saved ? *saved : "")};
}

bool Player::play_on_process(const Step& step) {
  if (step.name == "lose_context") {
    lose_contexts();
  } else if (step.name == "refresh_rate") {
    set_highest_refresh_rate(step.number(0));
  } else if (step.name == "stall") {
    stall(step.arguments[0], step.number(1));
  } else if (step.name == "audio_focus") {
    call_export(step.name, EXPORT(reprise_game_audio_focus), audio_focus_change(step.arguments[0]));
  } else {
    return std::any_of(extensions_.begin(), extensions_.end(),
                       [&](const auto& extension) { return extension->play(step); });
  }
  return true;
}

void Player::stall(const std::string& role, int milliseconds) {
  const auto duration = scaled(std::chrono::milliseconds(milliseconds));
  if (role != "rhi" && role != "draw") {
    const auto scaled_ms = std::chrono::round<std::chrono::milliseconds>(duration).count();
    return call_export("", EXPORT(reprise_game_stall), role.c_str(), static_cast<int>(scaled_ms));
  }
  (role == "rhi" ? stall_next_swap : stall_next_draw)(duration);
  const bool may_draw = std::any_of(instances_.begin(), instances_.end(), [](const auto& entry) {
    return entry.second.resumed && entry.second.activity->window() != nullptr;
  });
  while (may_draw && stall_is_about_to_strike()) ALooper_pollOnce(1, nullptr, nullptr, nullptr);
}

bool Player::play_expectation(const Activity& activity, const Step& step) {
  if (step.name == "expect finished") {
    expect_eventually([&] { return activity.status().finish_requested.load(); },
                      "the game did not ask to finish the activity");
  } else if (step.name == "expect not_finished") {
    if (activity.status().finish_requested) {
      tell_runner({MessageKind::Violation, "expectation", "the game asked to finish the activity"});
    }
  } else if (step.name == "expect destroyed") {
    expect_eventually([&] { return !activity.game_holds_window() && !activity.game_holds_queue(); },
                      "the game still holds a window or the input queue of the activity");
  } else {
    return false;
  }
  return true;
}

bool Player::play_on_window(Activity& activity, const Step& step) {
  const bool sets_size =
      step.name == "init_window" || step.name == "window_resized" || step.name == "window_size";
  if (!sets_size && step.name != "term_window" && step.name != "redraw_needed" &&
      step.name != "abandon_window") {
    return false;
  }
  if (step.name != "init_window" && activity.window() == nullptr) {
    report_skipped("the activity has no window");
    return true;
  }
  if (sets_size) device().display_size = size_in(step);
  if (step.name == "init_window") {
    const bool portrait = step.number(0) < step.number(1);
    device().orientation =
        portrait ? ACONFIGURATION_ORIENTATION_PORT : ACONFIGURATION_ORIENTATION_LAND;
    activity.init_window(size_in(step));
  }
  if (step.name == "window_resized") activity.window_resized(size_in(step));
  if (step.name == "window_size") resize_window(activity.window(), size_in(step));
  if (step.name == "redraw_needed") activity.redraw_needed();
  if (step.name == "abandon_window") abandon_window(activity.window());
  if (step.name == "term_window") activity.term_window();
  return true;
}

bool Player::play_input(Instance& instance, const Step& step) {
  Activity& activity = *instance.activity;
  if (step.name == "touch" || step.name == "swipe" || step.name == "key" || step.name == "axis") {
    if (!activity.input(step.name, instance.input.event_for(step))) {
      report_skipped("the input queue comes with the first resume");
    }
  } else if (step.name == "text" || step.name == "insets") {
    const bool delivered =
        step.name == "text" ? activity.text(step.arguments[0]) : activity.insets(rect_in(step));
    if (!delivered) report_skipped("NativeActivity has no callback for it");
  } else {
    return false;
  }
  return true;
}

void Player::play_callback(Instance& instance, const Step& step) {
  Activity& activity = *instance.activity;
  const std::string& name = step.name;
  if (name == "resume" || name == "pause") instance.resumed = name == "resume";
  if (name == "density") device().density_dpi = step.number(0);
  if (name == "config_changed") {
    device().orientation = step.arguments[0] == "portrait" ? ACONFIGURATION_ORIENTATION_PORT
                                                           : ACONFIGURATION_ORIENTATION_LAND;
  }

  if (name == "start") return activity.start();
  if (name == "resume") return activity.resume();
  if (name == "pause") return activity.pause();
  if (name == "stop") return activity.stop();
  if (name == "destroy") return activity.destroy();
  if (name == "save_state") return keep_saved_state(activity.save_state());
  if (name == "gained_focus") return activity.set_focus(true);
  if (name == "lost_focus") return activity.set_focus(false);
  if (name == "low_memory") return activity.low_memory();
  if (name == "content_rect") return activity.content_rect(rect_in(step));
  if (name == "config_changed" || name == "density") return activity.config_changed();
  report_violation("unsupported", "no part of the simulator plays " + name);
}

}  // namespace reprise::sim
