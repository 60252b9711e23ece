// A Phone of a host that has none of it.
#include "reprise/phone.h"

#include <algorithm>

namespace reprise {
namespace {

Error lacks(const char* what) {
  return {ErrorCode::Unsupported, std::string("this host has no ") + what};
}

struct Subtags {
  std::string_view language, script, region;
};

Subtags subtags_of(std::string_view tag) {
  // The next subtag, if it has such a length.
  const auto take = [&tag](std::size_t least, std::size_t most) {
    const std::string_view next = tag.substr(0, tag.find('-'));
    if (next.size() < least || next.size() > most) return std::string_view();
    tag.remove_prefix(std::min(next.size() + 1, tag.size()));
    return next;
  };
  Subtags parts = {take(1, tag.size()), take(4, 4), take(2, 3)};
  // The desktop and many phones leave Chinese's script to be told by the region.
  if (parts.language == "zh" && parts.script.empty()) {
    const bool traditional = parts.region == "TW" || parts.region == "HK" || parts.region == "MO";
    parts.script = traditional ? "Hant" : "Hans";
  }
  return parts;
}

// Zero for another language. The script counts most, then the region, then a shared beginning.
std::size_t closeness(std::string_view locale, std::string_view offered) {
  const Subtags wanted = subtags_of(locale);
  const Subtags given = subtags_of(offered);
  if (wanted.language != given.language) return 0;
  const auto agreement = [](std::string_view a, std::string_view b) -> std::size_t {
    if (a == b) return 3;
    return a.empty() || b.empty() ? 2 : 1;
  };
  const std::size_t shared = locale.starts_with(offered) ? offered.size() : 0;
  return (agreement(wanted.script, given.script) * 3 + agreement(wanted.region, given.region)) *
             (locale.size() + 1) +
         shared;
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

// Another script or region of a language is still better than the player's next language.
std::string Phone::choose_language(std::span<const std::string_view> offered) {
  for (const std::string& locale : locales()) {
    const auto best = std::ranges::max_element(
        offered, {}, [&](std::string_view language) { return closeness(locale, language); });
    if (best != offered.end() && closeness(locale, *best) > 0) return std::string(*best);
  }
  return std::string(offered.empty() ? "" : offered.front());
}

}  // namespace reprise
