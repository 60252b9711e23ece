#pragma once

#include <functional>
#include <memory>

namespace reprise {

class AudioPlatform;

// From Java's AudioManager.getProperty, since OpenSL ES cannot tell. 0 is unknown.
struct AudioHints {
  int sample_rate = 0;
  int frames_per_burst = 0;
};

// Back ends "aaudio", "opensles" and "opensles-direct". `hints` is called on the control thread
// before each OpenSL ES stream opens.
std::shared_ptr<AudioPlatform> android_audio_platform(int api_level,
                                                      std::function<AudioHints()> hints = {});

}  // namespace reprise
