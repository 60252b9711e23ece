// How evenly the simulated display gets its frames, and how soon latency is back after a late one.
// OpenGL ES gives its frames times; the simulator's Vulkan cannot.
// Usage: pacing_bench [gles|vulkan]
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <stdexcept>
#include <string_view>
#include <thread>

#include "android/services/android_host.h"
#include "android/services/native_window.h"
#include "median.h"
#include "reprise/overlay.h"
#include "reprise/scene.h"
#include "runtime/runtime.h"
#include "simulator/standalone.h"

namespace reprise::bench {
namespace {

constexpr int kSettling = 45;
constexpr int kCounted = 200;
constexpr int kLateFrame = kSettling + kCounted + 1;
constexpr int kFrames = kLateFrame + 16;

// The nth tick makes the nth frame.
struct Run {
  GpuBackend backend;
  int target;
  std::vector<Clock::time_point> ticks;
  std::vector<Clock::time_point> taken;
  std::atomic<int> frames = 0;
  float refresh_rate = 0;
};

class Game final : public App {
 public:
  explicit Game(Run& run) : run_(run) {}

  void configure(Settings& settings) override {
    settings.gpu.backend = run_.backend;
    settings.frame_rate = run_.target;
  }
  void tick(float /*seconds*/) override {
    run_.ticks.push_back(Clock::now());
    Overlay& overlay = engine().view().scene().overlay();
    overlay.clear();
    overlay.text(std::to_string(run_.ticks.size()), 0, 0, {});
    if (run_.ticks.size() != kLateFrame + 1) return;
    const FrameTiming timing = engine().frame_timing();
    run_.refresh_rate = timing.refresh_rate;
    std::this_thread::sleep_for(
        std::chrono::duration<float>(1 / timing.frame_rate + 0.3F / timing.refresh_rate));
  }

 private:
  Run& run_;
};

struct Phone final : android::AndroidHost, GameSource, EngineListener {
  explicit Phone(Run& its_run) : run(its_run) {}
  AppInstance make_app() override { return std::make_unique<Game>(run); }

  Run& run;
};

void play(Run& run, double panel) {
  sim::set_highest_refresh_rate(panel);
  ANativeWindow* window = sim::make_window({32, 32});
  sim::watch_frames(window, [&](Clock::time_point time) {
    run.taken.push_back(time);
    ++run.frames;
  });
  {
    const auto phone = std::make_shared<Phone>(run);
    const Runtime::Owner runtime = Runtime::create({phone, phone, phone});
    if (!runtime->attach(kMainView, android::wrap_window(window)) ||
        !runtime->send(lifecycle::Event::Activate)) {
      throw std::runtime_error("the engine does not start");
    }
    for (int waits = 0; run.frames < kFrames; ++waits) {
      if (waits == 300) throw std::runtime_error("the engine draws too few frames");
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  }
  sim::mark_window_destroyed(window);
  ANativeWindow_release(window);
}

void measure(GpuBackend backend, double panel, int target) {
  Run run{backend, target};
  play(run, panel);
  const auto refreshes = [&](Clock::duration time) {
    return std::chrono::duration<double>(time).count() * run.refresh_rate;
  };
  const auto latency = [&](int frame) {
    return static_cast<int>(std::ceil(refreshes(run.taken[frame] - run.ticks[frame])));
  };
  std::map<long, int> gaps;
  std::map<long, int> latencies;
  for (int frame = kSettling; frame < kSettling + kCounted; ++frame) {
    ++gaps[std::lround(refreshes(run.taken[frame + 1] - run.taken[frame]))];
    ++latencies[latency(frame)];
  }
  const auto commonest = [](const auto& counts) {
    return *std::ranges::max_element(counts, {}, [](const auto& it) { return it.second; });
  };
  const auto [apart, even] = commonest(gaps);
  const long usual = commonest(latencies).first;
  // Until three in a row are as usual.
  int back = kLateFrame + 1;
  while (back + 3 < kFrames &&
         std::max({latency(back), latency(back + 1), latency(back + 2)}) > usual) {
    ++back;
  }
  const double share = 100.0 * even / kCounted;
  fmt::print(
      "{:6} panel {:5.1f} target {:3}: at {:5.1f} Hz, {:5.1f}% are {} apart: {}; latency {}, "
      "then {}, back after {}: {}\n",
      backend == GpuBackend::Gles ? "gles" : "vulkan", panel, target, run.refresh_rate, share,
      apart, verdict(share >= 99), usual, latency(kLateFrame), back - kLateFrame,
      verdict(usual <= apart && back - kLateFrame <= 5));
}

}  // namespace
}  // namespace reprise::bench

int main(int count, char** arguments) try {
  using reprise::GpuBackend;
  for (const auto& [name, backend] :
       {std::pair("gles", GpuBackend::Gles), std::pair("vulkan", GpuBackend::Vulkan)}) {
    if (count > 1 && std::string_view(arguments[1]) != name) continue;
    for (const double panel : {60.0, 60.3, 90.0, 120.0}) {
      for (const int target : {30, 60, 0}) reprise::bench::measure(backend, panel, target);
    }
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
