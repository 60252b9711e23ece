#include "session/audio_gate.h"

#include "audio/device/audio_system.h"

namespace reprise {

void AudioGate::connect(AudioSystem* system) {
  const std::lock_guard waiting(waiting_);
  const std::lock_guard lock(mutex_);
  system_ = system;
  if (system_ == nullptr) return;
  system_->set_focus(focus_);
  system_->set_foreground(foreground_);
}

void AudioGate::set_foreground(bool foreground) {
  const std::lock_guard lock(mutex_);
  foreground_ = foreground;
  if (system_ != nullptr) system_->set_foreground(foreground);
}

void AudioGate::set_focus(AudioFocus focus) {
  const std::lock_guard lock(mutex_);
  focus_ = focus;
  if (system_ != nullptr) system_->set_focus(focus);
}

void AudioGate::wait_until_quiet() {
  const std::lock_guard waiting(waiting_);
  if (system_ != nullptr) system_->wait_until_quiet();
}

}  // namespace reprise
