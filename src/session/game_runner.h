#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/exceptions.h"
#include "host/game_source.h"
#include "reprise/saves.h"
#include "session/saved_state.h"
#include "session/window_leases.h"

namespace reprise {

// The App with its modules, settings and saves, which pass from each session to the next.
// Thread: the Game role, except where a function says otherwise.
class GameRunner {
 public:
  // `failed` is told, on any role, of an exception that leaves the game's code.
  GameRunner(GameSource& source, WindowLeases& leases, Log log, bool manual,
             std::function<void(const Error&)> failed);

  // What App::engine returns. Before the first start.
  void set_engine(Engine& engine) { engine_ = &engine; }
  // Makes the App the first time, and reads the settings every time.
  Result<> configure(std::uint64_t saved_life);
  Result<> mount(Files& files) { return source_.mount(files, settings_); }
  // Builds the modules, restores and starts.
  Result<> start();
  const Log& log() const { return log_; }
  void ticked() {
    if (engine_ != nullptr) source_.ticked(*engine_);
  }
  // Undoes as much of start as was done.
  void quit();
  // On the Event role; terminate with no session left.
  void tell_stall(const StallReport& report);
  void terminate();

  // For work of that role whose time is up to the game: while it lives, no window waits for it.
  [[nodiscard]] std::optional<WindowLeases::UnboundedWork> unbounded_work(Role role) {
    if (!shares_rhi_thread(role)) return std::nullopt;
    return std::optional<WindowLeases::UnboundedWork>(std::in_place, leases_);
  }
  // Runs game code, on any role. Nobody waits for it.
  template <class Code>
  void run(Role role, const Code& code) noexcept {
    std::optional<WindowLeases::UnboundedWork> work;
    if (shares_rhi_thread(role)) work.emplace(leases_, std::chrono::milliseconds(0));
    try {
      code();
    } catch (...) {
      failed_(current_error());
    }
  }
  template <class Code>
  void call(const Code& code) noexcept {
    run(Role::Game, [&] { code(*app_); });
  }

  Result<> add_module(std::shared_ptr<Module> module);
  Result<> refresh_saved_state();
  App& app() { return *app_; }
  Reconciler* reconciler() const { return reconciler_; }
  Settings& settings() { return settings_; }
  Saves& saves() { return saves_; }
  SavedState& saved_state() { return saved_state_; }  // Any thread.

 private:
  bool shares_rhi_thread(Role role) const;

  GameSource& source_;
  Engine* engine_ = nullptr;
  WindowLeases& leases_;
  const Log log_;
  const bool manual_;
  const std::function<void(const Error&)> failed_;
  std::unique_ptr<App> app_;
  Reconciler* reconciler_ = nullptr;
  std::atomic<App*> app_for_stalls_ = nullptr;
  Settings settings_;
  Saves saves_{""};
  Saves overflow_{""};
  SavedState saved_state_;
  std::uint64_t saved_life_ = 0;
  std::vector<std::shared_ptr<Module>> modules_;
  std::size_t modules_built_ = 0;
  bool started_ = false;
};

}  // namespace reprise
