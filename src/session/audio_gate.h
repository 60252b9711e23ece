#pragma once

#include <mutex>

#include "audio/device/audio_focus.h"

namespace reprise {

class AudioSystem;

// Silences and restores the sound without the Game role, whether or not there is any yet.
// Thread: any; the Game role connects.
class AudioGate {
 public:
  // Null disconnects, before the system is destroyed.
  void connect(AudioSystem* system);
  void set_foreground(bool foreground);
  void set_focus(AudioFocus focus);
  // Returns once the fade into the background has ended.
  void wait_until_quiet();

 private:
  std::mutex waiting_;  // Apart, so that a host's call never queues behind a fade.
  std::mutex mutex_;
  AudioSystem* system_ = nullptr;  // Changed under both.
  bool foreground_ = false;
  AudioFocus focus_ = AudioFocus::Gain;
};

}  // namespace reprise
