#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>

#include "base/os/large_blocks.h"
#include "reprise/files.h"
#include "reprise/sound.h"

namespace reprise {

class Decoder;

inline constexpr int kMinSoundRate = 1000;
inline constexpr int kMaxRate = 384000;

// What a Sound shares. It never changes once made.
struct SoundData : std::enable_shared_from_this<SoundData> {
  AudioFormat format;
  std::int64_t frames = 0;
  LoopPoints loop;
  float loudness = 0;  // Root mean square.

  // One of these holds the sound. Samples are by channel, in 16 bits when that loses nothing.
  std::array<os::LargeVector<float>, 2> floats;
  std::array<os::LargeVector<std::int16_t>, 2> shorts;
  std::shared_ptr<File> streamed_file;
  // The mixer reaches the codecs only through this, so a program that opens no file links none.
  std::function<Result<std::unique_ptr<Decoder>>()> open_stream;
};

// Assumed of streams and generators, which cannot be measured before they play.
inline constexpr float kTypicalLoudness = 0.2F;

// Where a looping voice is after playing on to `frame`.
inline std::int64_t wrap(std::int64_t frame, LoopPoints loop) {
  return frame < loop.end ? frame : loop.begin + (frame - loop.end) % (loop.end - loop.begin);
}

// One NaN or infinity would stay in a filter or a limiter for good.
inline float tamed(float sample) {
  return std::isfinite(sample) ? std::clamp(sample, -65536.0F, 65536.0F) : 0.0F;
}

}  // namespace reprise
