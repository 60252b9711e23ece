#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "desktop/desktop_host.h"
#include "runtime/runtime.h"

namespace reprise::desktop {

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

  // Serves the window, and steps a manual engine, until the condition holds or the deadline passes.
  // Fails when the engine does; and with Cancelled when the user or the game wants to leave.
  Result<> run_until(const std::function<bool(const Heard&)>& holds,
                     std::optional<Clock::time_point> deadline = std::nullopt);
  // Makes run_until look at its condition again.
  void wake() { screen_->wake(); }

  Result<Image> capture();
  // Activates, runs for Options::frames, and writes Options::screenshot.
  Result<> play();

  Desktop(std::unique_ptr<Screen> screen, std::shared_ptr<DesktopHost> host, bool manual);
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

 private:
  std::unique_ptr<Screen> screen_;  // Outlives the engine, which draws to it.
  std::shared_ptr<DesktopHost> host_;
  const bool manual_;
  bool has_window_ = false;
  bool leaving_ = false;
  Clock::time_point next_step_;
  const Runtime::Owner runtime_;
};

Result<> write_png(const Image& image, const std::string& path);

}  // namespace reprise::desktop
