#pragma once

#include <memory>
#include <optional>

#include "host/platform_services.h"
#include "reprise/frame_timing.h"
#include "session/frame.h"
#include "session/pacer.h"
#include "session/render_scale.h"

namespace reprise {

// Keeps the figures of the frames that were shown, and passes them on: to the game, to the render
// scale and to the system. Thread: the Game role.
class FrameMeter {
 public:
  FrameMeter(PlatformServices& services, const Pacer& pacer) : services_(services), pacer_(pacer) {}

  // Before the first frame.
  void configure(const GpuSettings& settings) { scale_.emplace(settings); }
  void add(const FrameTimes& times);

  FrameTiming timing() const;
  float render_scale() const { return scale_ ? scale_->value() : 1; }
  ThermalStatus thermal_status();

 private:
  PlatformServices& services_;
  const Pacer& pacer_;
  FrameTiming timing_;
  std::optional<RenderScale> scale_;
  std::optional<std::unique_ptr<WorkHints>> hints_;  // Null if the system takes none.
  ThermalStatus thermal_status_ = ThermalStatus::None;
  std::optional<Clock::time_point> thermal_read_at_;
};

}  // namespace reprise
