#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <mutex>
#include <optional>

#include "android/audio/android_audio.h"
#include "audio_device/rig.h"
#include "simulator/audio/audio_controls.h"
#include "simulator/audio/tone_meter.h"
#include "simulator/standalone.h"
#include "support/eventually.h"

namespace reprise::test {

// The simulator's sound hardware in its first state, and all that its speaker has played.
// A test fails if it leaves a stream open, or earns a violation that it does not take.
class SimulatedPhone : public testing::Test {
 protected:
  SimulatedPhone() {
    sim::set_api_level(34);
    sim::change_audio([](sim::AudioConditions& conditions) { conditions = {}; });
    sim::listen_to_speaker([this](std::span<const float> stereo, int rate) {
      const std::lock_guard lock(mutex_);
      heard_.insert(heard_.end(), stereo.begin(), stereo.end());
      tone_.add(stereo, rate);
    });
  }

  ~SimulatedPhone() override {
    sim::listen_to_speaker(nullptr);
    EXPECT_EQ(take_violations(), "");
    EXPECT_EQ(open_outputs() + sim::audio_census().microphones, 0);
  }

  // Its hints follow the route, as AudioManager's do.
  static std::shared_ptr<AudioPlatform> platform(int api_level = 34) {
    sim::set_api_level(api_level);
    return android_audio_platform(api_level, [] {
      sim::AudioRoute route;
      sim::change_audio([&](const sim::AudioConditions& now) { route = now.route; });
      return AudioHints{route.rate, route.burst_frames};
    });
  }

  static void set_route(sim::AudioRoute route) {
    sim::change_audio([&](sim::AudioConditions& now) { now.route = route; });
  }
  static void fail_opens(int count) {
    sim::change_audio([&](sim::AudioConditions& now) { now.failing_opens = count; });
  }
  static int open_outputs() {
    const sim::AudioCensus census = sim::audio_census();
    return census.aaudio_outputs + census.opensles_players;
  }
  static bool all_closed() {
    return eventually([] { return open_outputs() == 0; });
  }

  std::string take_violations() {
    const std::vector<std::string> all = sim::violations();
    std::string text;
    while (violations_taken_ < all.size()) text += all[violations_taken_++] + "\n";
    return text;
  }

  std::vector<float> heard() const {
    const std::lock_guard lock(mutex_);
    return heard_;
  }
  void forget() {
    const std::lock_guard lock(mutex_);
    heard_.clear();
    tone_ = {};
  }
  // Waits until the last `frames` that the speaker played from now on satisfy `holds`.
  template <class Condition>
  bool hears(std::size_t frames, const Condition& holds) {
    const std::size_t enough = heard().size() + 2 * frames;
    return eventually([&] {
      const std::lock_guard lock(mutex_);
      return heard_.size() >= enough && holds(std::span<const float>(heard_).last(2 * frames));
    });
  }
  bool hears_level(float level) {
    return hears(480, [&](auto stereo) { return std::abs(peak(stereo) - level) <= level / 50; });
  }
  bool hears_tone(double hertz) {
    forget();
    return eventually([&] {
      const std::lock_guard lock(mutex_);
      return std::abs(tone_.hertz().value_or(0) / hertz - 1) < 0.002;
    });
  }

 private:
  mutable std::mutex mutex_;
  std::vector<float> heard_;
  sim::ToneMeter tone_;
  std::size_t violations_taken_ = sim::violations().size();
};

}  // namespace reprise::test
