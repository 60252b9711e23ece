#include "audio/device/fader.h"

#include <algorithm>
#include <cmath>

namespace reprise {

// The gain over one block.
struct Fader::Ramp {
  float from;
  float to;
  float step;
  int audible_frames;

  float after(int frames) const {
    const float moved = step * static_cast<float>(frames);
    return from < to ? std::min(from + moved, to) : std::max(from - moved, to);
  }

  void apply(std::span<float> samples, int channels) const {
    if (from == 1 && to == 1) return;
    for (int frame = 1; !samples.empty(); ++frame, samples = samples.subspan(channels)) {
      const float gain = after(frame);
      for (float& sample : samples.first(channels)) sample *= gain;
    }
  }
};

void Fader::connect(SoundSource& source, const DeviceFormat& format) {
  source_ = &source;
  channels_ = format.channels;
  step_ = 1000.0F / static_cast<float>(kFullFade.count() * format.rate);
  gain_ = 0;
  shut_ = false;
  silent_frames_ = 0;
}

Fader::Ramp Fader::advance(int frames) noexcept {
  watchdog_.beat(frames, AudioClock::now());
  const float target = shut_ ? 0 : level_.load();
  if (!has_played_) gain_ = target;
  Ramp ramp = {.from = gain_, .to = target, .step = step_, .audible_frames = frames};
  if (target == 0)
    ramp.audible_frames = std::min(frames, static_cast<int>(std::ceil(gain_ / step_)));
  gain_ = ramp.after(frames);
  has_played_ = has_played_ || ramp.audible_frames > 0;
  constexpr int kPlenty = 1 << 20;
  silent_frames_ = gain_ > 0 ? 0 : std::min(silent_frames_ + frames - ramp.audible_frames, kPlenty);
  return ramp;
}

void Fader::render(std::span<float> interleaved) noexcept {
  const Ramp ramp = advance(static_cast<int>(interleaved.size()) / channels_);
  const std::span<float> audible = interleaved.first(ramp.audible_frames * channels_);
  if (!audible.empty()) source_->render(audible);
  ramp.apply(audible, channels_);
  std::ranges::fill(interleaved.subspan(audible.size()), 0.0F);
}

void Fader::render_voices(int frames, VoiceBlockSink& sink) {
  struct Faded final : VoiceBlockSink {
    Faded(const Ramp& block_ramp, VoiceBlockSink& next_sink) : ramp(block_ramp), next(next_sink) {}
    void voice(std::uint64_t id, std::span<float> stereo) override {
      ramp.apply(stereo, 2);
      next.voice(id, stereo);
    }
    Ramp ramp;
    VoiceBlockSink& next;
  } faded(advance(frames), sink);
  if (faded.ramp.audible_frames > 0) source_->render_voices(frames, faded);
}

}  // namespace reprise
