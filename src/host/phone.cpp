// A Phone of a host that has none of it.
#include "reprise/phone.h"

namespace reprise {
namespace {

Error lacks(const char* what) {
  return {ErrorCode::Unsupported, std::string("this host has no ") + what};
}

}  // namespace

// NOLINTBEGIN(performance-unnecessary-value-param): a host that has the service keeps them.
Phone::~Phone() = default;
Result<> Phone::haptic(Haptic /*effect*/) { return lacks("vibrator"); }
Result<> Phone::vibrate(std::chrono::milliseconds, float) { return lacks("vibrator"); }
std::vector<std::string> Phone::locales() { return {}; }
Result<> Phone::on_locales_changed(std::function<void()>) { return lacks("locale"); }
Result<> Phone::set_keep_screen_on(bool) { return lacks("screen to keep on"); }
Result<> Phone::set_immersive(bool) { return lacks("immersive mode"); }
Result<> Phone::set_cutout_mode(CutoutMode) { return lacks("cut-out mode"); }
Result<> Phone::set_orientation(ScreenOrientation) { return lacks("screen to turn"); }
Result<> Phone::set_gesture_exclusion(std::vector<ScreenArea>) { return lacks("edge gestures"); }
Result<> Phone::watch_sensor(Sensor, std::function<void(const Motion&)>, int) {
  return lacks("such sensor");
}
Result<ThermalStatus> Phone::thermal_status() { return lacks("thermal status"); }
Result<> Phone::on_thermal_changed(std::function<void(ThermalStatus)>) {
  return lacks("thermal status");
}
bool Phone::has_permission(std::string_view) { return false; }
Result<> Phone::request_permission(std::string_view, Done) { return lacks("permissions to give"); }
Result<> Phone::open_url(std::string_view, Done) { return lacks("way to open a URL"); }
Result<> Phone::on_link(std::function<void(const std::string&)>) { return lacks("links"); }
Result<> Phone::set_clipboard(std::string_view) { return lacks("clipboard"); }
Result<> Phone::read_clipboard(std::function<void(const Result<std::string>&)>) {
  return lacks("clipboard");
}
// NOLINTEND(performance-unnecessary-value-param)

// Each of the player's tags loses its subtags from the end until one is offered, as in RFC 4647's
// lookup. Then another region of the same language is still better than the next language.
std::string Phone::choose_language(std::span<const std::string_view> offered) {
  for (const std::string& locale : locales()) {
    for (std::string_view tag = locale;; tag = tag.substr(0, tag.rfind('-'))) {
      for (const std::string_view language : offered) {
        if (language == tag) return std::string(language);
      }
      for (const std::string_view language : offered) {
        if (language.starts_with(tag) && language[tag.size()] == '-') return std::string(language);
      }
      if (tag.find('-') == std::string_view::npos) break;
    }
  }
  return std::string(offered.empty() ? "" : offered.front());
}

}  // namespace reprise
