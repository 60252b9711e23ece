#pragma once

// What the audio device tests and their benchmark share. Stereo samples are interleaved.

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "audio/device/audio_platform.h"
#include "audio/device/audio_system.h"
#include "reprise/mixer.h"

namespace reprise::test {

inline constexpr float kRampStep = 1.0F / 32768;  // Exact in 16 bits too.
inline constexpr float kToneLevel = 0.5F;

// Counts up from one step on the left, and down on the right.
std::vector<float> counting_ramp(int frames);
Sound sound_of(std::span<const float> stereo);  // At 48 kHz.
// One second of stereo at 48 kHz.
Sound tone(int hertz);

float peak(std::span<const float> samples);
// The largest change from one frame to the next, on the left.
float largest_step(std::span<const float> stereo);
// Without the silence at either end.
std::vector<float> trimmed(std::span<const float> stereo);

int thread_count();
int descriptor_count();
// Of all threads but the caller's.
long context_switches();

// So patient that a busy machine is not taken for a dead stream.
AudioSettings patient(std::vector<std::string> backends = {});

// Plays the engine's part: an AudioSystem in the foreground, and its log.
class AudioRig {
 public:
  AudioRig(const AudioSettings& settings, std::shared_ptr<AudioPlatform> platform);

  // Ends the frame too.
  Voice play(const Sound& sound, const PlayOptions& options = {.loop = true});
  AudioDeviceInfo output() { return system.devices().output(); }
  // Lines of the log that contain the text.
  int logged(const std::string& text) const;
  std::string log() const;
  void to_background();

 private:
  mutable std::mutex mutex_;
  std::vector<std::string> lines_;

 public:
  std::atomic<int> wakes = 0;
  AudioSystem system;
};

// Keeps what a microphone hears.
class Listening final : public AudioInput {
 public:
  void start(int rate) override { started_rate = rate; }
  void capture(std::span<const float> mono) noexcept override {
    frames += static_cast<int>(mono.size());
    loudest = std::max(loudest.load(), peak(mono));
  }

  std::atomic<int> started_rate = 0;
  std::atomic<int> frames = 0;
  std::atomic<float> loudest = 0;
};

}  // namespace reprise::test
