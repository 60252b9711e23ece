// How soon the simulated phone's speaker follows a pause of a stuck game, a disconnect and a new
// sound.

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "android/audio/android_audio.h"
#include "audio_device/rig.h"
#include "runtime/runtime.h"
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

template <class Outcome>
void require(const Outcome& outcome) {
  if (!outcome) throw std::runtime_error("the engine did not do as it was told");
}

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
    require(eventually([&] { return first_sound_.load() != Time(); }));
    return first_sound_;
  }

  std::atomic<Time> last_sound;

 private:
  std::atomic<Time> first_sound_;
};

// An engine with the null GPU, whose game does in a tick what it is told.
struct Director final : PlatformServices, GameSource, EngineListener {
  enum class Order { None, Play, Stop, Stick };

  struct Game final : App {
    explicit Game(Director& from) : director(from) {}
    void configure(Settings& settings) override { settings.audio.backends = {director.backend}; }
    void tick(float /*seconds*/) override {
      const Order told = director.order.exchange(Order::None);
      if (told == Order::Stop) engine().mixer().stop_all();
      if (told == Order::Play) {
        require(engine().mixer().play(level, {.loop = true, .fade_in = 0}));
        director.played_at = now();
      }
      if (told == Order::Stick) {
        director.stuck = true;
        director.stuck.wait(true);
      }
    }
    Director& director;
    Sound level = sound_of(std::vector(9600, 0.5F));
  };

  AppInstance make_app() override { return std::make_unique<Game>(*this); }
  std::shared_ptr<AudioPlatform> audio_platform() override { return android_audio_platform(34); }

  std::string backend;
  std::atomic<Order> order = Order::Play;
  std::atomic<bool> stuck = false;
  std::atomic<Time> played_at;
};

struct NoWindow final : rhi::Window {
  void* native() const override { return nullptr; }
  Size size() const override { return {64, 64}; }
};

class Bench {
 public:
  explicit Bench(const std::string& backend) {
    director_->backend = backend;
    require(runtime_->attach(kMainView, std::make_shared<NoWindow>()));
    require(runtime_->send(lifecycle::Event::Activate));
    speaker_.wait_for_sound();
  }

  Milliseconds pause() {
    director_->order = Director::Order::Stick;
    require(eventually([&] { return director_->stuck.load(); }));
    idle(100ms);
    const Time asked = now();
    require(runtime_->send(lifecycle::Event::Pause));
    idle(150ms);
    const Milliseconds took = speaker_.last_sound.load() - asked;
    speaker_.forget();
    director_->stuck = false;
    director_->stuck.notify_one();
    require(runtime_->send(lifecycle::Event::Resume));
    speaker_.wait_for_sound();
    return took;
  }

  Milliseconds disconnect() { return disconnect_after(1100ms); }

  // Of the stream that replaces an old one. A second young stream in a row is given more time.
  Milliseconds disconnect_young() {
    disconnect();
    return disconnect_after(100ms);
  }

  Milliseconds play() {
    director_->order = Director::Order::Stop;
    while (now() - speaker_.last_sound.load() < 60ms) idle(10ms);
    speaker_.forget();
    director_->order = Director::Order::Play;
    const Time heard = speaker_.wait_for_sound();
    return heard - director_->played_at.load();
  }

  void report(const char* what, Milliseconds (Bench::*measure)(), int runs, double target_ms) {
    std::vector<double> times(runs);
    for (double& time : times) time = (this->*measure)().count();
    std::ranges::sort(times);
    const auto within = std::ranges::upper_bound(times, target_ms) - times.begin();
    fmt::print("{:16}{:24}{:8.1f}{:8.1f}{:8.0f}{:>10}\n", director_->backend, what, times[runs / 2],
               times.back(), target_ms, fmt::format("{}/{}", within, runs));
  }

 private:
  Milliseconds disconnect_after(std::chrono::milliseconds playing) {
    idle(playing);
    const Time cut = now();
    sim::disconnect_audio();
    speaker_.forget();
    return speaker_.wait_for_sound() - cut;
  }

  // And up to two bursts more, so that events fall anywhere within one.
  void idle(std::chrono::milliseconds time) {
    phase_ = (phase_ + 3056us) % 8ms;  // The golden section, which spreads them evenly.
    std::this_thread::sleep_for(time + phase_);
  }

  std::chrono::microseconds phase_{};
  Speaker speaker_;
  std::shared_ptr<Director> director_ = std::make_shared<Director>();
  const Runtime::Owner runtime_ = Runtime::create({director_, director_, director_});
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
    bench.report("the same, 100 ms old", &Bench::disconnect_young, 5, 100);
    bench.report("frame's end to sound", &Bench::play, 25, 2 * kBurstMs);
  }
}
