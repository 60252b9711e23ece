#include "android/activity/activity_host.h"

#include <android/looper.h>

#include "android/activity/game_sources.h"
#include "android/activity/java.h"
#include "android/services/asset_mount.h"

namespace reprise::android {
namespace {

struct ProcessEngine {
  std::shared_ptr<ActivityHost> host = std::make_shared<ActivityHost>();
  Runtime::Owner runtime = Runtime::create({host, host, host, logcat()});
};

ProcessEngine& process_engine() {
  static auto* const engine = new ProcessEngine;
  return *engine;
}

std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

}  // namespace

ActivityHost& activity_host() { return *process_engine().host; }

Runtime& activity_runtime() { return *process_engine().runtime; }

lifecycle::ActivityId ActivityHost::admit(const ActivityFields& fields) {
  failed_ = false;
  if (assets_) return ++last_id_;
  // The native asset manager dies with the Java one, which only its activity would keep alive.
  assets_ = asset_mount(fields.assets, asset_manager_of(fields.env, fields.object));
  class_loader_ =
      call_getter(fields.env, fields.object, "getClassLoader", "()Ljava/lang/ClassLoader;");
  application_ = call_getter(fields.env, fields.object, "getApplicationContext",
                             "()Landroid/content/Context;");
  ui_looper_ = ALooper_forThread();
  process_ = {.vm = fields.vm,
              .class_loader = class_loader_.get(),
              .assets = fields.assets,
              .internal_data_path = text_or_empty(fields.internal_data_path),
              .external_data_path = text_or_empty(fields.external_data_path),
              .obb_path = text_or_empty(fields.obb_path),
              .cache_path = cache_path_of(fields.env, fields.object),
              .api_level = fields.api_level};
  return ++last_id_;
}

void ActivityHost::make_current(Activity& activity) {
  {
    const std::lock_guard lock(mutex_);
    if (!activities_.empty() && activities_.back() == &activity) return;
    std::erase(activities_, &activity);
    activities_.push_back(&activity);
  }
  announce_current();
}

void ActivityHost::remove(Activity& activity, bool finishing, bool relaunching) {
  relaunching_ = relaunching;
  {
    const std::lock_guard lock(mutex_);
    const bool was_current = activities_.back() == &activity;
    std::erase(activities_, &activity);
    if (finishing && activities_.empty()) links_.clear();
    if (!was_current) return;
  }
  announce_current();
}

Activity* ActivityHost::current_on_ui_thread() {
  const std::lock_guard lock(mutex_);
  return activities_.empty() ? nullptr : activities_.back();
}

void ActivityHost::tell_observer() {
  if (ActivityObserver* observer = observer_) observer->activity_changed();
}

void ActivityHost::running_changed(bool running) noexcept {
  running_ = running;
  if (ActivityObserver* observer = observer_) observer->running_changed();
}

void ActivityHost::add_link(std::string url) {
  constexpr std::size_t kMaxLinks = 16;
  if (url.empty()) return;
  const std::lock_guard lock(mutex_);
  if (links_.size() == kMaxLinks) links_.erase(links_.begin());
  links_.push_back(std::move(url));
}

std::optional<std::string> ActivityHost::take_link() {
  const std::lock_guard lock(mutex_);
  if (links_.empty()) return std::nullopt;
  std::string first = std::move(links_.front());
  links_.erase(links_.begin());
  return first;
}

void ActivityHost::announce_current() {
  if (!locked(current_changed_)) return;
  // Refused only while no game runs, and the next one asks for the activity when it starts.
  (void)activity_runtime().post_to_game([this](App&, Engine&) {
    if (const auto changed = locked(current_changed_)) (*changed)();
  });
}

void ActivityHost::with_current(const std::function<void(Activity&)>& use) {
  const std::lock_guard lock(mutex_);
  if (!activities_.empty()) use(*activities_.back());
}

void ActivityHost::on_current_changed(std::function<void()> changed) {
  // The old function is destroyed after the lock is released, as it may own anything.
  std::shared_ptr<const std::function<void()>> other;
  if (changed) other = std::make_shared<std::function<void()>>(std::move(changed));
  const std::lock_guard lock(mutex_);
  current_changed_.swap(other);
}

void ActivityHost::set_arguments(std::string arguments) {
  const std::lock_guard lock(mutex_);
  arguments_ = std::move(arguments);
}

void ActivityHost::set_audio_hints(int rate, int burst_frames) {
  const std::lock_guard lock(mutex_);
  audio_hints_ = {rate, burst_frames};
}

void ActivityHost::set_listener(const Listener& listener) {
  const std::lock_guard lock(mutex_);
  listener_ = listener;
}

Result<> ActivityHost::load_settings(Settings& settings) {
  Result<> loaded =
      load_game_settings(*assets_, process_, device_facts(), locked(arguments_), settings);
  // To whoever reads the log, and to the simulator, this tells a still picture from a frozen game.
  logcat().info(settings.draw_on_demand ? "frames: on demand" : "frames: continuous");
  return loaded;
}

Result<> ActivityHost::mount(Files& files, const Settings& /*settings*/) {
  Result<std::vector<SkippedFile>> skipped = mount_game_files(assets_, process_.obb_path, files);
  if (!skipped) return skipped.error();
  for (const SkippedFile& file : *skipped) logcat().warning("not mounted: " + file.error.message);
  const std::lock_guard lock(mutex_);
  skipped_obb_files_ = *std::move(skipped);
  return {};
}

std::shared_ptr<AudioPlatform> ActivityHost::audio_platform() {
  return android_audio_platform(process_.api_level, [this] { return locked(audio_hints_); });
}

void ActivityHost::state_changed(lifecycle::State state) {
  // The game has failed, and the log says why. A black window would only leave the player waiting.
  if (state == lifecycle::State::Dormant && failed_.exchange(false)) finish_activities();
  const Listener listener = locked(listener_);
  if (listener.state_changed != nullptr) {
    listener.state_changed(listener.user, static_cast<int>(state));
  }
}

void ActivityHost::failed(const Error& /*error*/) { failed_ = true; }

void ActivityHost::message(const std::string& text) {
  const Listener listener = locked(listener_);
  if (listener.message != nullptr) listener.message(listener.user, text.data(), text.size());
}

bool ActivityHost::quit_requested() { return finish_activities(); }

bool ActivityHost::finish_activities() {
  const std::lock_guard lock(mutex_);
  for (Activity* activity : activities_) activity->finish();
  return !activities_.empty();
}

}  // namespace reprise::android
