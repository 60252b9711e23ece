// Faults that players have reported in other engines, on each Android back end.

#include <cmath>
#include <numbers>
#include <thread>

#include "audio_device/simulated_phone.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

using namespace std::chrono_literals;

class Recovery : public SimulatedPhone, public testing::WithParamInterface<std::string> {
 protected:
  // Only the watchdog can notice that OpenSL ES has died, so it must not be too patient.
  AudioSettings watchful() const { return {.backends = {GetParam()}, .stall_ms = 250}; }
  AudioSettings unwatched() const { return patient({GetParam()}); }
};

INSTANTIATE_TEST_SUITE_P(On, Recovery, testing::Values("aaudio", "opensles", "opensles-direct"),
                         [](const auto& row) {
                           return row.param == "opensles-direct" ? "direct" : row.param;
                         });

TEST_P(Recovery, NothingStartsInTheBackground) {
  AudioRig rig(unwatched(), platform());
  Mixer& mixer = rig.system.mixer();
  rig.play(tone(440), {.loop = true, .at = mixer.time() + 1});
  ASSERT_TRUE(hears_level(0));
  rig.to_background();
  ASSERT_TRUE(all_closed());
  const int opens = sim::audio_census().open_attempts;
  const double time = mixer.time();
  forget();
  const Voice late = rig.play(tone(1000));
  std::this_thread::sleep_for(1200ms);  // Past the time for which the first was scheduled.
  EXPECT_TRUE(heard().empty());
  EXPECT_EQ(sim::audio_census().open_attempts, opens);
  EXPECT_EQ(mixer.time(), time);

  rig.system.set_foreground(true);
  EXPECT_TRUE(hears(480, [](auto stereo) { return peak(stereo) > 0.4F; }));
  mixer.stop(late);
  rig.system.end_frame();
  EXPECT_TRUE(hears_tone(440));
}

TEST_P(Recovery, ARouteChangeKeepsThePitchAndTellsTheGame) {
  AudioRig rig(watchful(), platform());
  AudioDeviceInfo told;
  rig.system.devices().on_output_changed([&](const AudioDeviceInfo& info) { told = info; });
  rig.play(tone(1000));
  ASSERT_TRUE(hears_tone(1000));
  set_route({.rate = 44100, .channels = 1, .burst_frames = 441});
  sim::disconnect_audio();
  ASSERT_TRUE(eventually([&] {
    if (rig.wakes > 0) rig.system.deliver_events();
    return told.format.rate == 44100;
  }));
  EXPECT_EQ(told.backend, GetParam());
  EXPECT_EQ(told.format.channels, GetParam() == "aaudio" ? 1 : 2);
  EXPECT_GE(told.losses, 1U);
  EXPECT_TRUE(hears_tone(1000));
}

TEST_P(Recovery, AStreamThatStartsDeadIsReplacedAndTheVoicesDoNotRunAhead) {
  sim::change_audio([](sim::AudioConditions& now) { now.dead_opens = 2; });
  const int opens = sim::audio_census().open_attempts;
  AudioRig rig(watchful(), platform());
  rig.play(sound_of(counting_ramp(30000)), {.fade_in = 0});
  ASSERT_TRUE(hears(1, [](auto stereo) { return stereo[0] > 0; }));
  EXPECT_EQ(trimmed(heard()).front(), kRampStep);
  EXPECT_EQ(sim::audio_census().open_attempts - opens, 3);
}

TEST_P(Recovery, ARouteThatIsSlowToWakeIsWaitedFor) {
  sim::change_audio([](sim::AudioConditions& now) { now.wake_ms = 800; });
  AudioRig rig(watchful(), platform());
  rig.play(tone(1000));
  ASSERT_TRUE(hears_tone(1000));
  EXPECT_EQ(rig.output().losses, 0U) << rig.log();
}

TEST_P(Recovery, ARouteThatChangedInTheBackgroundPlaysOnReturn) {
  AudioRig rig(unwatched(), platform());
  rig.play(tone(1000));
  ASSERT_TRUE(hears_tone(1000));
  rig.system.set_foreground(false);
  sim::kill_audio_silently();
  ASSERT_TRUE(all_closed());
  set_route({.rate = 44100});
  rig.system.set_foreground(true);
  EXPECT_TRUE(hears_tone(1000));
}

TEST_P(Recovery, CallbacksThatJustStopAreNoticed) {
  AudioRig rig(watchful(), platform());
  rig.play(tone(1000));
  ASSERT_TRUE(hears_tone(1000));
  sim::kill_audio_silently();
  EXPECT_TRUE(hears_tone(1000));
  EXPECT_GE(rig.logged("its callbacks stopped"), 1) << rig.log();
}

TEST_P(Recovery, AVoiceGoesOnFromWhereItWas) {
  constexpr int kFrames = 30000;
  AudioRig rig(watchful(), platform());
  rig.play(sound_of(counting_ramp(kFrames)), {.fade_in = 0});
  ASSERT_TRUE(hears(1, [](auto stereo) { return stereo[0] > 0.1F; }));
  fail_opens(2);
  sim::disconnect_audio();
  ASSERT_TRUE(eventually([&] { return peak(heard()) == kFrames * kRampStep; }));

  // Only what the dead device still held is missing, and nothing is played twice.
  const std::vector<float> stereo = heard();
  int audible = 0;
  for (std::size_t at = 0; at < stereo.size(); at += 2) audible += stereo[at] != 0 ? 1 : 0;
  EXPECT_LE(audible, kFrames);
  EXPECT_GE(audible, kFrames - rig.output().buffer_frames - rig.output().format.burst_frames);
  EXPECT_GE(rig.output().losses, 1U);
}

TEST_P(Recovery, SoundComesBackAfterAPhoneCall) {
  AudioRig rig(unwatched(), platform());
  rig.play(tone(1000));
  ASSERT_TRUE(hears_tone(1000));
  rig.system.set_focus(AudioFocus::Transient);
  sim::disconnect_audio();
  ASSERT_TRUE(all_closed());
  fail_opens(2);
  const int opens = sim::audio_census().open_attempts;
  rig.system.set_focus(AudioFocus::Gain);
  EXPECT_TRUE(hears_tone(1000));
  EXPECT_EQ(sim::audio_census().open_attempts - opens, 3);
}

TEST_P(Recovery, LostFocusIsSilentAndOnlyUnpausedVoicesComeBack) {
  AudioRig rig(unwatched(), platform());
  rig.play(tone(1000));
  const Voice paused = rig.play(tone(440));
  for (const AudioFocus loss : {AudioFocus::Loss, AudioFocus::Transient}) {
    ASSERT_TRUE(hears(480, [](auto stereo) { return peak(stereo) > 0.4F; }));
    rig.system.set_focus(loss);
    ASSERT_TRUE(all_closed());
    rig.system.mixer().pause(paused);
    rig.system.end_frame();
    rig.system.set_focus(AudioFocus::Gain);
    EXPECT_TRUE(hears_level(kToneLevel));
    EXPECT_TRUE(hears_tone(1000));
  }
}

TEST_P(Recovery, DuckingLowersTheLevelUntilFocusReturns) {
  AudioRig rig(unwatched(), platform());
  rig.play(tone(1000));
  rig.system.set_focus(AudioFocus::Duck);
  EXPECT_TRUE(hears_level(kToneLevel / 4));
  rig.system.set_focus(AudioFocus::Gain);
  EXPECT_TRUE(hears_level(kToneLevel));
}

TEST_P(Recovery, MusicAndEffectsBothSurviveAHundredPauses) {
  SKIP_WITHOUT_SHARED();
  const Sound music =
      *Sound::stream(*open_file(shared_path("assets/sounds/music_house_in_a_forest.ogg")));
  const auto on_both_sides = [](std::span<const float> stereo) {
    bool left = false;
    bool right = false;
    for (std::size_t at = 0; at < stereo.size(); at += 2) {
      left = left || std::abs(stereo[at]) > 0.001F;
      right = right || std::abs(stereo[at + 1]) > 0.001F;
    }
    return left && right;
  };
  AudioRig rig(unwatched(), platform());
  const Voice track = rig.play(music, {.pan = -1, .loop = true, .from = 5});
  rig.play(tone(1000), {.pan = 1, .loop = true});
  for (int pause = 0; pause < 100; ++pause) {
    ASSERT_TRUE(hears(192, on_both_sides)) << "after pause " << pause;
    rig.to_background();
    ASSERT_TRUE(all_closed());
    rig.system.set_foreground(true);
  }
  rig.system.mixer().stop(track);
  rig.system.end_frame();
  ASSERT_TRUE(hears(960, [&](auto stereo) { return !on_both_sides(stereo); }));
  rig.play(music, {.pan = -1, .from = 10});
  EXPECT_TRUE(hears(192, on_both_sides));
}

TEST_P(Recovery, FailedOpensBackOffAndNothingRetriesWhilePaused) {
  AudioRig rig(unwatched(), platform());
  rig.play(tone(1000));
  ASSERT_TRUE(hears_tone(1000));
  fail_opens(1000);
  const int opens = sim::audio_census().open_attempts;
  rig.system.devices().reopen_output();
  ASSERT_TRUE(eventually([&] { return rig.output().backend == "null"; }));
  EXPECT_LE(sim::audio_census().open_attempts - opens, 10);

  rig.to_background();
  ASSERT_TRUE(eventually([&] { return rig.output().backend.empty(); }));
  const int opens_when_paused = sim::audio_census().open_attempts;
  std::this_thread::sleep_for(1200ms);  // Longer than any retry.
  EXPECT_EQ(sim::audio_census().open_attempts, opens_when_paused);
  fail_opens(0);
  rig.system.set_foreground(true);
  EXPECT_TRUE(hears_tone(1000));
}

// A game's own mixer, here one that plays a single note.
class Synthesizer final : public reprise::AudioOutput {
 public:
  void start(const reprise::DeviceFormat& format) override { format_ = format; }

  void render(std::span<float> interleaved) noexcept override {
    for (std::size_t at = 0; at < interleaved.size(); at += format_.channels) {
      phase_ = std::fmod(phase_ + 660.0 / format_.rate, 1.0);
      const auto sample = static_cast<float>(0.5 * std::sin(2 * std::numbers::pi * phase_));
      std::ranges::fill(interleaved.subspan(at, format_.channels), sample);
    }
  }

 private:
  reprise::DeviceFormat format_;
  double phase_ = 0;
};

TEST_P(Recovery, AGamesOwnMixerKeepsAllOfIt) {
  AudioRig rig(watchful(), platform());
  AudioDevices& devices = rig.system.devices();
  devices.set_output(std::make_shared<Synthesizer>());
  ASSERT_TRUE(hears_tone(660));
  EXPECT_EQ(rig.system.memory_bytes(), 0U);

  set_route({.rate = 44100, .channels = 6, .burst_frames = 240});
  sim::disconnect_audio();
  EXPECT_TRUE(hears_tone(660));
  rig.system.set_focus(AudioFocus::Duck);
  EXPECT_TRUE(hears_level(0.125F));
  rig.to_background();
  EXPECT_TRUE(all_closed());

  rig.play(tone(1000));
  rig.system.set_foreground(true);
  EXPECT_TRUE(hears_tone(660));
  devices.set_output(nullptr);
  EXPECT_TRUE(hears_tone(1000));
}

}  // namespace
}  // namespace reprise::test
