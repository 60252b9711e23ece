#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <iostream>
#include <set>

#include "mixer/kernel_check.h"
#include "mixer/signals.h"

namespace reprise::test {
namespace {

struct Measured {
  double level_db;  // Of all the output, against the source.
  double snr_db;    // Of the expected tone, against all else.
};

// Loops a tone from 44.1 to 48 kHz, and fits a sine of the exact frequency to a tenth of a second.
Measured measure(Mixer& mixer, double hertz, float pitch = 1) {
  constexpr int kFrames = 4800;
  mixer.stop_all();
  EXPECT_TRUE(mixer.play(tone(hertz, 441, {44100, 2}), {.pitch = pitch, .loop = true}));
  advance(mixer, 960);
  const Samples out = advance(mixer, kFrames);
  const double turn = 2 * std::numbers::pi * hertz * pitch / 48000;
  double in_phase = 0;
  double quadrature = 0;
  double power = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    const double sample = out[2 * frame];
    in_phase += sample * std::cos(turn * frame) * 2 / kFrames;
    quadrature += sample * std::sin(turn * frame) * 2 / kFrames;
    power += sample * sample / kFrames;
  }
  double noise = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    const double fit = in_phase * std::cos(turn * frame) + quadrature * std::sin(turn * frame);
    noise += std::pow(out[2 * frame] - fit, 2) / kFrames;
  }
  return {10 * std::log10(power / 0.125), 10 * std::log10(power / noise)};
}

TEST(Resamplers, ReachTheirSignalToNoiseRatios) {
  const struct {
    const char* name;
    Resampler resampler;
    double at_1k;
    double at_10k;
  } rows[] = {{"linear", Resampler::Linear, 62, 20},
              {"cubic", Resampler::Cubic, 89, 26},
              {"sinc", Resampler::Sinc, 90, 90}};
  for (const auto& row : rows) {
    Mixer mixer({.resampler = row.resampler});
    const double low = measure(mixer, 1000).snr_db;
    const double high = measure(mixer, 10000).snr_db;
    std::cout << row.name << ": " << low << " dB at 1 kHz, " << high << " dB at 10 kHz\n";
    EXPECT_GE(low, row.at_1k) << row.name;
    EXPECT_GE(high, row.at_10k) << row.name;
  }
}

TEST(Resamplers, SincIsFlatTo16kHzAtAnyPitch) {
  Mixer mixer;
  double worst = 0;
  for (int hertz = 1000; hertz <= 16000; hertz += 1000) {
    worst = std::max(worst, std::abs(measure(mixer, hertz).level_db));
  }
  std::cout << "within " << worst << " dB at pitch 1\n";
  EXPECT_LE(worst, 0.5);
  for (int hertz = 15000; hertz >= 1000; hertz -= hertz > 5000 ? 700 : 300) {
    EXPECT_NEAR(measure(mixer, hertz, 16000.0F / static_cast<float>(hertz)).level_db, 0, 0.5)
        << hertz;
  }
}

TEST(Resamplers, SincRemovesTonesPitchedAbove30kHz) {
  Mixer mixer;
  double worst = -200;
  for (int hertz = 21900; hertz >= 2000; hertz -= hertz > 8000 ? 900 : 400) {
    for (const float pitched : {30001.0F, 32000.0F, 45000.0F}) {
      const float pitch = std::min(16.0F, pitched / static_cast<float>(hertz));
      const double level = measure(mixer, hertz, pitch).level_db;
      EXPECT_LE(level, -60) << hertz << " Hz at pitch " << pitch;
      worst = std::max(worst, level);
    }
  }
  std::cout << "at most " << worst << " dB\n";
}

TEST(Resamplers, SixteenBitSoundsTakeHalfTheMemoryAndSoundTheSame) {
  Samples samples = cosine(1000, 4410, {44100, 2});
  for (float& sample : samples) sample = std::round(sample * 32768) / 32768;
  const Sound narrow = *Sound::from_samples(samples, {44100, 2});
  samples.back() = 0.1F;
  const Sound wide = *Sound::from_samples(samples, {44100, 2});
  EXPECT_EQ(2 * narrow.memory_bytes(), wide.memory_bytes());
  Mixer first;
  Mixer second;
  ASSERT_TRUE(first.play(narrow) && second.play(wide));
  EXPECT_TRUE(advance(first, 4000) == advance(second, 4000));
}

TEST(Resamplers, TheHighestSpeedEndsOnTime) {
  for (const Resampler resampler : {Resampler::Linear, Resampler::Cubic, Resampler::Sinc}) {
    Mixer mixer({.resampler = resampler});
    ASSERT_TRUE(mixer.play(tone(0, 6400, {384000, 2}), {.pitch = 16, .fade_in = 0}));
    const Samples out = advance(mixer, 101);
    EXPECT_NEAR(out[2 * 50], 0.5, 1e-4);
    EXPECT_NE(out[2 * 99], 0);
    EXPECT_EQ(out[2 * 100], 0);
  }
}

TEST(Kernels, EveryTargetOfThisMachineAgreesWithTheReference) {
  std::set<std::string> checked;
  const std::int64_t supported = hwy::SupportedTargets();
  for (std::int64_t targets = supported; targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets);
    const Kernels kernels = best_kernels();
    if (!checked.insert(kernels.target).second) continue;
    std::cout << kernels.target << "\n";
    EXPECT_EQ(first_disagreement(kernels), "") << kernels.target;
  }
  hwy::SetSupportedTargetsForTest(0);
  // A build for ARM may have only one.
  EXPECT_GE(checked.size(), HWY_ARCH_X86 ? 2U : 1U);
}

}  // namespace
}  // namespace reprise::test
