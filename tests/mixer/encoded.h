#pragma once

#include <gtest/gtest.h>
#include <sndfile.h>

#include <string>

#include "mixer/wav_bytes.h"
#include "support/paths.h"

namespace reprise::test {

inline constexpr int kVorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
inline constexpr int kOpus = SF_FORMAT_OGG | SF_FORMAT_OPUS;
inline constexpr int kMp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;
inline constexpr int kFlac = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
inline constexpr int kFormats[] = {SF_FORMAT_WAV | SF_FORMAT_PCM_16,
                                   SF_FORMAT_AIFF | SF_FORMAT_PCM_24,
                                   SF_FORMAT_RF64 | SF_FORMAT_FLOAT,
                                   kFlac,
                                   kVorbis,
                                   kOpus,
                                   kMp3};

inline std::string encode(int type, const Samples& samples, AudioFormat format = {}) {
  const TempDir folder;
  SF_INFO info{.samplerate = format.rate, .channels = format.channels, .format = type};
  SNDFILE* file = sf_open((folder / "sound").c_str(), SFM_WRITE, &info);
  EXPECT_EQ(sf_write_float(file, samples.data(), std::ssize(samples)), std::ssize(samples));
  sf_close(file);
  return read_file(folder / "sound");
}

inline Samples played(const Sound& sound, std::int64_t frames,
                      const PlayOptions& options = kExact) {
  Mixer mixer({.resampler = Resampler::Cubic, .limiter = false});
  EXPECT_TRUE(mixer.set_output({sound.format().rate, 2}));
  EXPECT_TRUE(succeeded(mixer.play(sound, options)));
  return advance(mixer, frames, 1000);
}

}  // namespace reprise::test
