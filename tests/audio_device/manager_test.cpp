// The device manager on made-up back ends, and its parts.

#include <gtest/gtest.h>

#include <thread>

#include "audio/device/fader.h"
#include "audio_device/rig.h"
#include "support/eventually.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

using namespace std::chrono_literals;

// Plays like the null device while `works` holds, and counts its opens.
struct Switchable {
  AudioBackend backend(const std::string& name) {
    return {
        .name = name,
        .open_output = [this](OutputClient& client, const StreamContext& context) -> OpenedStream {
          ++opens;
          if (!works) return Error{ErrorCode::Device, "it is unplugged"};
          return null_audio_backend().open_output(client, context);
        }};
  }

  std::atomic<bool> works = false;
  std::atomic<int> opens = 0;
};

// Opens and starts, and then reports that it is dead.
AudioBackend dud_backend(DeviceFormat format = {48000, 2, 192}) {
  struct Dud final : AudioStream {
    explicit Dud(DeviceFormat claimed) : format(claimed) {}
    StreamTraits traits() const override { return {.format = format}; }
    Result<> start() override { return {}; }
    Result<StreamStatus> check() override { return Error{ErrorCode::Device, "it broke"}; }
    DeviceFormat format;
  };
  return {.name = "dud",
          .open_output = [format](OutputClient&, const StreamContext&) -> OpenedStream {
            return std::make_unique<Dud>(format);
          }};
}

std::shared_ptr<AudioPlatform> platform_of(const std::vector<AudioBackend>& backends) {
  auto platform = std::make_shared<AudioPlatform>();
  platform->backends = backends;
  for (const AudioBackend& backend : backends) platform->default_order.push_back(backend.name);
  return platform;
}

bool comes_to(AudioRig& rig, const std::string& backend) {
  return eventually([&] { return rig.output().backend == backend; });
}

TEST(DeviceManager, TriesBackEndsInTheOrderOfTheSettings) {
  Switchable a, b, c;
  a.works = b.works = true;
  AudioRig rig(patient({"c", "typo", "b", "a"}),
               platform_of({a.backend("a"), b.backend("b"), c.backend("c")}));
  rig.play(tone(440));
  ASSERT_TRUE(comes_to(rig, "b"));
  EXPECT_EQ(a.opens, 0);
  EXPECT_EQ(rig.logged("audio: c: it is unplugged"), 1) << rig.log();
  EXPECT_EQ(rig.logged("no back end \"typo\"; it has: a b c null"), 1) << rig.log();
}

TEST(DeviceManager, EndsAtTheNullDeviceSaysWhyOnceAndLeavesItWhenADeviceWorks) {
  Switchable card;
  AudioRig rig(patient(), platform_of({card.backend("card")}));
  rig.play(tone(440));
  ASSERT_TRUE(comes_to(rig, "null"));
  ASSERT_TRUE(eventually([&] { return card.opens >= 2; }));
  card.works = true;
  ASSERT_TRUE(comes_to(rig, "card"));
  EXPECT_EQ(rig.logged("it is unplugged; no sound until a device works"), 1) << rig.log();
}

TEST(DeviceManager, PassesOverABackEndWhoseStreamsNeverPlay) {
  Switchable card;
  card.works = true;
  AudioRig rig(patient(), platform_of({dud_backend(), card.backend("card")}));
  rig.play(tone(440));
  ASSERT_TRUE(comes_to(rig, "card"));
  EXPECT_EQ(rig.output().losses, 3U);
}

TEST(DeviceManager, AFailedAllocationOnItsThreadIsAnErrorAndSoundComesBack) {
  struct Greedy final : AudioOutput, AudioInput {
    void start(const DeviceFormat&) override {
      if (++starts <= 2) throw std::bad_alloc();
    }
    void start(int /*rate*/) override {}
    void render(std::span<float> samples) noexcept override { std::ranges::fill(samples, 0.0F); }
    void capture(std::span<const float>) noexcept override {}
    std::atomic<int> starts = 0;
  };
  Switchable card;
  card.works = true;
  AudioBackend backend = card.backend("card");
  backend.open_input = [](InputClient&, const StreamContext&) -> OpenedStream {
    throw std::bad_alloc();
  };
  AudioSettings settings = patient();
  settings.mix_ahead_ms = 20;
  AudioRig rig(settings, platform_of({backend}));
  const auto greedy = std::make_shared<Greedy>();
  rig.system.devices().set_output(greedy);
  ASSERT_TRUE(comes_to(rig, "card"));
  EXPECT_EQ(greedy->starts, 3);
  EXPECT_EQ(rig.logged("no sound for now"), 1) << rig.log();

  std::optional<Result<int>> news;
  rig.system.devices().start_microphone(greedy, [&](Result<int> rate) { news = std::move(rate); });
  ASSERT_TRUE(eventually([&] {
    rig.system.deliver_events();
    return news.has_value();
  }));
  EXPECT_TRUE(failed_with(*news, ErrorCode::Device, "bad_alloc"));
  EXPECT_EQ(greedy->starts, 3) << "the output plays on";
}

TEST(MixAhead, ItsThreadTakesTheHostsAudioPriority) {
  std::atomic<std::thread::id> raised;
  const auto platform = platform_of({});
  platform->raise_priority = [&] { raised = std::this_thread::get_id(); };
  AudioRig rig({.mix_ahead_ms = 20}, platform);
  rig.play(tone(440));
  EXPECT_TRUE(eventually([&] { return raised != std::thread::id(); }));
  EXPECT_NE(raised, std::this_thread::get_id());
}

TEST(DeviceManager, RefusesADeviceWithAnAbsurdFormat) {
  AudioRig rig(patient(), platform_of({dud_backend({0, 2, 192})}));
  rig.play(tone(440));
  ASSERT_TRUE(comes_to(rig, "null"));
  EXPECT_EQ(rig.logged("cannot play 0 Hz"), 1) << rig.log();
}

TEST(DeviceManager, ContentWithoutSoundHasNoThreadAndNoDevice) {
  Switchable card;
  const int threads = thread_count();
  {
    AudioRig rig(patient(), platform_of({card.backend("card")}));
    EXPECT_EQ(rig.system.memory_bytes(), 0U);
    rig.system.mixer().set_game_paused(false);
    rig.system.end_frame();
    rig.system.deliver_events();
    EXPECT_EQ(thread_count(), threads);
    rig.to_background();
  }
  EXPECT_EQ(card.opens, 0);
}

TEST(DeviceManager, WakesAnIdleGameWhenAVoiceFinishes) {
  AudioRig rig(patient(), nullptr);
  bool finished = false;
  rig.system.mixer().on_finished([&](const VoiceFinished&) { finished = true; });
  rig.play(sound_of(counting_ramp(100)), {});
  ASSERT_TRUE(eventually([&] { return rig.wakes > 0; }));
  rig.system.deliver_events();
  EXPECT_TRUE(finished);
}

TEST(DeviceManager, TheMicrophoneNeedsABackEndThatRecords) {
  AudioRig rig(patient(), nullptr);
  Result<int> opened = 0;
  rig.system.devices().start_microphone(std::make_shared<Listening>(),
                                        [&](Result<int> rate) { opened = std::move(rate); });
  ASSERT_TRUE(eventually([&] { return rig.wakes > 0; }));
  rig.system.deliver_events();
  EXPECT_TRUE(failed_with(opened, ErrorCode::Unsupported, "no back end"));
}

TEST(DeviceManager, SurvivesPausesAndFocusChangesFromAnotherThread) {
  AudioRig rig({.mix_ahead_ms = 20}, nullptr);
  const Sound sound = sound_of(counting_ramp(100));
  std::atomic<bool> done = false;
  std::thread system_thread([&] {
    for (int round = 0; round < 40; ++round) {
      rig.system.set_focus(static_cast<AudioFocus>(round % 4));
      rig.system.set_foreground(round % 3 != 0);
      rig.system.devices().reopen_output();
      rig.system.wait_until_quiet();
      std::this_thread::sleep_for(2ms);
    }
    rig.system.set_focus(AudioFocus::Gain);
    rig.system.set_foreground(true);
    done = true;
  });
  const Voice voice = rig.play(sound);
  EXPECT_TRUE(eventually([&] {
    rig.system.mixer().set_pan(voice, 0.5F);
    rig.system.end_frame();
    rig.system.deliver_events();
    return done.load();
  }));
  system_thread.join();
  const double time = rig.system.mixer().time();
  EXPECT_TRUE(eventually([&] { return rig.system.mixer().time() > time + 0.05; }));
}

// As a device does. RealtimeSanitizer fails the test if this locks, allocates or calls the system.
#if __has_cpp_attribute(clang::nonblocking)
#define REALTIME [[clang::nonblocking]]
#else
#define REALTIME
#endif
void call_back(OutputClient& client, std::span<float> samples) noexcept REALTIME {
  client.render(samples);
}

// Writes 1, 2, 3 and so on, and holds still once it has written `limit` samples.
struct Counter final : AudioOutput {
  void start(const DeviceFormat&) override {}
  void render(std::span<float> samples) noexcept override {
    while (count >= limit) std::this_thread::yield();
    for (float& sample : samples) sample = static_cast<float>(++count);
  }
  std::atomic<int> count = 0;
  std::atomic<int> limit = 1 << 24;
};

TEST(MixAhead, CountsAnUnderrunAndThenGoesOnWithNothingLost) {
  const auto counter = std::make_shared<Counter>();
  const auto source = mixed_ahead(game_source(counter), 10);
  source->start({.format = {48000, 1, 100}});
  const int mixed = counter->count;
  ASSERT_GE(mixed, 480);
  counter->limit = mixed;

  std::vector<float> block(mixed + 10, -1);
  call_back(*source, block);
  EXPECT_EQ(block[mixed - 1], mixed);
  EXPECT_EQ(block.back(), 0);
  EXPECT_EQ(source->underruns(), 1U);

  counter->limit = 1 << 24;
  float next = 0;
  EXPECT_TRUE(eventually([&] {
    call_back(*source, {&next, 1});
    return next != 0;
  }));
  EXPECT_EQ(next, mixed + 1);
  source->stop();
}

TEST(MixAhead, KeepsWhatWasMixedForTheNextDevice) {
  const auto source = mixed_ahead(game_source(std::make_shared<Counter>()), 10);
  for (const float expected : {1.0F, 2.0F}) {
    float sample = 0;
    source->start({.format = {48000, 1, 100}});
    call_back(*source, {&sample, 1});
    source->stop();
    EXPECT_EQ(sample, expected);
  }
}

// How much of a fade is heard before the close depends on timing; its shape does not.
TEST(Fade, HasNoClickAndHoldsTheVoicesInPlace) {
  struct Level final : AudioOutput {
    void start(const DeviceFormat&) override {}
    void render(std::span<float> stereo) noexcept override {
      std::ranges::fill(stereo, 1.0F);
      frames += stereo.size() / 2;
    }
    std::size_t frames = 0;
  };
  const auto level = std::make_shared<Level>();
  const auto source = game_source(level);
  Watchdog watchdog(std::chrono::seconds(1));
  Fader fader(watchdog);
  fader.connect(*source, {48000, 2, 100});
  std::vector<float> all;
  for (const float target : {1.0F, 0.0F, 0.25F}) {
    fader.set_level(target);
    for (int block = 0; block < 10; ++block) {
      all.resize(all.size() + 200);
      call_back(fader, std::span(all).last(200));
    }
    EXPECT_EQ(all.back(), target);
  }
  EXPECT_LT(largest_step(all), 0.003F);
  EXPECT_NEAR(level->frames, 2000 + 384, 1);
}

// Beats with that gap for that long, and returns how long after the last beat it barks.
std::chrono::milliseconds patience(Watchdog& watchdog, std::chrono::milliseconds gap,
                                   std::chrono::milliseconds life, bool dies_silently = false) {
  const AudioClock::time_point start = AudioClock::time_point() + 1h;
  watchdog.watch({.format = {48000, 2, 192}, .dies_silently = dies_silently}, start);
  AudioClock::time_point last = start;
  for (; last + gap <= start + life; watchdog.beat(192, last)) last += gap;
  AudioClock::time_point now = last;
  while (!watchdog.stalled(now)) now = watchdog.next_look(now);
  return std::chrono::duration_cast<std::chrono::milliseconds>(now - last);
}

TEST(Watchdog, IsQuickOnASteadyDeviceAndPatientWithAClumpyOne) {
  Watchdog watchdog(50ms);
  EXPECT_EQ(patience(watchdog, 4ms, 2s), 60ms);
  EXPECT_EQ(patience(watchdog, 200ms, 2s), 410ms);
}

TEST(Watchdog, WaitsLongerEachTimeAYoungStreamStalls) {
  Watchdog watchdog(50ms);
  EXPECT_EQ(patience(watchdog, 4ms, 0ms), 2010ms);
  EXPECT_EQ(patience(watchdog, 4ms, 800ms), 110ms);
  EXPECT_EQ(patience(watchdog, 4ms, 800ms), 210ms);
  EXPECT_EQ(patience(watchdog, 4ms, 2s), 60ms);
  EXPECT_EQ(patience(watchdog, 4ms, 800ms), 60ms);
}

TEST(Watchdog, StopsWaitingForTheRouteOnceAStreamThatReportsNothingRunsSteadily) {
  const auto first_patience = [](std::chrono::milliseconds life, bool dies_silently) {
    Watchdog watchdog(50ms);
    return patience(watchdog, 4ms, life, dies_silently);
  };
  EXPECT_EQ(first_patience(8ms, true), 2002ms);
  EXPECT_EQ(first_patience(100ms, true), 60ms);
  EXPECT_EQ(first_patience(100ms, false), 410ms);

  // A device that always falters as it wakes is cut off only once.
  Watchdog watchdog(50ms);
  EXPECT_EQ(patience(watchdog, 4ms, 100ms, true), 60ms);
  EXPECT_EQ(patience(watchdog, 4ms, 100ms, true), 410ms);
}

TEST(Watchdog, DoesNotBlameTheStreamForAFrozenProcess) {
  Watchdog watchdog(50ms);
  const AudioClock::time_point start = AudioClock::time_point() + 1h;
  watchdog.watch({.format = {48000, 2, 192}}, start);
  EXPECT_FALSE(watchdog.stalled(start + 1min));
  watchdog.beat(192, start + 1min + 4ms);
  EXPECT_FALSE(watchdog.stalled(start + 1min + 10ms));
}

}  // namespace
}  // namespace reprise::test
