// How soon the simulated phone's speaker follows a pause, a disconnect and a new sound.

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <thread>

#include "android/audio/android_audio.h"
#include "audio_device/rig.h"
#include "simulator/audio/audio_controls.h"
#include "simulator/standalone.h"
#include "support/eventually.h"

namespace reprise::test {
namespace {

using namespace std::chrono_literals;
using Time = std::chrono::steady_clock::time_point;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr sim::AudioRoute kRoute;
constexpr double kBurstMs = 1000.0 * kRoute.burst_frames / kRoute.rate;

Time now() { return std::chrono::steady_clock::now(); }

// When sound began and ended, to the sample.
class Speaker {
 public:
  Speaker() {
    sim::listen_to_speaker([this](std::span<const float> stereo, int rate) {
      const Time start = now();
      for (std::size_t at = 0; at < stereo.size(); at += 2) {
        if (stereo[at] == 0) continue;
        last_sound = start + std::chrono::nanoseconds(at / 2 * 1'000'000'000 / rate);
        if (first_sound_.load() == Time()) first_sound_ = last_sound.load();
      }
    });
  }
  ~Speaker() { sim::listen_to_speaker(nullptr); }

  void forget() { first_sound_ = Time(); }
  Time wait_for_sound() const {
    if (!eventually([&] { return first_sound_.load() != Time(); })) {
      throw std::runtime_error("no sound");
    }
    return first_sound_;
  }

  std::atomic<Time> last_sound;

 private:
  std::atomic<Time> first_sound_;
};

class Bench {
 public:
  explicit Bench(const std::string& backend)
      : backend_(backend), rig_({.backends = {backend}}, android_audio_platform(34)) {
    voice_ = rig_.play(level_);
    speaker_.wait_for_sound();
  }

  // Nothing here calls the game's side of the system: it might as well be stuck.
  Milliseconds pause() {
    idle(100ms);
    const Time asked = now();
    rig_.to_background();
    const Milliseconds took = speaker_.last_sound.load() - asked;
    speaker_.forget();
    rig_.system.set_foreground(true);
    speaker_.wait_for_sound();
    return took;
  }

  Milliseconds disconnect() {
    idle(1100ms);  // A stream that dies young is given more time.
    const Time cut = now();
    sim::disconnect_audio();
    speaker_.forget();
    return speaker_.wait_for_sound() - cut;
  }

  Milliseconds play() {
    rig_.system.mixer().stop(voice_);
    rig_.system.end_frame();
    while (now() - speaker_.last_sound.load() < 60ms) idle(10ms);
    rig_.system.deliver_events();
    speaker_.forget();
    voice_ = rig_.play(level_, {.loop = true, .fade_in = 0});
    const Time frame_ended = now();
    return speaker_.wait_for_sound() - frame_ended;
  }

  void report(const char* what, Milliseconds (Bench::*measure)(), int runs, double target_ms) {
    std::vector<double> times(runs);
    for (double& time : times) time = (this->*measure)().count();
    std::ranges::sort(times);
    const auto within = std::ranges::upper_bound(times, target_ms) - times.begin();
    fmt::print("{:16}{:24}{:8.1f}{:8.1f}{:8.0f}{:>10}\n", backend_, what, times[runs / 2],
               times.back(), target_ms, fmt::format("{}/{}", within, runs));
  }

 private:
  // And up to two bursts more, so that events fall anywhere within one.
  void idle(std::chrono::milliseconds time) {
    std::this_thread::sleep_for(time + std::chrono::microseconds(random_() % 8000));
  }

  std::string backend_;
  std::minstd_rand random_;
  Sound level_ = sound_of(std::vector(9600, 0.5F));
  Speaker speaker_;
  AudioRig rig_;
  Voice voice_;
};

}  // namespace
}  // namespace reprise::test

int main() {
  using reprise::test::Bench;
  using reprise::test::kBurstMs;
  reprise::sim::set_api_level(34);
  fmt::print("Audio devices, on the simulator's speaker (bursts of {} ms), in ms\n", kBurstMs);
  fmt::print("{:40}{:>8}{:>8}{:>8}{:>10}\n", "", "median", "worst", "target", "within");
  for (const char* backend : {"aaudio", "opensles", "opensles-direct"}) {
    Bench bench(backend);
    bench.report("pause to silence", &Bench::pause, 15, 50);
    bench.report("disconnect to sound", &Bench::disconnect, 5, 100);
    bench.report("frame's end to sound", &Bench::play, 25, 2 * kBurstMs);
  }
}
