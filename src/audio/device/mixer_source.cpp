#include "audio/device/mixer_source.h"

namespace reprise {

MixerSource::MixerSource(const MixerSettings& settings, bool direct, Log log)
    : mixer_(settings), always_direct_(direct), log_(std::move(log)) {
  driver_.set_running(false);
  driver_.set_direct(direct);
}

void MixerSource::set_silenced(bool background, bool focus_lost) {
  const std::lock_guard lock(mutex_);
  background_ = background;
  focus_lost_ = focus_lost;
  pass_on_silence();
}

void MixerSource::start(const StreamTraits& stream) {
  const DeviceFormat& format = stream.format;
  const Result<> accepted = mixer_.set_output({.rate = format.rate, .channels = format.channels});
  if (!accepted) log_.error("audio: " + accepted.error().message);
  if (stream.separate_voices > 0) direct_.emplace(driver_, stream, log_);
  driver_.set_direct(always_direct_ || direct_);
  set_running(true);
}

void MixerSource::stop() {
  direct_.reset();
  set_running(false);
}

void MixerSource::render_voices(int frames, VoiceBlockSink& sink) { direct_->render(frames, sink); }

void MixerSource::set_running(bool running) {
  {
    const std::lock_guard lock(mutex_);
    running_ = running;
    pass_on_silence();
  }
  driver_.set_running(running);
}

void MixerSource::pass_on_silence() {
  driver_.set_silence(Silence::Background, background_ && !running_);
  driver_.set_silence(Silence::FocusLoss, focus_lost_ && !running_);
}

}  // namespace reprise
