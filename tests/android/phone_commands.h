#pragma once

#include <reprise/engine.h>
#include <reprise/phone.h>

#include <cstdio>
#include <functional>
#include <sstream>
#include <string>
#include <utility>

namespace reprise::test {

// Calls the phone as a line of text says, and tells "NAME: ok" or "NAME: error CODE MESSAGE".
class PhoneCommands {
 public:
  using Tell = std::function<void(const std::string&)>;

  PhoneCommands(Engine& engine, Tell tell) : phone_(phone(engine)), tell_(std::move(tell)) {}

  void obey(const std::string& line) const {
    const std::string name = line.substr(0, line.find(' '));
    const std::string rest = name == line ? "" : line.substr(name.size() + 1);
    tell_(name + ": " + text_of(call(name, rest)));
  }

 private:
  template <class T>
  static std::string text_of(const Result<T>& result) {
    if (result) return "ok";
    return "error " + std::to_string(static_cast<int>(result.error().code)) + " " +
           result.error().message;
  }

  void tell_locales() const {
    constexpr std::string_view kOffered[] = {"en", "zh-Hans", "zh-Hant", "ar", "pt-BR"};
    std::string line = "locales";
    for (const std::string& tag : phone_.locales()) line += " " + tag;
    tell_(line + " choose " + phone_.choose_language(kOffered));
  }

  Result<> watch(const std::string& rest) const {
    int sensor = 0;
    int rate = 0;
    std::istringstream(rest) >> sensor >> rate;
    if (rate == 0) return phone_.watch_sensor(static_cast<Sensor>(sensor), {});
    const auto moved = [tell = tell_, sensor, last = Vec3{-1, -1, -1}](const Motion& now) mutable {
      if (std::exchange(last, now.value) == now.value && now.seconds > 0) return;
      char line[96];
      std::snprintf(line, sizeof line, "sensor %d reads %g %g %g%s", sensor, now.value.x + 0.0,
                    now.value.y + 0.0, now.value.z + 0.0, now.seconds == 0 ? " afresh" : "");
      tell(line);
    };
    return phone_.watch_sensor(static_cast<Sensor>(sensor), moved, rate);
  }

  Result<> call(const std::string& name, const std::string& rest) const {
    int a = 0, b = 0, c = 0, d = 0;
    std::istringstream numbers(rest);
    const bool has_four = static_cast<bool>(numbers >> a >> b >> c >> d);
    const Tell tell = tell_;
    const auto done = [tell, name](const Result<>& it) { tell(name + " done: " + text_of(it)); };
    if (name == "haptic") return phone_.haptic(static_cast<Haptic>(a));
    if (name == "vibrate") {
      return phone_.vibrate(std::chrono::milliseconds(a), static_cast<float>(b) / 100);
    }
    if (name == "screen_on") return phone_.set_keep_screen_on(a != 0);
    if (name == "immersive") return phone_.set_immersive(a != 0);
    if (name == "cutout") return phone_.set_cutout_mode(static_cast<CutoutMode>(a));
    if (name == "orientation") return phone_.set_orientation(static_cast<ScreenOrientation>(a));
    if (name == "gestures") {
      return phone_.set_gesture_exclusion(std::vector<ScreenArea>(has_four ? 1 : 0, {a, b, c, d}));
    }
    if (name == "sensor") return watch(rest);
    if (name == "locales") {
      tell_locales();
      return phone_.on_locales_changed([self = *this] { self.tell_locales(); });
    }
    if (name == "thermal") {
      return phone_.on_thermal_changed(
          [tell](ThermalStatus now) { tell("heat " + std::to_string(static_cast<int>(now))); });
    }
    if (name == "has") {
      tell(phone_.has_permission(rest) ? "has it" : "lacks it");
      return {};
    }
    if (name == "ask") return phone_.request_permission(rest, done);
    if (name == "open") return phone_.open_url(rest, done);
    if (name == "links")
      return phone_.on_link([tell](const std::string& it) { tell("link " + it); });
    if (name == "copy")
      return phone_.set_clipboard(rest == "much" ? std::string(300'000, 'x') : rest);
    if (name == "paste") {
      return phone_.read_clipboard([tell](const Result<std::string>& text) {
        tell("pasted " + (text ? "'" + *text + "'" : text_of(text)));
      });
    }
    return Error{ErrorCode::InvalidArgument, "no such command"};
  }

  Phone& phone_;
  Tell tell_;
};

}  // namespace reprise::test
