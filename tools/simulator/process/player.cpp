#include "simulator/process/player.h"

#include <algorithm>
#include <utility>

#include "simulator/game_exports.h"
#include "simulator/link/files.h"
#include "simulator/ndk/device.h"
#include "simulator/ndk/display.h"
#include "simulator/ndk/gpu_stalls.h"
#include "simulator/ndk/power.h"
#include "simulator/ndk/role_stalls.h"
#include "simulator/ndk/window.h"
#include "simulator/process/gamepads.h"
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
  device().change_configuration = [this] {
    for (auto& [number, instance] : instances_) {
      if (!instance.activity->status().destroyed) instance.activity->config_changed();
    }
  };
  const std::string arguments = flag_value("--args");
  if (!arguments.empty()) call_export("", EXPORT(reprise_game_set_arguments), arguments.c_str());
}

void Player::play(int activity_number, const Step& step) {
  if (step.name == "create") return create(activity_number, !step.arguments.empty());
  const auto found = instances_.find(activity_number);
  Instance* instance = found != instances_.end() ? &found->second : nullptr;
  device().addressed_activity = instance != nullptr ? &instance->activity->status() : nullptr;
  if (play_on_process(step) || play_gamepad_step(step)) return;

  if (instance != nullptr && play_expectation(*instance, step)) return;
  if (step.name == step_leave_to_finish) {
    if (instance != nullptr) instance->left_to_finish = true;
    return;
  }
  const bool alive = instance != nullptr && !instance->activity->status().destroyed;
  if (step.name == "trim") {
    if (alive && instance->activity->trim(step.number(0))) return;
    return call_export("trim", EXPORT(reprise_game_trim_memory), step.number(0));
  }
  if (step.name == "expect destroyed") return;  // It died with an earlier process.
  if (step.name.starts_with("expect") && step.name != "expect not_finished") {
    return tell_runner({MessageKind::Violation, "expectation", "the activity does not exist"});
  }
  if (!alive) return report_skipped("the activity no longer exists");
  if (play_on_window(*instance->activity, step) || play_input(*instance, step)) return;
  play_callback(*instance, step);
}

void Player::finish() {
  forbid_gpu_stalls(false);
  for (const auto& extension : extensions_) extension->finish();
}

void Player::answer_requests() {
  for (auto& [number, instance] : instances_) {
    Activity& activity = *instance.activity;
    if (activity.status().destroyed) continue;
    activity.answer_requests();
    if (activity.status().finishing && instance.left_to_finish) close(instance);
  }
}

void Player::create(int number, bool keeps_window) {
  auto saved = read_bytes(flag_value("--saved-state"), 1);
  const auto make = flag_value("--entry") == "game" ? create_game_activity : create_native_activity;
  Instance made;
  KeptWindow kept;
  if (keeps_window && last_ != nullptr) {
    kept = last_->activity->hand_over_window();
    made.input = last_->input;
  }
  made.activity = make(game_.entry(), number, saved ? *saved : "", kept);
  last_ = &(instances_[number] = std::move(made));
}

void Player::destroy(Instance& instance) {
  ActivityStatus& status = instance.activity->status();
  const bool state_is_its_own = last_to_save_ == nullptr || last_to_save_ == &instance;
  if (status.finishing && state_is_its_own && !instance.saved_late) keep_saved_state("");
  // Android lets only a finishing activity go without its state.
  if (!instance.saved && !status.relaunching) status.finishing = true;
  instance.activity->destroy();
  last_ = &instance;
}

void Player::close(Instance& instance) {
  log_line("ActivityTaskManager", "closing the finished activity");
  Activity& activity = *instance.activity;
  if (instance.resumed) play_callback(instance, {"pause"});
  if (activity.status().focused) activity.set_focus(false);
  if (activity.window() != nullptr) activity.term_window();
  if (instance.started) play_callback(instance, {"stop"});
  destroy(instance);
}

bool Player::play_on_process(const Step& step) {
  if (step.name == "lose_context") {
    lose_contexts();
  } else if (step.name == "refresh_rate") {
    set_highest_refresh_rate(step.real(0));
  } else if (step.name == "gpu_stalls") {
    forbid_gpu_stalls(step.arguments[0] == "forbidden");
  } else if (step.name == "thermal_status") {
    set_thermal_status(step.number(0));
  } else if (step.name == "keyguard") {
    device().keyguard_locked = step.arguments[0] == "locked";
  } else if (step.name == "multi_window") {
    device().in_multi_window = step.arguments[0] == "on";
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
  const bool is_in_driver = role == "rhi" || role == "draw";
  // Every Reprise game has this export for its Java layer, and no other game has a use for it.
  const bool is_reprise = game_.find<void()>("reprise_game_send_message") != nullptr;
  if (is_in_driver) {
    (role == "rhi" ? stall_next_swap : stall_next_draw)(duration);
  } else if (is_reprise && game_.find<void()>("reprise_game_stall") == nullptr) {
    stall_role(role, duration);
  } else {
    const auto scaled_ms = std::chrono::round<std::chrono::milliseconds>(duration).count();
    return call_export("", EXPORT(reprise_game_stall), role.c_str(), static_cast<int>(scaled_ms));
  }
  const bool may_draw = std::any_of(instances_.begin(), instances_.end(), [](const auto& entry) {
    return entry.second.resumed && entry.second.activity->window() != nullptr;
  });
  while (may_draw && role != "init" && has_drawn_lately() &&
         (is_in_driver ? frame_stall_is_pending() : role_stall_is_pending(role))) {
    ALooper_pollOnce(1, nullptr, nullptr, nullptr);
  }
}

bool Player::play_expectation(const Instance& instance, const Step& step) {
  const Activity& activity = *instance.activity;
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
  } else if (step.name == "expect handled" || step.name == "expect not_handled") {
    if (instance.handled == (step.name == "expect handled")) return true;
    const char* answer = instance.handled == true ? "the game handled the event"
                                                  : "the game left the event to the system";
    tell_runner({MessageKind::Violation, "expectation",
                 instance.handled ? answer : "no input event has been delivered"});
  } else {
    return expect_of_keyboard(activity, step);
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

void Player::play_callback(Instance& instance, const Step& step) {
  Activity& activity = *instance.activity;
  const std::string& name = step.name;
  if (name == "start" || name == "stop") instance.started = name == "start";
  if (name == "resume" || name == "pause") instance.resumed = name == "resume";
  if (name == "start" || name == "resume") instance.saved = false;
  if (name == "save_state") {
    instance.saved = true;
    instance.saved_late = activity.status().finishing;
    last_to_save_ = &instance;
  }
  if (name == "lost_focus") deliver(instance, "key", instance.input.lose_focus());
  if (name == "finish" || name == "relaunch") {
    (name == "finish" ? activity.status().finishing : activity.status().relaunching) = true;
    return;
  }
  if (name == "insets" || name == "cutout") {
    device().change_insets(name == "insets" ? &ScreenInsets::bars : &ScreenInsets::cutout,
                           rect_in(step));
    return activity.insets_changed();
  }
  if (name == "density") device().density_dpi = step.number(0);
  if (name == "config_changed") {
    device().orientation = step.arguments[0] == "portrait" ? ACONFIGURATION_ORIENTATION_PORT
                                                           : ACONFIGURATION_ORIENTATION_LAND;
  }

  if (name == "start") return activity.start();
  if (name == "resume" || name == "pause") {
    if (name == "pause") activity.pause();
    set_any_activity_resumed(std::ranges::any_of(instances_, [](const auto& entry) {
      return entry.second.resumed && !entry.second.activity->status().destroyed;
    }));
    if (name == "resume") activity.resume();
    return;
  }
  if (name == "stop") return activity.stop();
  if (name == "destroy") return destroy(instance);
  if (name == "save_state") return keep_saved_state(activity.save_state());
  if (name == "gained_focus") return activity.set_focus(true);
  if (name == "lost_focus") return activity.set_focus(false);
  if (name == "low_memory") return activity.low_memory();
  if (name == "content_rect") return activity.content_rect(rect_in(step));
  if (name == "config_changed" || name == "density") return activity.config_changed();
  report_violation("unsupported", "no part of the simulator plays " + name);
}

}  // namespace reprise::sim
