#pragma once

#include <atomic>
#include <exception>
#include <memory>
#include <optional>
#include <vector>

#include "engine/lease_desk.h"
#include "reprise/app.h"
#include "reprise/saves.h"

namespace reprise {

class Core;
class Session;

// The game, its modules, and the Engine that they call; all of it outlives a quit.
// Thread: the Game role, but for what Engine and these comments say.
class GameSlot final : public Engine {
 public:
  explicit GameSlot(Core& core);

  // Makes the App the first time, and reads the settings every time.
  Result<> configure(Session& session);
  // Builds the modules, restores and starts.
  Result<> start();
  // Undoes as much of start as was done.
  void quit();
  // On the Event role, with no session left.
  void terminate();
  void tell_stall(const StallReport& report);

  App& app() { return *app_; }
  // Runs game code, on any role. Nobody waits for it, and its exception quits the engine.
  template <class Code>
  void run(Role role, const Code& code) {
    std::optional<LeaseDesk::Away> away;
    if (shares_rhi_thread(role)) away.emplace(leases_, std::chrono::milliseconds(0));
    try {
      code();
    } catch (...) {
      fail_with_current_exception();
    }
  }
  template <class Code>
  void call(const Code& code) {
    run(Role::Game, [&] { code(*app_); });
  }

  View& view() override;
  View* find_view(ViewId id) override;
  Mixer& mixer() override;
  AudioDevices& audio_devices() override;
  Files& files() override;
  Saves& saves() override { return saves_; }
  const Settings& settings() const override { return settings_; }
  const Log& log() const override;
  void load_model(std::string path, ModelLoaded done) override;
  void load_model(std::shared_ptr<const Mount> mount, std::string path, ModelLoaded done) override;
  Result<> post(Role role, std::function<void()> task) override;
  Result<> send_message(std::string text) override;
  void request_quit() override;
  Result<> refresh_saved_state() override;
  void set_frame_rate(int frames_per_second) override { settings_.frame_rate = frames_per_second; }
  void set_draw_on_demand(bool on_demand) override { settings_.draw_on_demand = on_demand; }
  Result<> add_module(std::shared_ptr<Module> module) override;

 private:
  bool shares_rhi_thread(Role role) const;
  void fail_with_current_exception();
  Session& session() const;

  Core& core_;
  LeaseDesk& leases_;
  std::unique_ptr<App> app_;
  std::atomic<App*> app_for_stalls_ = nullptr;
  Session* session_ = nullptr;
  Settings settings_;
  Saves saves_{""};
  std::vector<std::shared_ptr<Module>> modules_;
  std::size_t modules_built_ = 0;
  bool started_ = false;
  std::atomic<int> waiting_messages_ = 0;
};

// Of the exception that is being handled.
Error describe_current_exception();

}  // namespace reprise
