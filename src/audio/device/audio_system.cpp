#include "audio/device/audio_system.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <vector>

#include "audio/device/device_manager.h"
#include "audio/device/mixer_source.h"

namespace reprise {

struct AudioSystem::Parts {
  Parts(const AudioSettings& settings, const AudioPlatform* platform, Log engine_log,
        TraceSink* trace, std::function<void()> wake_game)
      : mixer_settings(settings.mixer),
        log(std::move(engine_log)),
        devices(settings, platform, log, trace, std::move(wake_game)) {}

  // With the mutex held.
  void tell_mixer() const {
    if (!source) return;
    source->set_silenced(!foreground, focus == AudioFocus::Loss || focus == AudioFocus::Transient);
  }

  MixerSettings mixer_settings;
  Log log;
  bool playing = false;
  double owed_frames = 0;  // Of stepped sound: less than half of one.
  std::vector<float> step_samples;

  std::mutex mutex;
  std::shared_ptr<MixerSource> source;  // The Game role sets it, and reads it without the mutex.
  bool foreground = false;
  AudioFocus focus = AudioFocus::Gain;

  DeviceManager devices;  // Last, so that its thread ends first.
};

AudioSystem::AudioSystem(const AudioSettings& settings, std::shared_ptr<AudioPlatform> platform,
                         Log log, TraceSink* trace, std::function<void()> wake_game)
    : platform_(std::move(platform)),
      parts_(std::make_unique<Parts>(settings, platform_.get(), std::move(log), trace,
                                     std::move(wake_game))) {}

AudioSystem::~AudioSystem() = default;

Mixer& AudioSystem::mixer() {
  if (!parts_->source) {
    MixerSettings settings = parts_->mixer_settings;
    const int separate_voices = parts_->devices.preferred_backend().separate_voices;
    if (separate_voices > 0) settings.max_voices = std::min(settings.max_voices, separate_voices);
    auto source = std::make_shared<MixerSource>(settings, separate_voices > 0, parts_->log);
    if (platform_ && platform_->take_step) MixerDriver(source->mixer()).ignore_real_time();
    const std::lock_guard lock(parts_->mutex);
    parts_->source = std::move(source);
    parts_->tell_mixer();
  }
  return parts_->source->mixer();
}

AudioDevices& AudioSystem::devices() { return parts_->devices; }

void AudioSystem::deliver_events() {
  parts_->devices.deliver_events();
  if (parts_->source) parts_->source->mixer().deliver_events();
}

void AudioSystem::end_frame() {
  if (!parts_->source) return;
  parts_->source->mixer().commit();
  if (parts_->playing || !parts_->source->driver().has_played()) return;
  parts_->playing = parts_->devices.play(parts_->source);
}

void AudioSystem::step(float seconds) {
  if (!platform_ || !platform_->take_step) return;
  end_frame();
  parts_->owed_frames += static_cast<double>(seconds) * kSteppedFormat.rate;
  const double frames = std::floor(parts_->owed_frames + 0.5);
  parts_->owed_frames -= frames;
  std::vector<float>& samples = parts_->step_samples;
  samples.assign(static_cast<std::size_t>(frames) * kSteppedFormat.channels, 0.0F);
  parts_->devices.step(samples);
  platform_->take_step(samples, parts_->log);
}

std::uint64_t AudioSystem::memory_bytes() const {
  return parts_->source ? parts_->source->driver().memory_bytes() : 0;
}

void AudioSystem::wait_until_quiet() { parts_->devices.wait_until_quiet(); }

void AudioSystem::set_foreground(bool foreground) {
  const std::lock_guard lock(parts_->mutex);
  parts_->foreground = foreground;
  parts_->tell_mixer();
  parts_->devices.set_foreground(foreground);
}

void AudioSystem::set_focus(AudioFocus focus) {
  const std::lock_guard lock(parts_->mutex);
  parts_->focus = focus;
  parts_->tell_mixer();
  parts_->devices.set_focus(focus);
}

}  // namespace reprise
