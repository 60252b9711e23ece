#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "audio/device/audio_focus.h"
#include "base/trace.h"
#include "reprise/audio_settings.h"
#include "reprise/log.h"

namespace reprise {

class AudioDevices;
class AudioPlatform;
class Mixer;

// An engine's sound: the mixer, and the device that plays it. Until the game first makes a sound
// it has no thread, no device and next to no memory. It starts in the background.
// Thread: made, used and destroyed on the Game role, except where a function says otherwise.
class AudioSystem {
 public:
  // A null platform has the null device alone. `wake_game` asks for a call of deliver_events; it is
  // called from any thread but the callback's, and never while in the background with nothing new.
  AudioSystem(const AudioSettings& settings, std::shared_ptr<AudioPlatform> platform, Log log,
              TraceSink* trace, std::function<void()> wake_game);
  ~AudioSystem();

  Mixer& mixer();
  AudioDevices& devices();
  // Runs the game's callbacks for finished voices and changed devices.
  void deliver_events();
  // Makes the commands since the last call take effect together. Allocates only for the first
  // sound.
  void end_frame();
  // After a frame of the manual layout. It does nothing without AudioPlatform::take_step.
  void step(float seconds);
  std::uint64_t memory_bytes() const;

  // Any thread. These never wait, and need no help from the Game role.
  void set_foreground(bool foreground);
  void set_focus(AudioFocus focus);
  // Any thread. Returns once the fade has ended and the streams are closed, once in the
  // foreground, or after 250 ms.
  void wait_until_quiet();

 private:
  struct Parts;
  std::shared_ptr<AudioPlatform> platform_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace reprise
