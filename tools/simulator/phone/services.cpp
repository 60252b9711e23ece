// Java's calls on the vibrator, permissions, intents, the clipboard and the locale.

#include <chrono>
#include <utility>

#include "simulator/extension.h"
#include "simulator/phone/hardware.h"
#include "simulator/phone/phone_state.h"

namespace reprise::sim {
namespace {

using Call = const JavaCall&;

constexpr int predefined_effect_ms = 30;

bool may(const std::string& permission) { return !phone_state().revoked.contains(permission); }

// An effect's text describes it, and its number is its length.
jvalue make_effect(std::string text, double milliseconds) {
  return java_value(*new JavaObject{.text = std::move(text), .numbers = {milliseconds}});
}

std::string whole(double number) { return std::to_string(static_cast<long long>(number)); }

jvalue vibrate(Call call) {
  PhoneState& phone = phone_state();
  if (!may("android.permission.VIBRATE")) {
    throw_java("java.lang.SecurityException: Requires VIBRATE permission");
    return {};
  }
  const bool is_plain = call.signature.starts_with("(J");
  if (phone.lacks.contains("vibrator") || (!is_plain && call.object(0).numbers.empty())) return {};
  const std::chrono::duration<double, std::milli> length(is_plain ? call.number(0)
                                                                  : call.object(0).numbers[0]);
  log_line("Vibrator", is_plain ? whole(length.count()) + " ms" : call.object(0).text);
  ++phone.vibrations;
  keep_on(&phone.motor, "vibration_in_background", "the vibrator was still running",
          std::chrono::steady_clock::now() +
              scaled(std::chrono::duration_cast<std::chrono::nanoseconds>(length)));
  return {};
}

void answer_vibrator() {
  answer_from(1, "hasVibrator",
              [](Call) { return jvalue{.z = !phone_state().lacks.contains("vibrator")}; });
  answer_from(26, "createOneShot", [](Call call) {
    if (call.number(0) <= 0 || call.number(1) == 0 || call.number(1) > 255) {
      throw_java("java.lang.IllegalArgumentException");
    }
    return make_effect(whole(call.number(0)) + " ms at " + whole(call.number(1)), call.number(0));
  });
  answer_from(29, "createPredefined", [](Call call) {
    const std::map<double, std::string> names = {
        {0, "click"}, {1, "double click"}, {2, "tick"}, {5, "heavy click"}};
    const auto name = names.find(call.number(0));
    return make_effect(name != names.end() ? name->second : "an effect", predefined_effect_ms);
  });
  answer_from(1, "vibrate", vibrate);
  answer_from(1, "cancel", [](Call call) {
    if (call.receiver.text == "vibrator") switch_off(&phone_state().motor);
    return jvalue{};
  });
}

void answer_permissions() {
  answer_from(23, "checkSelfPermission", [](Call call) {
    return jvalue{.i = may(call.text(call.arguments.size() - 1)) ? 0 : -1};
  });
  answer_from(24, "areNotificationsEnabled",
              [](Call) { return jvalue{.z = may("android.permission.POST_NOTIFICATIONS")}; });
  answer_from(23, "requestPermissions", [](Call call) {
    if (!call.signature.starts_with("([")) return jvalue{};
    phone_state().permission_requests.push_back(call.text(0));
    log_line("PermissionController", "asked for " + call.text(0));
    return jvalue{};
  });
}

// An activity that is recreated has the intent of the one before it.
jvalue get_intent(Call call) {
  PhoneState& phone = phone_state();
  std::optional<std::string>& link = phone.windows[call.receiver.activity].link;
  if (!link) {
    const ActivityStatus* last = std::exchange(phone.last_launched, call.receiver.activity);
    link = std::exchange(phone.next_launch_link, {});
    if (link->empty() && last != nullptr && last->destroyed && !last->finishing) {
      link = phone.windows[last].link;
    }
  }
  return java_text(*link);
}

// An intent and a URI both pass for their URL.
void answer_intents() {
  answer_from(1, "getIntent", get_intent);
  answer_from(1, "getDataString", [](Call call) {
    return call.receiver.text.empty() ? jvalue{.l = nullptr} : java_value(call.receiver);
  });
  answer_from(1, "parse", [](Call call) {
    return call.signature.ends_with("/Uri;") ? call.arguments.at(0) : java_text("");
  });
  answer_from(1, "normalizeScheme", [](Call call) { return java_value(call.receiver); });
  answer_from(1, "android/content/Intent.<init>", [](Call call) {
    return java_text(call.signature.ends_with("/Uri;)V") ? call.text(1) : "");
  });
  answer_from(1, "startActivity", [](Call call) {
    if (phone_state().lacks.contains("browser")) {
      throw_java("android.content.ActivityNotFoundException: No Activity found to handle Intent");
    } else {
      phone_state().urls.push_back(call.text(0));
      log_line("ActivityTaskManager", "opening " + call.text(0));
    }
    return jvalue{};
  });
}

// A clip and its item both pass for their text.
void answer_clipboard() {
  answer_from(1, "newPlainText", [](Call call) { return call.arguments.at(1); });
  answer_from(1, "setPrimaryClip", [](Call call) {
    phone_state().clipboard = call.text(0);
    return jvalue{};
  });
  answer_from(1, "getPrimaryClip", [](Call) {
    return phone_state().clipboard.empty() ? jvalue{.l = nullptr}
                                           : java_text(phone_state().clipboard);
  });
  for (const char* name : {"getItemAt", "getText"}) {
    answer_from(1, name, [](Call call) { return java_value(call.receiver); });
  }
}

}  // namespace

void answer_service_calls() {
  answer_vibrator();
  answer_permissions();
  answer_intents();
  answer_clipboard();
  answer_from(1, "getSystemService", [](Call call) { return java_text(call.text(0)); });
  answer_from(24, "toLanguageTags", [](Call) { return java_text(phone_state().locales); });
  answer_from(1, "getApplicationInfo", [](Call) {
    return java_value(*new JavaObject{.fields = {{"targetSdkVersion", api_level()}}});
  });
}

}  // namespace reprise::sim
