// The steps of a scenario that concern the phone's services.

#include <memory>
#include <utility>

#include "simulator/extension.h"
#include "simulator/link/files.h"
#include "simulator/ndk/device.h"
#include "simulator/phone/hardware.h"
#include "simulator/phone/phone_state.h"

namespace reprise::sim {
namespace {

std::string intent_file() { return flag_value("--saved-state") + ".intent"; }

std::string full_permission(const std::string& name) {
  return name.find('.') == std::string::npos ? "android.permission." + name : name;
}

std::string word_for(int value, const std::map<int, std::string>& words) {
  const auto found = words.find(value);
  return found != words.end() ? found->second : std::to_string(value);
}

// In the words of that expectation. Null if the step is another.
std::optional<std::string> describe(const Step& step) {
  PhoneState& phone = phone_state();
  if (step.name == "expect sensor") return is_sensor_on(step.arguments[0]) ? "on" : "off";
  const std::lock_guard lock(phone.mutex);
  const WindowState& window = phone.windows[device().addressed_activity];
  if (step.name == "expect screen") return (window.flags & 0x80) != 0 ? "kept_on" : "free";
  if (step.name == "expect bars") {
    return (window.hidden_bars & 3) == 3 || (window.system_ui & 6) == 6 ? "hidden" : "shown";
  }
  if (step.name == "expect cutout") {
    return word_for(window.cutout_mode,
                    {{0, "default"}, {1, "drawn_under"}, {2, "avoided"}, {3, "drawn_under"}});
  }
  if (step.name == "expect orientation") {
    // ActivityInfo's SCREEN_ORIENTATION_ values.
    for (const int portrait : {1, 7, 9, 12}) {
      if (window.orientation == portrait) return "portrait";
    }
    for (const int landscape : {0, 6, 8, 11}) {
      if (window.orientation == landscape) return "landscape";
    }
    return word_for(window.orientation,
                    {{-1, "default"}, {10, "any"}, {13, "any"}, {14, "locked"}});
  }
  if (step.name == "expect gesture_exclusion") return window.gesture_exclusion;
  if (step.name == "expect clipboard") return phone.clipboard;
  if (step.name == "expect vibration") {
    if (step.arguments[0] == "off") return is_on(&phone.motor) ? "running" : "off";
    return std::exchange(phone.vibrations, 0) > 0 ? "begun" : "not begun";
  }
  if (step.name != "expect url" && step.name != "expect permission_request") return std::nullopt;
  std::deque<std::string>& asked =
      step.name == "expect url" ? phone.urls : phone.permission_requests;
  if (asked.empty()) return "nothing";
  std::string first = std::move(asked.front());
  asked.pop_front();
  return first;
}

bool play_expectation(const Step& step) {
  std::optional<std::string> found = describe(step);
  if (!found) return false;
  const std::string& last = step.arguments.back();
  const std::string wanted =
      step.name == "expect permission_request" ? full_permission(last) : last;
  expect_eventually([&] { return found == wanted || (found = describe(step)) == wanted; },
                    "the phone never had that; at first it had: " + *found);
  return true;
}

// As RepriseActivity.onNewIntent does.
void open_link(const std::string& url) {
  auto* open = reinterpret_cast<void (*)(const char*)>(game_export("reprise_game_open_link"));
  if (open == nullptr) return report_skipped("the game does not export reprise_game_open_link");
  if (!has_java_layer()) return report_skipped("NativeActivity has no callback for it");
  const ActivityStatus* activity = device().addressed_activity;
  if (activity == nullptr || activity->destroyed) return report_skipped("there is no activity");
  const UiCall timed("link");
  open(url.c_str());
}

class PhoneSteps final : public Extension {
 public:
  PhoneSteps() {
    answer_window_calls();
    answer_service_calls();
    if (const auto kept = read_bytes(intent_file(), 1); kept && process_number() > 1) {
      phone_state().next_launch_link = *kept;
    }
  }

  // Android keeps an activity's intent while its process is dead.
  void finish() override {
    PhoneState& phone = phone_state();
    const std::lock_guard lock(phone.mutex);
    const ActivityStatus* last = phone.last_launched;
    if (last == nullptr) return;
    (void)write_bytes(intent_file(), last->finishing ? "" : phone.windows[last].link.value_or(""));
  }

  bool play(const Step& step) override {
    if (step.name.starts_with("expect")) return play_expectation(step);
    if (step.name == "link") {
      open_link(step.arguments[0]);
    } else if (step.name == "sensor") {
      const auto along = [&](int axis) { return static_cast<float>(step.real(axis)); };
      set_sensor_value(step.arguments[0], {along(1), along(2), along(3)});
    } else if (!change_state(step)) {
      return false;
    }
    if (step.name == "locale") device().change_configuration();
    return true;
  }

 private:
  static bool change_state(const Step& step) {
    PhoneState& phone = phone_state();
    const std::lock_guard lock(phone.mutex);
    if (step.name == "locale") {
      phone.locales = step.arguments[0];
      std::erase(phone.locales, ' ');
    } else if (step.name == "launch_link") {
      phone.next_launch_link = step.arguments[0];
      (void)write_bytes(flag_value("--saved-state"), "");  // The activity is a new one.
    } else if (step.name == "clipboard") {
      phone.clipboard = step.arguments[0];
    } else if (step.name == "grant") {
      phone.revoked.erase(full_permission(step.arguments[0]));
    } else if (step.name == "revoke") {
      phone.revoked.insert(full_permission(step.arguments[0]));
    } else if (step.name == "phone_lacks") {
      phone.lacks.insert(step.arguments[0]);
      if (step.arguments[0] == "gyroscope") remove_gyroscope();
    } else {
      return false;
    }
    return true;
  }
};

}  // namespace

PhoneState& phone_state() {
  static auto* const instance = new PhoneState;
  return *instance;
}

void answer_from(int level, const std::string& name, JavaMethod method) {
  answer_java(name, [level, name, answer = std::move(method)](const JavaCall& call) {
    const std::lock_guard lock(phone_state().mutex);
    if (api_level() >= level) return answer(call);
    throw_java("java.lang.NoSuchMethodError: " + name);
    return jvalue{};
  });
}

std::unique_ptr<Extension> make_phone_extension() { return std::make_unique<PhoneSteps>(); }

}  // namespace reprise::sim
