#pragma once

#include <string>
#include <vector>

#include "audio/device/audio_platform.h"

namespace reprise {

inline constexpr int kRecordingRate = 48000;

// Creates an empty WAV file of float samples, and has the back ends add to it whatever they play.
// They must play stereo at kRecordingRate.
Result<> record_backends(std::vector<AudioBackend>& backends, const std::string& path);

}  // namespace reprise
