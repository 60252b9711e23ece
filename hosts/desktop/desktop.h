#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "desktop/desktop_host.h"
#include "desktop/watched_disk.h"
#include "runtime/runtime.h"

namespace reprise::desktop {

class DesktopPhone;

// An engine with a window, or headless. Thread: the main thread; wake is called from any.
class Desktop {
 public:
  // Creates the engine, and starts nothing.
  static Result<std::unique_ptr<Desktop>> create(Options options);

  Runtime& runtime() { return *runtime_; }
  template <class Read>
  auto heard(const Read& read) {
    return host_->heard(read);
  }

  Result<> open_window(const std::string& title, Size size);
  void resize(Size size) { screen_->resize(size); }
  Size size() const { return screen_->size(); }
  TextEditor& text() { return screen_->text(); }

  // Serves the window, and steps a manual engine, until the condition holds or the deadline passes.
  // Fails when the engine does; and with Cancelled when the user or the game wants to leave.
  // With Options::fast there is no deadline.
  Result<> run_until(const std::function<bool(const Heard&)>& holds,
                     std::optional<Clock::time_point> deadline = std::nullopt);
  // The same, but with Options::fast no game time passes.
  Result<> idle_until(const std::function<bool(const Heard&)>& holds);
  // With Options::fast the time is the game's, and none passes unless the engine is active.
  Result<> run_for(std::chrono::milliseconds time);
  // For input events; on that same clock.
  std::int64_t time_ns();
  // Frames come also where draw_on_demand would skip them.
  void keep_drawing(bool keep);
  // Runs until a tick has had all the input that is queued, unless the game is not running.
  Result<> deliver_input();
  // Makes run_until look at its condition again.
  void wake() { screen_->wake(); }

  Result<Image> capture();
  // For files that the user names. With Options::watches_disk, what is loaded from it reloads.
  std::shared_ptr<const Mount> disk() const { return disk_ ? disk_ : whole_disk_mount(); }
  // Activates, and opens the window that the game asks for unless there is one.
  Result<> start();
  // Starts, runs for Options::frames, and writes Options::screenshot.
  Result<> play();

  Desktop(std::unique_ptr<Screen> screen, std::shared_ptr<DesktopHost> host, bool manual);
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

 private:
  std::optional<Result<>> outcome_of(const std::function<bool(const Heard&)>& holds);
  Result<> run_fast(const std::function<bool(const Heard&)>& holds, bool ticks);
  double step_seconds();
  void watch_files();

  std::unique_ptr<Screen> screen_;  // Outlives the engine, which draws to it.
  std::shared_ptr<DesktopHost> host_;
  std::shared_ptr<DesktopPhone> phone_;
  const bool manual_;
  bool has_window_ = false;
  bool leaving_ = false;
  Clock::time_point next_step_;
  std::int64_t fast_steps_ = 0;
  const Runtime::Owner runtime_;
  std::unique_ptr<FolderWatcher> assets_watcher_;
  std::shared_ptr<WatchedDisk> disk_;
};

Result<> write_png(const Image& image, const std::string& path);

}  // namespace reprise::desktop
