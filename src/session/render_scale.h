#pragma once

#include "host/event_pump.h"
#include "reprise/frame_timing.h"
#include "reprise/gpu_settings.h"

namespace reprise {

// Chooses the render scale: lower while the GPU makes frames late or the phone is hot, and higher
// again after a while of neither. It reads no clock. Thread: the Game role.
class RenderScale {
 public:
  explicit RenderScale(const GpuSettings& settings);

  bool is_fixed() const { return least_ == most_; }
  float value() const;
  void set_thermal_status(ThermalStatus status);
  // `rhi` is how long the frame was in the driver, where it waits for a GPU that is behind.
  void add_frame(Clock::duration wanted, Clock::duration took, Clock::duration rhi);

 private:
  // The frames of half a second.
  struct Span {
    Clock::duration wanted{};
    Clock::duration took{};
    int frames = 0;
    int late = 0;
  };

  void judge(const Span& span);

  const float most_;
  const float least_;
  float ceiling_ = most_;
  float scale_ = most_;
  Span span_;
  int good_spans_ = 0;  // In a row, at this scale.
  int patience_;        // So many of those, and the scale rises.
  bool has_risen_ = false;
};

}  // namespace reprise
