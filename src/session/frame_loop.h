#pragma once

#include <array>
#include <optional>
#include <vector>

#include "host/event_pump.h"
#include "session/frame.h"
#include "session/run_flags.h"
#include "session/session_view.h"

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
    virtual bool has_orphans() const = 0;
    // False while the host has yet to take the pictures that it was given.
    virtual bool may_capture() const = 0;

   protected:
    ~Delegate() = default;
  };

  FrameLoop(Delegate& delegate, const SessionViews& views, GameRunner& game, const RunFlags& flags,
            TraceSink* trace)
      : delegate_(delegate), views_(views), game_(game), flags_(flags), trace_(trace) {}

  void start_ticking();
  void stop_ticking() { ticking_ = false; }
  void on_vsync(Clock::time_point time);
  // Input is worth a tick also when no scene has changed.
  void request_tick() { tick_requested_ = true; }
  // With no frame before it to keep pace with, the model's first need not wait for a refresh.
  void on_model_loaded();
  // After each batch of tasks: begins a frame if one is due, or asks for the refresh it waits for.
  void update();
  // The manual layout's tick.
  void step(float seconds);
  void take_back(Frame& frame);

 private:
  bool wants_tick() const;
  bool is_stepped() const { return game_.settings().threads == ThreadLayout::Manual; }
  bool needs_sweep() const;
  bool has_work() const;
  float time_step();
  void await_vsync();
  void run_frame(std::optional<float> seconds);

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
  std::optional<Clock::time_point> due_;        // The time of the frame that may begin.
  std::optional<Clock::time_point> last_tick_;  // Empty after a pause or a rest.
  Clock::time_point next_slot_;                 // Under a frame rate, no frame begins before.
};

}  // namespace reprise
