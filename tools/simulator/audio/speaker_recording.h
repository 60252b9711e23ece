#pragma once

#include <sndfile.h>

#include <memory>
#include <string>

#include "simulator/audio/resampler.h"

namespace reprise::sim {

// `--record`: the speaker as 48 kHz stereo floats. Time in which no stream runs is left out.
// The file is whole after each burst.
class SpeakerRecording {
 public:
  // A file that cannot be written fails the scenario.
  SpeakerRecording(std::string path, bool append);

  void add(std::span<const float> stereo, int rate);

 private:
  void fail();

  std::string path_;
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_{nullptr, sf_close};
  StereoResampler resampler_;
};

}  // namespace reprise::sim
