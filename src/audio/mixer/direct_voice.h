#pragma once

#include <cstdint>
#include <memory>

#include "reprise/mixer.h"

namespace reprise {

// A voice that should be heard now, for a back end that plays each sound on a player of its own.
struct DirectVoice {
  Voice voice;
  std::shared_ptr<const SoundData> sound;  // For open_decoder.
  LoopPoints loop;                         // Empty if the voice does not loop.
  std::int64_t frame = 0;                  // Where it is in the sound.
  std::uint32_t seeks = 0;                 // Changes when `frame` has jumped.
  float gain = 0;                          // With fades, distance and the buses' gains.
  float pan = 0;
  float pitch = 1;
};

}  // namespace reprise
