#pragma once

#include <string>

#include "audio/device/audio_platform.h"

namespace reprise {

inline constexpr int kRecordingRate = 48000;

// Creates an empty WAV file of float samples, and has the back ends, or the steps, add to it
// whatever they play. They must play stereo at kRecordingRate.
Result<> record_platform(AudioPlatform& platform, const std::string& path);

}  // namespace reprise
