// Frames a second in `pipelined` and `single`, with equal loads on the Game and Render roles.

#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <ctime>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

#include "median.h"
#include "render/studio.h"
#include "runtime/runtime.h"
#include "support/eventually.h"

namespace reprise::bench {
namespace {

constexpr double kLoadMs = 4;

// By the thread's own clock, so that sharing a core does not shorten the work.
void work() {
  const auto used_ms = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
  };
  for (const double end = used_ms() + kLoadMs; used_ms() < end;) {
  }
}

class BusyGame final : public App {
 public:
  Result<> start() override {
    engine().view().scene().spawn(test::make_cube({}));
    return {};
  }
  void tick(float /*seconds*/) override {
    work();
    static_cast<void>(engine().post(Role::Render, work));  // Refused only while quitting.
  }
};

// A display that is always ready for the next frame.
class UnpacedPump final : public EventPump {
 public:
  void wake() override {
    const std::lock_guard lock(mutex_);
    woken_ = true;
    changed_.notify_one();
  }
  void request_vsync() override { requested_ = true; }
  std::optional<Clock::time_point> wait(std::optional<Clock::time_point> deadline) override {
    if (std::exchange(requested_, false)) return Clock::now();
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, deadline.value_or(Clock::now() + std::chrono::hours(1)),
                        [&] { return woken_; });
    woken_ = false;
    return std::nullopt;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool woken_ = false;
  bool requested_ = false;
};

struct OffScreen final : rhi::Window {
  void* native() const override { return nullptr; }
  Size size() const override { return {256, 256}; }
};

struct CountingHost final : PlatformServices, GameSource, EngineListener {
  ThreadLayout layout = ThreadLayout::Pipelined;
  std::atomic<int> frames = 0;

  std::unique_ptr<EventPump> make_event_pump() override { return std::make_unique<UnpacedPump>(); }
  AppInstance make_app() override { return std::make_unique<BusyGame>(); }
  Result<> load_settings(Settings& settings) override {
    settings.threads = layout;
    settings.gpu.backend = GpuBackend::Null;
    return {};
  }
  void presented(const PresentedFrame& /*frame*/) override { ++frames; }
};

double frames_per_second(ThreadLayout layout) {
  const auto host = std::make_shared<CountingHost>();
  host->layout = layout;
  const Runtime::Owner runtime = Runtime::create({host, host, host});
  if (!runtime->attach(kMainView, std::make_shared<OffScreen>()) ||
      !runtime->send(lifecycle::Event::Activate) ||
      !test::eventually([&] { return host->frames >= 5; })) {
    throw std::runtime_error("the engine drew no frames");
  }
  const int first = host->frames;
  const double elapsed = milliseconds([] { std::this_thread::sleep_for(std::chrono::seconds(1)); });
  return (host->frames - first) * 1000 / elapsed;
}

}  // namespace
}  // namespace reprise::bench

int main() {
  using namespace reprise::bench;
  std::vector<double> single;
  std::vector<double> pipelined;
  for (int run = 0; run < 5; ++run) {
    single.push_back(frames_per_second(reprise::ThreadLayout::Single));
    pipelined.push_back(frames_per_second(reprise::ThreadLayout::Pipelined));
  }
  const double ratio = median(pipelined) / median(single);
  std::printf("%.0f ms of work on each of Game and Render, null back end (median of 5 s)\n",
              kLoadMs);
  std::printf("single %.0f frames/s, pipelined %.0f: %.2f times (at least 1.7): %s\n",
              median(single), median(pipelined), ratio, verdict(ratio >= 1.7));
}
