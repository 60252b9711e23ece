#pragma once

namespace reprise {

enum class Resampler {
  Linear,  // The cheapest; dulls and roughens bright sounds.
  Cubic,
  Sinc,  // Transparent, also when pitching up.
};

struct MixerSettings {
  static constexpr int kCountLimit = 16384;

  Resampler resampler = Resampler::Sinc;
  int max_voices = 64;    // Heard at once; 1 to kCountLimit.
  int max_playing = 512;  // Heard or not; up to kCountLimit, and raised to max_voices if below it.
  bool limiter = true;    // On the master bus.
};

}  // namespace reprise
