#include "music.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace gem_run {
namespace {

constexpr int kRate = 24000;
constexpr float kStep = 0.125F;  // A sixteenth note, in seconds.

struct Note {
  int key;  // As in MIDI: 69 is 440 Hz.
  float seconds;
  float gain;
  float brightness = 1;
  float glide = 0;  // Octaves that it falls in a second.
};

// A note that rings past the end goes on at the start, so that a loop has no seam.
void add(std::vector<float>& track, float start, const Note& note) {
  const float hertz = 440 * std::exp2(static_cast<float>(note.key - 69) / 12);
  const auto first = static_cast<std::size_t>(start * kRate);
  float phase = 0;
  for (int frame = 0; frame < static_cast<int>(note.seconds * kRate); ++frame) {
    const float time = static_cast<float>(frame) / kRate;
    const float left = 1 - time / note.seconds;
    phase += 2 * std::numbers::pi_v<float> * hertz * std::exp2(-note.glide * time) / kRate;
    const float wave = std::sin(phase + note.brightness * left * std::sin(2 * phase));
    track[(first + frame) % track.size()] +=
        note.gain * std::min(1.0F, time * 300) * left * left * wave;
  }
}

std::vector<float> silence(float seconds) {
  return std::vector<float>(static_cast<std::size_t>(seconds * kRate));
}

std::vector<float> tune() {
  constexpr int kChords[4][3] = {{57, 60, 64}, {53, 57, 60}, {55, 60, 64}, {55, 59, 62}};
  constexpr int kBass[4] = {45, 41, 48, 43};
  constexpr int kPattern[8] = {0, 1, 2, 3, 4, 3, 2, 1};
  std::vector<float> track = silence(64 * kStep);
  for (int step = 0; step < 64; ++step) {
    const int bar = step / 16;
    const int tone = kPattern[step % 8];
    const float start = static_cast<float>(step) * kStep;
    add(track, start, {kChords[bar][tone % 3] + 12 * (tone / 3 + 1), 0.4F, 0.09F});
    if (step % 4 == 2) add(track, start, {kBass[bar], 0.3F, 0.25F, 1.6F});
    if (step % 4 == 0) add(track, start, {48, 0.18F, 0.4F, 0, 9});
  }
  return track;
}

}  // namespace

reprise::Result<Sounds> Sounds::make() {
  std::vector<float> gem = silence(0.4F);
  add(gem, 0, {88, 0.15F, 0.25F});
  add(gem, 0.07F, {93, 0.3F, 0.25F});
  std::vector<float> crash = silence(0.5F);
  add(crash, 0, {50, 0.5F, 0.5F, 9, 4});

  reprise::Result<> status;
  const auto sound = [&](const std::vector<float>& samples) {
    const auto made = reprise::Sound::from_samples(samples, {kRate, 1});
    if (!made) status = made.error();
    return made ? *made : reprise::Sound();
  };
  Sounds sounds = {sound(tune()), sound(gem), sound(crash)};
  if (!status) return status.error();
  return sounds;
}

}  // namespace gem_run
