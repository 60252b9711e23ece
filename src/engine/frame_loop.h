#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/frame.h"
#include "engine/host.h"

namespace reprise {

class Core;
class Session;

// Decides when the game ticks, and what each frame holds. Thread: the Game role.
class FrameLoop {
 public:
  FrameLoop(Core& core, Session& session) : core_(core), session_(session) {}

  void start_ticking();
  void stop_ticking() { ticking_ = false; }
  void on_vsync(Clock::time_point time);
  // Input is worth a tick also when no scene has changed.
  void request_tick() { tick_requested_ = true; }
  // With no frame before it to keep pace with, the map's first need not wait for a refresh.
  void on_map_loaded();
  // After each batch of tasks: begins a frame if one is due, or asks for the refresh it waits for.
  void update();
  // The manual layout's tick.
  void step(float seconds);
  void take_back(Frame& frame);

 private:
  bool wants_tick() const;
  bool has_errand() const;
  float time_step();
  void await_vsync();
  void run_frame(std::optional<float> seconds);

  Core& core_;
  Session& session_;
  std::array<Frame, 2> frames_;
  std::vector<Frame*> free_ = {&frames_[0], &frames_[1]};
  bool ticking_ = false;
  bool tick_requested_ = false;
  bool has_drawn_ = false;  // Since the ticking began.
  bool needs_sweep_ = false;
  bool awaits_vsync_ = false;
  std::optional<Clock::time_point> due_;        // The time of the frame that may begin.
  std::optional<Clock::time_point> last_tick_;  // Empty after a pause or a rest.
  Clock::time_point next_slot_;                 // Under a frame rate, no frame begins before.
};

}  // namespace reprise
