#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "reprise/mixer.h"
#include "support/expect_result.h"

namespace reprise::test {

using Samples = std::vector<float>;

inline constexpr PlayOptions kExact{.fade_in = 0};
inline constexpr PlayOptions kExactLoop{.loop = true, .fade_in = 0};

// The same wave on every channel, starting at its peak.
inline Samples cosine(double hertz, int frames, AudioFormat format = {}, double level = 0.5) {
  Samples samples;
  for (int frame = 0; frame < frames; ++frame) {
    const double value = level * std::cos(2 * std::numbers::pi * hertz * frame / format.rate);
    samples.insert(samples.end(), format.channels, static_cast<float>(value));
  }
  return samples;
}

inline Sound tone(double hertz, int frames = 4800, AudioFormat format = {}, double level = 0.5) {
  return *Sound::from_samples(cosine(hertz, frames, format, level), format);
}

inline Sound constant(double level, int frames = 4800) { return tone(0, frames, {}, level); }

// Frame n holds (n + 1) / 65536 on both sides, so a sample tells where it came from.
inline Sound counter(int frames, std::optional<LoopPoints> loop = {}) {
  Samples samples;
  for (int frame = 1; frame <= frames; ++frame) {
    samples.insert(samples.end(), 2, static_cast<float>(frame) / 65536);
  }
  return *Sound::from_samples(samples, {}, loop);
}
inline float counted_frame(float sample) { return sample * 65536 - 1; }

// Commits, and returns the next frames of stereo.
inline Samples advance(Mixer& mixer, std::size_t frames, std::size_t block = 192) {
  mixer.commit();
  Samples samples(2 * frames);
  for (std::size_t done = 0; done < frames; done += block) {
    mixer.render_offline(std::span(samples).subspan(2 * done, 2 * std::min(block, frames - done)));
  }
  return samples;
}

inline void append(Samples& to, const Samples& more) {
  to.insert(to.end(), more.begin(), more.end());
}

inline float peak(std::span<const float> samples) {
  float highest = 0;
  for (const float sample : samples) highest = std::max(highest, std::abs(sample));
  return highest;
}

// Between neighbouring frames of stereo.
inline float largest_jump(const Samples& samples) {
  float largest = 0;
  for (std::size_t index = 2; index < samples.size(); ++index) {
    largest = std::max(largest, std::abs(samples[index] - samples[index - 2]));
  }
  return largest;
}

// Endless if `frames` is negative.
class ConstantGenerator final : public Generator {
 public:
  explicit ConstantGenerator(float level, std::int64_t frames = -1)
      : level_(level), left_(static_cast<std::size_t>(frames)) {}

  AudioFormat format() const override { return {}; }
  std::size_t generate(std::span<float> interleaved) noexcept override {
    const std::size_t frames = std::min(interleaved.size() / 2, left_);
    std::fill_n(interleaved.begin(), 2 * frames, level_);
    left_ -= frames;
    return frames;
  }

 private:
  float level_;
  std::size_t left_;
};

class ScaleEffect final : public AudioEffect {
 public:
  explicit ScaleEffect(float factor) : factor_(factor) {}

  void process(std::span<float> left, std::span<float> right, int /*rate*/) noexcept override {
    for (float& sample : left) sample *= factor_;
    for (float& sample : right) sample *= factor_;
  }

 private:
  float factor_;
};

}  // namespace reprise::test
