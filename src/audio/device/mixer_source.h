#pragma once

#include <mutex>

#include "audio/device/direct_voices.h"
#include "audio/device/sound_source.h"
#include "audio/mixer/mixer_driver.h"

namespace reprise {

// The engine's mixer, as a stream's source.
class MixerSource final : public SoundSource {
 public:
  // With `direct`, the mixer refuses from the outset what separate voices cannot do.
  MixerSource(const MixerSettings& settings, bool direct, Log log);

  Mixer& mixer() { return mixer_; }
  const MixerDriver& driver() const { return driver_; }
  // Any thread. The fader does the fading, so the mixer hears of it once the stream has closed.
  void set_silenced(bool background, bool focus_lost);

  void start(const StreamTraits& stream) override;
  void stop() override;
  bool has_events() const override { return driver_.has_events(); }
  void render(std::span<float> interleaved) noexcept override { mixer_.render(interleaved); }
  void render_offline(std::span<float> interleaved) override { mixer_.render_offline(interleaved); }
  void render_voices(int frames, VoiceBlockSink& sink) override;

 private:
  void set_running(bool running);
  void pass_on_silence();

  Mixer mixer_;
  MixerDriver driver_{mixer_};
  const bool always_direct_;
  const Log log_;
  std::optional<DirectVoices> direct_;

  std::mutex mutex_;
  bool running_ = false;
  bool background_ = false;
  bool focus_lost_ = false;
};

}  // namespace reprise
