#include "audio/mixer/bus_processor.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "audio/mixer/sound_data.h"

namespace reprise {
namespace {

constexpr double kLimiterHoldSeconds = 0.03;  // Half a cycle of the lowest tone, and some more.
constexpr double kLimiterReleaseSeconds = 0.1;

// Numbers on their way to zero become denormal, which many processors are very slow at.
float flushed(float value) { return std::abs(value) < 1e-20F ? 0.0F : value; }

float stereo_peak(const StereoBuffer& buffer, int frames, const Kernels& kernels) {
  return std::max(kernels.peak(buffer.left.data(), frames),
                  kernels.peak(buffer.right.data(), frames));
}

}  // namespace

void LowPass::set_cutoff(float hertz, int rate, int ramp_frames) {
  if (hertz > 0) {
    const float cycles = std::min(hertz / static_cast<float>(rate), 0.49F);
    const bool was_off = wet_.rests_at(0);
    if (was_off) states_ = {};
    warped_cutoff_.glide(std::tan(std::numbers::pi_v<float> * cycles), was_off ? 0 : ramp_frames);
  }
  const float wet = hertz > 0 ? 1 : 0;
  if (wet != wet_.target()) wet_.glide(wet, ramp_frames);
}

void LowPass::process(StereoBuffer& buffer, int frames) {
  if (wet_.rests_at(0)) return;
  for (int frame = 0; frame < frames; ++frame) {
    const float g = warped_cutoff_.after(frame);
    const float scale = 1 / (1 + g * (g + std::numbers::sqrt2_v<float>));
    const float wet = wet_.after(frame);
    const auto filter = [&](float& sample, std::array<float, 2>& state) {
      const float band = (state[0] + g * (sample - state[1])) * scale;
      const float low = state[1] + g * band;
      state = {flushed(2 * band - state[0]), flushed(2 * low - state[1])};
      sample = low * wet + sample * (1 - wet);
    };
    filter(buffer.left[frame], states_[0]);
    filter(buffer.right[frame], states_[1]);
  }
  warped_cutoff_.advance(frames);
  wet_.advance(frames);
}

void Limiter::process(StereoBuffer& buffer, int frames, bool enabled, const MixContext& context) {
  if (reduction_ == 0 && (!enabled || stereo_peak(buffer, frames, context.kernels) <= 1)) return;
  const auto hold = static_cast<int>(to_frames(kLimiterHoldSeconds, context.rate));
  const double decay = 1 - 1 / (kLimiterReleaseSeconds * context.rate);
  for (int frame = 0; frame < frames; ++frame) {
    float& left = buffer.left[frame];
    float& right = buffer.right[frame];
    if (hold_frames_ > 0) {
      --hold_frames_;
    } else {
      reduction_ = reduction_ < 1e-6 ? 0 : reduction_ * decay;
    }
    const double peak = enabled ? std::max(std::abs(left), std::abs(right)) : 0;
    // Peaks just under the ceiling renew the hold too, so that a steady tone gets a steady gain.
    if (peak > 1 && peak * (1 - reduction_) > 0.99) {
      reduction_ = std::max(reduction_, 1 - 1 / peak);
      hold_frames_ = hold;
    }
    left = static_cast<float>(left * (1 - reduction_));
    right = static_cast<float>(right * (1 - reduction_));
  }
}

void BusProcessor::update(const BusCommand& command, bool at_once, const MixContext& context) {
  const int ramp_frames = at_once ? 0 : context.ramp_frames;
  if (command.gain.jumps != command_.gain.jumps) {
    gain_lag_ = Ramp(gain_.value() + gain_lag_.value() - command.gain.start);
    gain_lag_.glide(0, ramp_frames);
    gain_ = Ramp(command.gain.start);
  }
  if (command.gain.changes != command_.gain.changes) {
    gain_.glide(command.gain.target,
                std::max<std::int64_t>(to_frames(command.gain.seconds, context.rate), ramp_frames));
  }
  if (command.low_pass_hz != command_.low_pass_hz) {
    low_pass_.set_cutoff(command.low_pass_hz, context.rate, 4 * ramp_frames);
  }
  const bool new_effect = command.effect_changes != command_.effect_changes;
  command_ = command;
  if (!new_effect) return;
  // The old effect fades out to the dry sound, and then the new one fades in.
  if (at_once || effect_ == nullptr) {
    take_up_effect(ramp_frames);
  } else if (effect_wet_.target() != 0) {
    effect_wet_.glide(0, ramp_frames);
  }
}

void BusProcessor::change_rate(double factor, const MixContext& context) {
  gain_.rescale(factor);
  ducking_.rescale(factor);
  low_pass_.set_cutoff(command_.low_pass_hz, context.rate, 0);
}

void BusProcessor::tick(float trigger_peak, const MixContext& context) {
  if (effect_ != nullptr && effect_wet_.rests_at(0)) take_up_effect(context.ramp_frames);
  const std::optional<Ducking>& ducking = command_.ducking;
  if (ducking) release_seconds_ = ducking->release;
  const bool triggered = ducking && trigger_peak > ducking->threshold;
  const float target = triggered ? ducking->gain : 1;
  if (target == ducking_.target()) return;
  const std::int64_t frames =
      to_frames(triggered ? ducking->attack : release_seconds_, context.rate);
  ducking_.glide(target, std::max<std::int64_t>(frames, context.ramp_frames));
}

void BusProcessor::process(int frames, MixContext& context) {
  if (effect_ != nullptr) apply_effect(frames, context);
  low_pass_.process(buffer_, frames);
  apply_gain(frames);
  limiter_.process(buffer_, frames, command_.limiter, context);
  peak_ = std::max(peak_, stereo_peak(buffer_, frames, context.kernels));
  if (command_.tap == nullptr) return;
  for (int frame = 0; frame < frames; ++frame) {
    if (!command_.tap->try_enqueue({buffer_.left[frame], buffer_.right[frame]})) break;
  }
}

void BusProcessor::take_up_effect(int ramp_frames) {
  effect_ = command_.effect;
  effect_wet_ = Ramp(0);
  effect_wet_.glide(1, ramp_frames);
  effect_changes_done_ = command_.effect_changes;
}

void BusProcessor::apply_effect(int frames, MixContext& context) {
  StereoBuffer& wet = context.spare;
  std::copy_n(buffer_.left.data(), frames, wet.left.data());
  std::copy_n(buffer_.right.data(), frames, wet.right.data());
  const auto count = static_cast<std::size_t>(frames);
  effect_->process({wet.left.data(), count}, {wet.right.data(), count}, context.rate);
  for (int frame = 0; frame < frames; ++frame) {
    const float share = effect_wet_.after(frame);
    buffer_.left[frame] = tamed(wet.left[frame]) * share + buffer_.left[frame] * (1 - share);
    buffer_.right[frame] = tamed(wet.right[frame]) * share + buffer_.right[frame] * (1 - share);
  }
  effect_wet_.advance(frames);
}

void BusProcessor::apply_gain(int frames) {
  const auto scale = [&](const auto& gain_at) {
    for (int frame = 0; frame < frames; ++frame) {
      const float gain = gain_at(frame);
      buffer_.left[frame] *= gain;
      buffer_.right[frame] *= gain;
    }
  };
  if (gain_.settled() && gain_lag_.settled() && ducking_.settled()) {
    if (const float steady = gain(); steady != 1) scale([steady](int) { return steady; });
    return;
  }
  scale([&](int frame) {
    return (gain_.after(frame) + gain_lag_.after(frame)) * ducking_.after(frame);
  });
  for (Ramp* ramp : {&gain_, &gain_lag_, &ducking_}) ramp->advance(frames);
}

}  // namespace reprise
