#pragma once

#include <memory>
#include <string>

#include "reprise/result.h"

namespace reprise {

class AudioPlatform;

struct DesktopAudioOptions {
  bool headless = false;    // The null device alone, whatever the settings say.
  std::string record_path;  // A WAV file that gets all that is played, on whichever device.
  bool stepped =
      false;  // Sound keeps step with a manual engine's frames, and silence is recorded too.
};

// Back ends "sdl" and "null". A `rate` of 0 takes the speaker's own.
std::shared_ptr<AudioPlatform> desktop_audio_devices(bool headless, int rate);

// Those, and the recorder. It fails only if the recording cannot be created. Keep it across
// quits: each engine start goes on with the same recording, which is whole whenever no device is
// open. Time without a device, such as a pause, is left out of it.
Result<std::shared_ptr<AudioPlatform>> desktop_audio_platform(const DesktopAudioOptions& options);

}  // namespace reprise
