#pragma once

#include <atomic>
#include <functional>

#include "reprise/engine.h"
#include "runtime/event_loop.h"
#include "session/game_runner.h"

namespace reprise {

class Session;

// The Engine that a game calls. It outlives quits, and passes each call on to the session of the
// moment. Thread: as Engine says.
class GameEngine final : public Engine {
 public:
  // What depends on the lifecycle's state. Thread: any.
  class Delegate {
   public:
    virtual Result<> post_for_game(Role role, std::function<void()> task) = 0;
    virtual void quit_for_game() = 0;

   protected:
    ~Delegate() = default;
  };

  GameEngine(Delegate& delegate, GameRunner& game, EventLoop& events, EngineListener& listener,
             const Log& log, TraceSink* trace)
      : delegate_(delegate),
        game_(game),
        events_(events),
        listener_(listener),
        log_(log),
        trace_(trace) {}

  // Before that session starts.
  void set_session(Session& session) { session_ = &session; }
  void refuse_messages(bool refuse) { refuses_messages_ = refuse; }  // Any thread.

  View& view() override;
  View* find_view(ViewId id) override;
  Mixer& mixer() override;
  AudioDevices& audio_devices() override;
  Keyboard& keyboard() override;
  Gamepads& gamepads() override;
  Files& files() override;
  Saves& saves() override { return game_.saves(); }
  const Settings& settings() const override { return game_.settings(); }
  const Log& log() const override { return log_; }
  Trace trace() const override { return Trace(trace_); }
  void load_model(std::string path, ModelLoaded done) override;
  void load_model(std::shared_ptr<const Mount> mount, std::string path, ModelLoaded done) override;
  void load_environment(std::string path, EnvironmentLoaded done) override;
  void load_model(std::shared_ptr<const Mount> mount, std::string path, std::uint64_t max_bytes,
                  ModelLoaded done) override;
  void load_environment(std::shared_ptr<const Mount> mount, std::string path,
                        std::uint64_t max_bytes, EnvironmentLoaded done) override;
  Result<> post(Role role, std::function<void()> task) override;
  Result<> send_message(std::string text) override;
  void request_quit() override { delegate_.quit_for_game(); }
  Result<> refresh_saved_state() override { return game_.refresh_saved_state(); }
  void set_frame_rate(int per_second) override { game_.settings().frame_rate = per_second; }
  FrameTiming frame_timing() override;
  ThermalStatus thermal_status() override;
  void set_draw_on_demand(bool on_demand) override { game_.settings().draw_on_demand = on_demand; }
  Result<> add_module(std::shared_ptr<Module> module) override;

 private:
  Session& session() const;

  Delegate& delegate_;
  GameRunner& game_;
  EventLoop& events_;
  EngineListener& listener_;
  const Log& log_;
  TraceSink* const trace_;
  Session* session_ = nullptr;
  std::atomic<int> waiting_messages_ = 0;
  std::atomic<bool> refuses_messages_ = false;
};

}  // namespace reprise
