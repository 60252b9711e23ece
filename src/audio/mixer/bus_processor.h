#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "audio/mixer/commands.h"
#include "audio/mixer/mix_context.h"

namespace reprise {

// A second-order Butterworth low-pass whose cutoff can move while it runs (a state-variable filter
// with trapezoidal integrators).
class LowPass {
 public:
  void set_cutoff(float hertz, int rate, int ramp_frames);  // 0 is off.
  void process(StereoBuffer& buffer, int frames);

 private:
  Ramp warped_cutoff_;
  Ramp wet_;
  std::array<std::array<float, 2>, 2> states_{};
};

// Keeps the peak at or below 1, and changes nothing below that. It does not look ahead, so it adds
// no delay: the gain falls with the very sample that needs it, holds, and then recovers.
class Limiter {
 public:
  void process(StereoBuffer& buffer, int frames, bool enabled, const MixContext& context);

 private:
  double reduction_ = 0;
  int hold_frames_ = 0;
};

// Turns the sum of a bus's voices and children into its output.
// Thread: the audio thread, but for effect_changes_done.
class BusProcessor {
 public:
  // With `at_once` the bus is known to be silent, and nothing needs a ramp.
  void update(const BusCommand& command, bool at_once, const MixContext& context);
  void change_rate(double factor, const MixContext& context);
  // At each tick, with the peak since the last one of the bus that it ducks under.
  void tick(float trigger_peak, const MixContext& context);
  void process(int frames, MixContext& context);

  StereoBuffer& buffer() { return buffer_; }
  const BusCommand& command() const { return command_; }
  float gain() const { return (gain_.value() + gain_lag_.value()) * ducking_.value(); }
  float highest_gain() const { return std::max(gain_.value(), gain_.target()); }
  float peak() const { return peak_; }
  void reset_peak() { peak_ = 0; }

  // Any thread. Effects that were replaced before this change are no longer in use.
  std::uint32_t effect_changes_done() const { return effect_changes_done_; }

 private:
  void take_up_effect(int ramp_frames);
  void apply_effect(int frames, MixContext& context);
  void apply_gain(int frames);

  StereoBuffer buffer_;
  BusCommand command_;
  AudioEffect* effect_ = nullptr;
  Ramp effect_wet_;
  std::atomic<std::uint32_t> effect_changes_done_ = 0;
  LowPass low_pass_;
  Ramp gain_{1};
  Ramp gain_lag_;  // Added to it, to smooth a jump even if a fade starts from there.
  Ramp ducking_{1};
  float release_seconds_ = 0;
  Limiter limiter_;
  float peak_ = 0;
};

}  // namespace reprise
