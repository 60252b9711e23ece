// The Phone of a game that runs as an activity. Nothing else refers to this folder, so only a game
// that calls reprise::phone links it.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "android/activity/activity_host.h"
#include "android/activity/java_scope.h"
#include "android/activity/ui_thread.h"
#include "android/phone/other_apps.h"
#include "android/phone/permissions.h"
#include "android/phone/sensors.h"
#include "android/phone/vibrator.h"
#include "android/phone/window_wishes.h"
#include "android/services/optional_symbol.h"
#include "android/services/power.h"

namespace reprise::android {
namespace {

constexpr std::chrono::seconds kLongestVibration(10);
constexpr int kHighestSensorRate = 200;  // From API 31, more needs a permission.
constexpr std::size_t kMaxGestureAreas = 32;
constexpr int kMaxPixels = 1 << 20;

Result<> needs_api(int level, const char* what) {
  if (process().api_level >= level) return {};
  return Error{ErrorCode::Unsupported, what + (" needs API " + std::to_string(level))};
}

// From API 35 every window of an app that targets it reaches under the cut-out.
bool is_always_edge_to_edge() {
  JavaScope java(jni());
  jobject info = java.call(activity_host().application(), "getApplicationInfo",
                           "()Landroid/content/pm/ApplicationInfo;")
                     .l;
  return process().api_level >= 35 && java.get_int(info, "targetSdkVersion") >= 35;
}

// The game changes what is wanted, and the UI thread makes Android match it: after each such
// change, and after each change of the activity or of whether the game runs.
class AndroidPhone final : public PhoneBase, ActivityObserver {
 public:
  AndroidPhone() { activity_host().set_observer(this); }

  Result<> haptic(Haptic effect) override { return start(vibration_of(effect)); }

  Result<> vibrate(std::chrono::milliseconds duration, float strength) override {
    if (duration.count() < 0 || duration > kLongestVibration || !(strength >= 0 && strength <= 1)) {
      return Error{ErrorCode::InvalidArgument, "vibrate: up to 10 s, with a strength from 0 to 1"};
    }
    return start({strength == 0 ? 0 : static_cast<int>(duration.count()),
                  static_cast<int>(std::ceil(strength * 255))});
  }

  std::vector<std::string> locales() override {
    // An activity may have a language of its own.
    const JavaRef activity = current_activity();
    JavaScope java(jni());
    jobject it = activity ? activity.get() : activity_host().application();
    it = java.call(it, "getResources", "()Landroid/content/res/Resources;").l;
    it = java.call(it, "getConfiguration", "()Landroid/content/res/Configuration;").l;
    it = java.call(it, "getLocales", "()Landroid/os/LocaleList;").l;
    const std::string list = java.text(java.call(it, "toLanguageTags", "()Ljava/lang/String;").l);
    std::vector<std::string> tags;
    for (std::size_t from = 0; from < list.size(); from += tags.back().size() + 1) {
      tags.push_back(list.substr(from, list.find(',', from) - from));
    }
    return tags;
  }

  Result<> set_keep_screen_on(bool on) override { return wish(&WindowWishes::keep_screen_on, on); }
  Result<> set_immersive(bool on) override { return wish(&WindowWishes::immersive, on); }
  Result<> set_orientation(ScreenOrientation orientation) override {
    return wish(&WindowWishes::orientation, orientation);
  }

  Result<> set_cutout_mode(CutoutMode mode) override {
    if (Result<> known = needs_api(28, "a cut-out mode"); !known) return known;
    if (mode == CutoutMode::Avoid && is_always_edge_to_edge()) {
      return Error{ErrorCode::Unsupported, "from API 35 a window cannot avoid the cut-out"};
    }
    return wish(&WindowWishes::cutout, mode);
  }

  Result<> set_gesture_exclusion(std::vector<ScreenArea> areas) override {
    const auto is_odd = [](const ScreenArea& it) {
      return std::min({it.x + 0LL + kMaxPixels, it.y + 0LL + kMaxPixels, it.width + 0LL,
                       it.height + 0LL}) < 0 ||
             std::max({it.x, it.y, it.width, it.height}) > kMaxPixels;
    };
    if (areas.size() > kMaxGestureAreas || std::ranges::any_of(areas, is_odd)) {
      return Error{
          ErrorCode::InvalidArgument,
          "set_gesture_exclusion: at most 32 areas, each of a size that a screen can have"};
    }
    if (Result<> known = needs_api(29, "gesture exclusion"); !known) return known;
    return wish(&WindowWishes::gesture_exclusion, std::move(areas));
  }

  Result<> watch_sensor(Sensor sensor, std::function<void(const Motion&)> moved,
                        int per_second) override {
    if (per_second < 1 || per_second > kHighestSensorRate) {
      return Error{ErrorCode::InvalidArgument, "watch_sensor: the rate must be from 1 to 200"};
    }
    if (!has_sensor(sensor)) return Error{ErrorCode::Unsupported, "this device has no such sensor"};
    const int rate = moved ? per_second : 0;
    set_sensor_callback(sensor, std::move(moved));
    return change([&] { wanted_.sensor_rates.at(static_cast<std::size_t>(sensor)) = rate; });
  }

  Result<ThermalStatus> thermal_status() override {
    if (Result<> known = needs_api(30, "the thermal status"); !known) return known.error();
    return read_thermal_status();
  }

  Result<> on_thermal_changed(std::function<void(ThermalStatus)> changed) override {
    const bool watches = static_cast<bool>(changed);
    if (Result<> set = PhoneBase::on_thermal_changed(std::move(changed)); !set) return set;
    return change([&] { wanted_.watches_heat = watches; });
  }

  bool has_permission(std::string_view name) override { return is_granted(name); }

  Result<> request_permission(std::string_view name, Done done) override {
    if (name.empty()) return Error{ErrorCode::InvalidArgument, "request_permission: no name"};
    const Result<Ticket> ticket = await_done(std::move(done));
    if (!ticket) return ticket.error();
    if (is_granted(name)) {
      answer(*ticket, "");
    } else {
      post_to_ui_thread(
          [this, own = std::string(name), to = *ticket] { permissions_.add(own, to); });
    }
    return {};
  }

  Result<> open_url(std::string_view url, Done done) override {
    if (Result<> valid = check_url(url); !valid) return valid;
    const Result<Ticket> ticket = await_done(std::move(done));
    if (!ticket) return ticket.error();
    post_to_ui_thread([this, own = std::string(url), to = *ticket] { answer(to, view_url(own)); });
    return {};
  }

  Result<> set_clipboard(std::string_view text) override {
    if (Result<> valid = check_clipboard(text); !valid) return valid;
    const Result<Ticket> ticket = await({});  // It bounds what waits for the UI thread.
    if (!ticket) return ticket.error();
    post_to_ui_thread([this, own = std::string(text), to = *ticket] {
      write_clipboard(own);
      answer(to, "");
    });
    return {};
  }

  Result<> read_clipboard(Answered done) override {
    const Result<Ticket> ticket = await(std::move(done));
    if (!ticket) return ticket.error();
    post_to_ui_thread([this, to = *ticket] { answer(to, clipboard_text()); });
    return {};
  }

 private:
  struct Wanted {
    WindowWishes window;
    bool window_changed = false;
    SensorRates sensor_rates{};
    bool watches_heat = false;
    std::optional<Vibration> vibration;  // The last that has yet to be played.
  };

  void release() override {
    PhoneBase::release();
    (void)change([this] { wanted_ = {}; });
    post_to_ui_thread([this] { permissions_.clear(); });
  }

  std::optional<std::string> take_link() override { return activity_host().take_link(); }

  void activity_changed() override {
    sensors_.forget_rotation();
    reconcile(true);
    permissions_.advance();
    look_for_news();
  }

  void running_changed() noexcept override {
    retry_allocation([this] { (void)change([] {}); });
  }

  Result<> start(const Vibration& vibration) {
    if (!vibrator_) vibrator_ = check_vibrator();
    if (!*vibrator_) return *vibrator_;
    if (vibration.milliseconds > 0 && !activity_host().is_running()) {
      return Error{ErrorCode::WrongState, "a suspended game cannot vibrate"};
    }
    return change([&] { wanted_.vibration = vibration; });
  }

  template <class Value>
  Result<> wish(std::optional<Value> WindowWishes::* which, Value value) {
    return change([&] {
      wanted_.window.*which = std::move(value);
      wanted_.window_changed = true;
    });
  }

  // However many changes there are, one task waits for the UI thread.
  template <class Change>
  Result<> change(const Change& make) {
    const std::lock_guard lock(wanted_mutex_);
    make();
    if (!reconcile_posted_) {
      post_to_ui_thread([this] {
        {
          const std::lock_guard again(wanted_mutex_);
          reconcile_posted_ = false;
        }
        reconcile(false);
      });
    }
    reconcile_posted_ = true;
    return {};
  }

  void reconcile(bool activity_changed) {
    std::unique_lock lock(wanted_mutex_);
    const Wanted wanted = wanted_;
    wanted_.window_changed = false;
    wanted_.vibration.reset();
    lock.unlock();

    const bool running = activity_host().is_running();
    sensors_.set_rates(running ? wanted.sensor_rates : SensorRates{});
    watch_heat(running && wanted.watches_heat);
    if (running ? wanted.vibration.has_value() : may_vibrate_) {
      const Vibration vibration = running ? *wanted.vibration : Vibration{};
      play_vibration(vibration);
      may_vibrate_ = vibration.milliseconds > 0;
    }
    const Activity* activity = activity_host().current_on_ui_thread();
    if (activity != nullptr && (activity_changed || wanted.window_changed)) {
      apply_wishes(wanted.window, *activity);
    }
  }

  void watch_heat(bool watch) {
    if (std::exchange(watches_heat_, watch) == watch) return;
    if (thermal_manager_ == nullptr) {
      thermal_manager_ = optional_symbol<void*()>("AThermal_acquireManager")();
      if (thermal_manager_ == nullptr) return;
    }
    using Listener = void(void*, int);
    Listener* const changed = [](void* self, int /*status*/) {
      static_cast<AndroidPhone*>(self)->look_for_news();
    };
    optional_symbol<int(void*, Listener*, void*)>(
        watch ? "AThermal_registerThermalStatusListener"
              : "AThermal_unregisterThermalStatusListener")(thermal_manager_, changed, this);
    if (watch) look_for_news();
  }

  std::optional<Result<>> vibrator_;  // The Game role's.

  // The UI thread's.
  Sensors sensors_{*this};
  PermissionRequests permissions_{*this};
  bool may_vibrate_ = false;
  bool watches_heat_ = false;
  void* thermal_manager_ = nullptr;

  // Taken under the machine's lock too, so nothing that holds it calls the engine.
  std::mutex wanted_mutex_;
  Wanted wanted_;
  bool reconcile_posted_ = false;
};

}  // namespace
}  // namespace reprise::android

reprise::Phone& reprise::phone(Engine& engine) {
  // As the activities' engine, it lasts as long as the process.
  static const auto* const kept = new auto(std::make_shared<android::AndroidPhone>());
  return (*kept)->serve(engine);
}
