#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "android/activity/activity.h"
#include "android/activity/activity_input.h"
#include "android/audio/android_audio.h"
#include "android/services/android_host.h"
#include "reprise/android.h"
#include "runtime/runtime.h"

struct ALooper;

namespace reprise::android {

// Lifetime: the process's.
class ActivityObserver {
 public:
  // UI thread. Another is current, or it has changed its state, window or configuration, or a link
  // has come.
  virtual void activity_changed() = 0;
  // As PlatformServices::running_changed.
  virtual void running_changed() noexcept = 0;

 protected:
  ~ActivityObserver() = default;
};

// What outlives the activities of a process: their engine's host, and the list of them.
// Thread: any, except where a function says otherwise.
class ActivityHost final : public AndroidHost, public GameSource, public EngineListener {
 public:
  // How Java hears from the engine, on the Event role.
  struct Listener {
    void (*message)(void* user, const char* text, std::size_t size) = nullptr;
    void (*state_changed)(void* user, int state) = nullptr;
    void* user = nullptr;
  };

  // UI thread. `admit` names a new activity, and learns about the process from the first.
  lifecycle::ActivityId admit(const ActivityFields& fields);
  void make_current(Activity& activity);
  void remove(Activity& activity, bool finishing, bool relaunching);
  // Only that thread destroys an activity, so it may keep this until its next callback.
  Activity* current_on_ui_thread();

  // Does nothing without an activity. The activity is not destroyed while `use` runs.
  void with_current(const std::function<void(Activity&)>& use);
  void on_current_changed(std::function<void()> changed);
  const Process& process() const { return process_; }
  ALooper* ui_looper() const { return ui_looper_; }
  jobject application() const { return application_.get(); }
  // The process's dev.reprise.GameNative, or null without the Java layer.
  jobject java_layer() const { return java_layer_; }
  void set_java_layer(jobject global) { java_layer_ = global; }
  std::vector<SkippedFile> skipped_obb_files() { return locked(skipped_obb_files_); }

  void set_observer(ActivityObserver* observer) { observer_ = observer; }
  void tell_observer();  // UI thread.
  bool is_running() const { return running_; }

  // Links wait for the game until its last activity finishes. The first two: UI thread.
  void add_link(std::string url);
  // Whether the activity that was destroyed last is about to be made again. Asking forgets it.
  bool take_relaunch() { return std::exchange(relaunching_, false); }
  std::optional<std::string> take_link();

  void set_arguments(std::string arguments);
  void set_audio_hints(int rate, int burst_frames);
  void set_listener(const Listener& listener);

  InputServices& input_services() override { return activity_input(); }
  AppInstance make_app() override { return create_app(); }
  Result<> load_settings(Settings& settings) override;
  Result<> mount(Files& files, const Settings& settings) override;
  std::shared_ptr<AudioPlatform> audio_platform() override;
  void running_changed(bool running) noexcept override;
  void state_changed(lifecycle::State state) override;
  void failed(const Error& error) override;
  void message(const std::string& text) override;
  bool quit_requested() override;

 private:
  void announce_current();
  bool finish_activities();

  // A copy of a member that the mutex guards.
  template <class T>
  T locked(const T& member) {
    const std::lock_guard lock(mutex_);
    return member;
  }

  // Written by the UI thread before the game first starts.
  Process process_;
  JavaRef class_loader_;
  JavaRef application_;
  ALooper* ui_looper_ = nullptr;
  std::atomic<jobject> java_layer_ = nullptr;
  std::shared_ptr<Mount> assets_;

  lifecycle::ActivityId last_id_ = 0;  // UI thread.
  bool relaunching_ = false;           // UI thread.
  std::atomic<bool> running_ = false;
  std::atomic<ActivityObserver*> observer_ = nullptr;
  std::atomic<bool> failed_ = false;  // Since the last activity was created.

  std::mutex mutex_;
  std::vector<Activity*> activities_;  // The current one last.
  std::shared_ptr<const std::function<void()>> current_changed_;
  std::vector<std::string> links_;
  std::string arguments_;
  std::vector<SkippedFile> skipped_obb_files_;
  AudioHints audio_hints_;
  Listener listener_;
};

// Made on first use and never destroyed: Android never unloads the library, and ends the process
// by killing it.
ActivityHost& activity_host();
Runtime& activity_runtime();

}  // namespace reprise::android
