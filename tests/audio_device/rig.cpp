#include "audio_device/rig.h"

#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <numbers>
#include <sstream>

#include "support/paths.h"

namespace reprise::test {
namespace {

int entries_in(const char* folder) {
  return static_cast<int>(std::distance(std::filesystem::directory_iterator(folder), {}));
}

}  // namespace

std::vector<float> counting_ramp(int frames) {
  std::vector<float> stereo;
  for (int frame = 1; frame <= frames; ++frame) {
    const float value = static_cast<float>(frame) * kRampStep;
    stereo.insert(stereo.end(), {value, -value});
  }
  return stereo;
}

Sound sound_of(std::span<const float> stereo) { return *Sound::from_samples(stereo, {}); }

Sound tone(int hertz) {
  std::vector<float> stereo;
  for (int frame = 0; frame < 48000; ++frame) {
    const double angle = 2 * std::numbers::pi * hertz * frame / 48000;
    stereo.insert(stereo.end(), 2, kToneLevel * static_cast<float>(std::sin(angle)));
  }
  return sound_of(stereo);
}

float peak(std::span<const float> samples) {
  float largest = 0;
  for (const float sample : samples) largest = std::max(largest, std::abs(sample));
  return largest;
}

float largest_step(std::span<const float> stereo) {
  float largest = 0;
  for (std::size_t at = 2; at < stereo.size(); at += 2) {
    largest = std::max(largest, std::abs(stereo[at] - stereo[at - 2]));
  }
  return largest;
}

std::vector<float> trimmed(std::span<const float> stereo) {
  while (!stereo.empty() && peak(stereo.first(2)) == 0) stereo = stereo.subspan(2);
  while (!stereo.empty() && peak(stereo.last(2)) == 0) stereo = stereo.first(stereo.size() - 2);
  return {stereo.begin(), stereo.end()};
}

int thread_count() { return entries_in("/proc/self/task"); }

int descriptor_count() { return entries_in("/proc/self/fd"); }

long context_switches() {
  long total = 0;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    if (task.path().filename() == std::to_string(gettid())) continue;
    std::istringstream status(read_file(task.path() / "status"));
    for (std::string word; status >> word;) {
      long count = 0;
      if (word.ends_with("ctxt_switches:") && status >> count) total += count;
    }
  }
  return total;
}

AudioSettings patient(std::vector<std::string> backends) {
  return {.backends = std::move(backends), .stall_ms = 10000};
}

AudioRig::AudioRig(const AudioSettings& settings, std::shared_ptr<AudioPlatform> platform)
    : system(settings, std::move(platform), Log([this](LogLevel, const std::string& line) {
               const std::lock_guard lock(mutex_);
               lines_.push_back(line);
             }),
             nullptr, [this] { ++wakes; }) {
  system.set_foreground(true);
}

Voice AudioRig::play(const Sound& sound, const PlayOptions& options) {
  const Voice voice = *system.mixer().play(sound, options);
  system.end_frame();
  return voice;
}

int AudioRig::logged(const std::string& text) const {
  const std::lock_guard lock(mutex_);
  return static_cast<int>(std::ranges::count_if(
      lines_, [&](const std::string& line) { return line.find(text) != std::string::npos; }));
}

std::string AudioRig::log() const {
  const std::lock_guard lock(mutex_);
  std::string all;
  for (const std::string& line : lines_) all += line + "\n";
  return all;
}

void AudioRig::to_background() {
  system.set_foreground(false);
  system.wait_until_quiet();
}

}  // namespace reprise::test
