// The pacer and the render scale, on a clock of the test's own.
#include <gmock/gmock.h>

#include <functional>
#include <set>

#include "runtime/refresh_meter.h"
#include "session/frame_meter.h"
#include "session/pacer.h"
#include "session/render_scale.h"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using testing::Each;
using testing::ElementsAre;

Clock::duration period_of(double hertz) {
  return std::chrono::nanoseconds(static_cast<std::int64_t>(1e9 / hertz));
}

// In refreshes.
struct Shown {
  std::int64_t begun;
  std::int64_t taken;
};

// A display that takes one frame a refresh, in turn, and none before its time if it `heeds` that.
std::vector<Shown> play(double hertz, int frame_rate, bool heeds,
                        const std::function<double(int frame)>& refreshes_of_work) {
  const Clock::duration period = period_of(hertz);
  const Clock::time_point start(1h);
  Pacer pacer;
  pacer.set_frame_rate(frame_rate);
  std::vector<Shown> frames;
  Clock::time_point now = start;
  for (std::int64_t refresh = 0; frames.size() < 200; ++refresh) {
    const Clock::time_point time = start + refresh * period;
    // It takes a few refreshes to measure their period.
    pacer.on_refresh({time + (refresh % 3 - 1) * 200us, refresh < 3 ? Refresh{}.period : period});
    now = std::max(now, time + 300us);
    if (now >= time + period || !pacer.may_begin()) continue;
    const FramePlan plan = pacer.begin_frame(now);
    now += std::chrono::duration_cast<Clock::duration>(
        period * refreshes_of_work(static_cast<int>(frames.size())));
    std::int64_t taken = (now - start) / period + 1;
    if (heeds) taken = std::max<std::int64_t>(taken, (plan.earliest_shown - start) / period);
    if (!frames.empty()) taken = std::max(taken, frames.back().taken + (heeds ? 0 : 1));
    frames.push_back({refresh, taken});
    pacer.presented(plan, now, !heeds);
  }
  return frames;
}

std::set<std::int64_t> gaps(const std::vector<Shown>& frames, std::size_t first = 8) {
  std::set<std::int64_t> found;
  for (std::size_t i = first; i < frames.size(); ++i)
    found.insert(frames[i].taken - frames[i - 1].taken);
  return found;
}

TEST(PacerTest, FramesAreAWholeNumberOfRefreshesApartAndNoFasterThanAsked) {
  const std::tuple<double, int, int> rows[] = {
      {60, 0, 1},   {60, 60, 1},  {60.3, 60, 1}, {60.3, 30, 2}, {59.9, 30, 2},
      {60, 40, 2},  {90, 60, 2},  {90, 30, 3},   {90, 90, 1},   {120, 60, 2},
      {120, 30, 4}, {144, 30, 5}, {60, 120, 1},  {120, 1, 120}};
  for (const auto& [hertz, rate, apart] : rows) {
    for (const bool heeds : {false, true}) {
      EXPECT_THAT(gaps(play(hertz, rate, heeds, [](int) { return 0.4; })), ElementsAre(apart))
          << rate << " on " << hertz;
    }
  }
}

TEST(PacerTest, LatencyIsBackWithinFiveFramesOfALateOne) {
  for (const bool heeds : {false, true}) {
    for (const double late : {1.1, 1.5, 1.9, 2.3, 7.2}) {
      const auto frames = play(60, 0, heeds, [&](int frame) { return frame == 50 ? late : 0.3; });
      for (std::size_t i = 55; i < frames.size(); ++i) {
        ASSERT_EQ(frames[i].taken - frames[i].begun, 1) << late << ", frame " << i;
      }
    }
  }
}

TEST(PacerTest, AQueueThatFilledBeforeTheRateWasKnownIsEmptied) {
  const auto frames = play(120, 0, false, [](int frame) { return frame == 0 ? 1.4 : 0.3; });
  EXPECT_EQ(frames[20].taken - frames[20].begun, 1);
}

TEST(PacerTest, WorkThatVariesIsEvenedOutByItsTimes) {
  const auto wavering = [](int frame) { return frame % 3 == 0 ? 1.2 : 0.5; };
  EXPECT_THAT(gaps(play(60, 30, true, wavering)), ElementsAre(2));
  EXPECT_THAT(gaps(play(60, 30, false, wavering)), ElementsAre(1, 2, 3)) << "without the times";

  // At the display's rate, latency grows to fit, and shrinks again.
  const auto frames =
      play(60, 0, true, [&](int frame) { return frame < 100 ? wavering(frame) : 0.5; });
  EXPECT_THAT(gaps({frames.begin(), frames.begin() + 100}, 30), ElementsAre(1));
  EXPECT_EQ(frames[98].taken - frames[98].begun, 2);
  EXPECT_EQ(frames.back().taken - frames.back().begun, 1);
}

TEST(RefreshMeterTest, IgnoresAMissedRefreshAndFollowsANewRate) {
  RefreshMeter meter;
  for (const auto gap : {11ms, 22ms, 11ms, 33ms, 11ms}) {
    meter.add(gap);
    EXPECT_EQ(meter.period(), 11ms);
  }
  for (int i = 0; i < 3; ++i) meter.add(8ms);
  EXPECT_EQ(meter.period(), 8ms);
}

// A frame takes `full` at the full scale, and in proportion to its pixels. Gives each frame's
// scale.
std::vector<float> draw(RenderScale& scale, Clock::duration full, int frames, bool by_gpu = true) {
  constexpr Clock::duration kWanted = 16ms;
  std::vector<float> scales;
  for (int frame = 0; frame < frames; ++frame) {
    const float value = scales.emplace_back(scale.value());
    const auto work = std::chrono::duration_cast<Clock::duration>(full * value * value);
    scale.add_frame(kWanted, std::max(by_gpu ? work : full, kWanted), by_gpu ? work : 1ms);
  }
  return scales;
}

TEST(RenderScaleTest, FallsUntilFramesFitSeldomTriesHigherAndRisesWhenTheLoadGoes) {
  RenderScale scale({.min_render_scale = 0.5F});
  draw(scale, 32ms, 60);
  EXPECT_NEAR(scale.value(), 0.7F, 0.051F);
  const std::vector<float> minute = draw(scale, 32ms, 3600);
  EXPECT_LT(std::ranges::count_if(minute, [](float value) { return value > 0.71F; }), 180);
  EXPECT_THAT(minute, Each(testing::Ge(0.65F)));
  draw(scale, 8ms, 6000);
  EXPECT_EQ(scale.value(), 1);
  draw(scale, 500ms, 100);
  EXPECT_EQ(scale.value(), 0.5F);
}

TEST(RenderScaleTest, StaysForSlowGameCodeForOneHitchAndWhenFixed) {
  RenderScale scale({.min_render_scale = 0.5F});
  EXPECT_THAT(draw(scale, 40ms, 200, false), Each(1));
  draw(scale, 900ms, 1);
  EXPECT_THAT(draw(scale, 8ms, 200), Each(1));
  RenderScale fixed({.render_scale = 0.75F});
  fixed.set_thermal_status(ThermalStatus::Critical);
  EXPECT_THAT(draw(fixed, 100ms, 200), Each(0.75F));
}

TEST(RenderScaleTest, HeatLowersIt) {
  RenderScale scale({.min_render_scale = 0.4F});
  using enum ThermalStatus;
  for (const auto& [status, value] :
       {std::pair(Light, 1.0F), {Moderate, 0.8F}, {Severe, 0.6F}, {Shutdown, 0.4F}}) {
    scale.set_thermal_status(status);
    EXPECT_THAT(draw(scale, 8ms, 400), Each(testing::FloatEq(value)));
  }
}

TEST(FrameMeterTest, TheSystemIsNotToldThatAWaitForTheGpuIsWork) {
  struct Hints final : WorkHints {
    explicit Hints(std::vector<Clock::duration>& told) : reports(told) {}
    void report(Clock::duration work, Clock::duration /*target*/) override {
      reports.push_back(work);
    }
    std::vector<Clock::duration>& reports;
  };
  struct Services final : PlatformServices {
    std::unique_ptr<WorkHints> open_work_hints(Clock::duration /*target*/) override {
      return std::make_unique<Hints>(reports);
    }
    std::vector<Clock::duration> reports;
  } services;
  const Pacer pacer;
  FrameMeter meter(services, pacer);
  meter.add({.plan = FramePlan{.since_last = 16ms},
             .game = 1ms,
             .render = 2ms,
             .rhi = 30ms,
             .rhi_work = 4ms,
             .presented = Clock::now()});
  EXPECT_THAT(services.reports, ElementsAre(7ms));
}

}  // namespace
}  // namespace reprise
