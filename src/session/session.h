#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <thread>

#include "lifecycle/event.h"
#include "render/renderer.h"
#include "session/audio_gate.h"
#include "session/frame_loop.h"
#include "session/gamepad_list.h"
#include "session/input_queue.h"
#include "session/memory_figures.h"
#include "session/rhi_role.h"
#include "session/session_delegate.h"
#include "session/text_entry.h"

namespace reprise {

class AssetReloader;

// All that exists from a start until the next quit: files, sound, scenes, the GPU and the threads.
// It is made before its start, so that whatever is sent after a reenter waits for that start and
// never reaches the game that is quitting.
class Session final : public ViewObserver, FrameLoop::Delegate {
 public:
  // All of these outlive the session.
  struct Parts {
    SessionDelegate& delegate;
    PlatformServices& services;
    GameRunner& game;
    ViewSource& views;
    WindowLeases& leases;
    Log log;
    TraceSink* trace = nullptr;
    bool manual = false;
  };

  explicit Session(const Parts& parts);
  ~Session();

  // Any thread. Each takes effect at once where it can, and posts the rest to a role.
  InputQueue& input() { return input_; }
  AudioGate& audio_gate() { return audio_gate_; }
  void set_drawing(bool may_draw, bool running) noexcept;
  void resume() noexcept;
  void suspend() noexcept;
  void tell_focus(bool focused) noexcept;
  void pass_on(lifecycle::State state, std::uint64_t ticket) noexcept;
  void vsync(const Refresh& refresh) noexcept;
  void push_input(ViewId view, const Input& input);
  void push_input(ViewId view, const Mouse& mouse);
  void gamepads_changed() noexcept;
  Result<> send_message(std::string text, Addressee to = {});
  void save_state(std::uint64_t ticket) noexcept;
  void low_memory(int level, bool frees_gpu) noexcept;
  void stop() noexcept;
  void views_changed() noexcept override;
  void view_hidden(ViewId view) noexcept override;
  void window_revoked(ViewId view) noexcept override;

  template <class Code>
  void post(Role role, Code code) noexcept {
    mailbox_of(role).post(role, std::move(code));
  }
  // Whether the Render and RHI roles take tasks.
  bool has_gpu() const { return has_gpu_; }
  std::size_t waiting_tasks() const { return game_.size() + render_.size() + rhi_.size(); }
  // The one that a change of state is waiting for.
  Role slowest_role() const { return threaded_ ? awaited_.load() : game_.playing(); }
  MemoryFigures memory();

  // The Game role's thread, from start to finish. The manual layout calls the parts instead.
  void run(std::uint64_t saved_life) noexcept;
  void start(std::uint64_t saved_life) noexcept;
  bool run_pending() noexcept;
  void step(std::optional<float> seconds) noexcept;
  bool has_ended() const { return ended_; }
  void finish() noexcept;
  // Once it has finished, or if it will never start: lets go of the tasks that did not run.
  void drop_tasks() noexcept;

  // The Game role's.
  SessionViews& views() { return views_; }
  FrameLoop& frames() { return *frames_; }
  ModelLoader& loader() { return loader_; }
  Keyboard& keyboard() { return text_entry_; }
  Gamepads& gamepads() { return gamepads_; }
  AudioSystem& audio() { return *audio_; }
  const std::shared_ptr<Files>& files() const { return files_; }
  std::shared_ptr<AssetReloader>& reloader() { return reloader_; }  // Null until a file changes.
  // The RHI role's.
  RhiRole& gpu() { return gpu_; }

 private:
  struct Worker {
    std::thread thread;
    bool finished = false;  // Its thread's alone.
  };

  void request_vsync() override { parts_.delegate.request_vsync(); }
  void tick_game(float seconds) override;
  void submit(Frame& frame) override;
  bool has_orphans() override;
  void rest() override;
  bool may_capture() const override { return parts_.delegate.may_capture(); }

  Mailbox& mailbox_of(Role role);
  void deliver_input();
  void run_input_devices(bool running);
  void make_current_for_game();
  void end_audio_frame();
  void count_audience(Audience& audience) const;
  void write_cache(Frame& frame);

  Result<> run_phases(std::uint64_t saved_life);
  Result<> read_settings(std::uint64_t saved_life);
  Result<> start_engine();
  Result<> start_game();
  void start_worker(Worker& worker, Role role);
  template <class Code>
  void stop_worker(Worker& worker, Role role, const Code& last_task);

  const Parts parts_;
  RunFlags flags_;
  Mailbox game_;
  Mailbox render_;
  Mailbox rhi_;
  InputQueue input_;
  TextEntry text_entry_{parts_.services.input_services()};
  GamepadList gamepads_{parts_.services.input_services()};
  std::atomic<bool> gamepads_changed_ = true;
  AudioGate audio_gate_;
  std::atomic<bool> threaded_ = false;  // Render and RHI have threads of their own.
  std::atomic<bool> has_gpu_ = false;
  std::atomic<bool> follow_posted_ = false;
  std::atomic<Role> awaited_ = Role::Game;
  std::atomic<Clock::time_point> vsync_time_{};
  std::atomic<Clock::duration> vsync_period_{};
  std::atomic<int> waiting_messages_ = 0;
  std::atomic<std::uint64_t> sound_bytes_ = 0;

  const std::shared_ptr<Files> files_ = std::make_shared<Files>();
  std::unique_ptr<AudioSystem> audio_;
  ModelLoader loader_;
  SessionViews views_;
  std::optional<FrameLoop> frames_;
  std::shared_ptr<AssetReloader>
      reloader_;                      // Shared, so that a host with no use for it links none.
  std::optional<Renderer> renderer_;  // The Render role's.
  RhiRole gpu_;
  Worker render_worker_;
  Worker rhi_worker_;
  Audience audience_;  // The Game role's, as is the next.
  Clock::time_point short_until_;
  bool started_ = false;
  bool resumed_ = false;
  bool ended_ = false;
};

}  // namespace reprise
