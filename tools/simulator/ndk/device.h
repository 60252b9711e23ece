#pragma once

#include <android/configuration.h>
#include <android/looper.h>
#include <android/rect.h>

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "simulator/link/message.h"
#include "simulator/link/screen.h"

namespace reprise::sim {

// What covers the edges of an activity's window, in pixels from each.
struct ScreenInsets {
  ARect bars{};
  ARect cutout{};
  ARect keyboard{};
};

// The simulated phone, one to a process. It is never destroyed, since games' threads never stop.
struct Device {
  // Set before the game is loaded, and then only read.
  std::map<std::string, std::string, std::less<>> flags;
  int runner_pipe = -1;            // -1 outside `reprise sim`.
  std::shared_ptr<Screen> screen;  // Null outside it: each window then has its own.
  double time_scale = 1;
  bool tracing = false;
  ALooper* ui_looper = nullptr;
  std::function<void()> ui_work;  // Does on the UI thread what the game has asked of Android.
  std::function<void()> change_configuration;  // Tells every live activity, on the UI thread.
  void* game_library = nullptr;                // As dlopen gave it.

  const struct ActivityStatus* addressed_activity = nullptr;  // By the step. UI thread.

  // Any thread.
  std::atomic<int> api_level = 34;
  std::atomic<int> orientation = ACONFIGURATION_ORIENTATION_LAND;
  std::atomic<int> density_dpi = ACONFIGURATION_DENSITY_XHIGH;
  std::atomic<Size> display_size = Size{1920, 1080};
  std::atomic<int> context_losses = 0;
  std::atomic<bool> in_multi_window = false;
  std::atomic<bool> keyguard_locked = false;

  ScreenInsets insets();
  void change_insets(ARect ScreenInsets::* kind, const ARect& sides);

  // What no runner was there to be told.
  std::mutex unsent_mutex;
  std::vector<std::string> unsent_violations;
  std::vector<std::string> unsent_log;

  std::mutex insets_mutex;
  ScreenInsets guarded_insets;
};

Device& device();

// Has Device::ui_work run soon.
void wake_ui_thread();

// Takes no lock, so that it neither orders the game's threads nor blocks in a signal handler.
void tell_runner(const Outgoing& message);
void write_log(int priority, std::string_view tag, std::string_view text);

// "the UI thread", or `thread "NAME"`, written into `space`.
const char* describe_this_thread(char (&space)[48]);

// While it lives the UI thread owes an answer: the runner times it, and calls 5 s an ANR.
class UiCall {
 public:
  explicit UiCall(std::string_view name);
  ~UiCall();
  UiCall(const UiCall&) = delete;
  UiCall& operator=(const UiCall&) = delete;

 private:
  Clock::time_point start_;
};

}  // namespace reprise::sim
