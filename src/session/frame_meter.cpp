#include "session/frame_meter.h"

namespace reprise {
namespace {

using namespace std::chrono_literals;

float seconds(Clock::duration time) { return std::chrono::duration<float>(time).count(); }

}  // namespace

void FrameMeter::add(const FrameTimes& times) {
  if (!times.presented) return;
  ++timing_.frames;
  timing_.game = seconds(times.game);
  timing_.render = seconds(times.render);
  timing_.rhi = seconds(times.rhi);
  timing_.latency = seconds(*times.presented - (times.plan ? times.plan->refresh : times.began));
  if (!times.plan || !times.plan->since_last) return;

  timing_.late_frames += times.plan->late ? 1 : 0;
  if (scale_ && !scale_->is_fixed()) {
    scale_->set_thermal_status(thermal_status());
    scale_->add_frame(pacer_.interval(), *times.plan->since_last, times.rhi);
  }
  if (!hints_) hints_ = services_.open_work_hints(pacer_.interval());
  // A faster core would not shorten a wait for the GPU or the display.
  if (*hints_) {
    (*hints_)->report(times.game + times.render + times.rhi_work, pacer_.interval());
  }
}

FrameTiming FrameMeter::timing() const {
  FrameTiming timing = timing_;
  timing.refresh_rate = 1 / seconds(pacer_.period());
  timing.frame_rate = 1 / seconds(pacer_.interval());
  timing.render_scale = render_scale();
  return timing;
}

// Asking is a call into another process.
ThermalStatus FrameMeter::thermal_status() {
  const Clock::time_point now = Clock::now();
  if (!thermal_read_at_ || now - *thermal_read_at_ >= 1s) {
    thermal_status_ = services_.thermal_status();
    thermal_read_at_ = now;
  }
  return thermal_status_;
}

}  // namespace reprise
