#pragma once

#include <array>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "host/event_pump.h"
#include "session/frame.h"
#include "session/frame_meter.h"
#include "session/pacer.h"
#include "session/run_flags.h"
#include "session/session_views.h"

namespace reprise {

// Decides when the game ticks, and what each frame holds. Thread: the Game role.
class FrameLoop {
 public:
  class Delegate {
   public:
    virtual void request_vsync() = 0;
    virtual void tick_game(float seconds) = 0;
    // The frame comes back through take_back.
    virtual void submit(Frame& frame) = 0;
    // Whether the GPU holds something that no scene does. Asked only with no frame in flight.
    virtual bool has_orphans() = 0;
    // No frame follows soon.
    virtual void rest() = 0;
    // False while the host has yet to take the pictures that it was given.
    virtual bool may_capture() const = 0;

   protected:
    ~Delegate() = default;
  };

  FrameLoop(Delegate& delegate, const SessionViews& views, GameRunner& game, const RunFlags& flags,
            PlatformServices& services, TraceSink* trace)
      : delegate_(delegate),
        views_(views),
        game_(game),
        flags_(flags),
        trace_(trace),
        meter_(services, pacer_) {}

  void start_ticking();
  void stop_ticking() { ticking_ = false; }
  void on_vsync(const Refresh& refresh);
  // Input is worth a tick also when no scene has changed.
  void request_tick() { tick_requested_ = true; }
  // With nothing in motion to keep pace with, the model's first need not wait for a refresh.
  void on_model_loaded();
  // Readies a model that the game has loaded for the GPU. In play, `done` waits until it is there.
  using ModelLoaded = std::function<void(ModelLoader::Loaded)>;
  void preload(ModelLoader::Loaded model, ModelLoaded done);
  // After each batch of tasks: begins a frame if one is due, or asks for the refresh it waits for.
  void update();
  // When `update` is due even if no task comes.
  std::optional<Clock::time_point> next_update() const { return next_retry_; }
  // The manual layout's tick.
  void step(float seconds);
  void take_back(Frame& frame);
  // Has the last word on each scene, between the game's tick and the frame.
  void amend_scenes(std::function<void(Scene&)> amend) { amend_ = std::move(amend); }
  FrameMeter& meter() { return meter_; }

 private:
  struct Preload {
    ModelLoader::Loaded model;
    ModelLoaded done;
    std::uint64_t frame;  // The first that can carry it.
  };

  bool is_playing() const;
  void deliver_preloads();
  void await_retries();
  bool wants_tick() const;
  bool is_stepped() const { return game_.settings().threads == ThreadLayout::Manual; }
  bool needs_sweep() const;
  bool has_work() const;
  void run_paced_frame();
  void await_vsync();
  void run_frame(std::optional<float> seconds, const std::optional<FramePlan>& plan = {});

  Delegate& delegate_;
  const SessionViews& views_;
  GameRunner& game_;
  const RunFlags& flags_;
  TraceSink* const trace_;
  std::array<Frame, 2> frames_;
  std::vector<Frame*> free_ = {&frames_[0], &frames_[1]};
  bool ticking_ = false;
  bool tick_requested_ = false;
  bool has_drawn_ = false;  // Since the ticking began.
  bool awaits_vsync_ = false;
  Pacer pacer_;
  FrameMeter meter_;
  std::optional<Clock::time_point> next_retry_;
  std::vector<Preload> preloads_;
  std::function<void(Scene&)> amend_;
  std::uint64_t frames_begun_ = 0;
  std::uint64_t frames_back_ = 0;
  std::uint64_t frames_at_rest_ = 0;
  bool uploading_ = false;  // As of the last frame that came back.
};

}  // namespace reprise
