// What is particular to each Android back end, on the simulator's hardware.

#include <cmath>

#include "audio/mixer/decoder.h"
#include "audio_device/simulated_phone.h"
#include "support/expect_result.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

class Backends : public SimulatedPhone {
 protected:
  testing::AssertionResult ramp_arrives_whole(const AudioSettings& settings,
                                              std::shared_ptr<AudioPlatform> host) {
    const std::vector<float> ramp = counting_ramp(6000);
    forget();
    AudioRig rig(settings, std::move(host));
    rig.play(sound_of(ramp), {.fade_in = 0});
    if (!eventually([&] { return peak(heard()) >= peak(ramp); }) || !hears_level(0)) {
      return testing::AssertionFailure() << "the ramp did not end\n" << rig.log();
    }
    if (rig.output().backend != settings.backends[0])
      return testing::AssertionFailure() << rig.log();
    const std::vector<float> got = trimmed(heard());
    if (got == ramp) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "it differs from sample " << std::ranges::mismatch(got, ramp).in1 - got.begin();
  }
};

class Ramp : public Backends, public testing::WithParamInterface<int> {
 protected:
  Ramp() { set_route({.burst_frames = GetParam()}); }
};

INSTANTIATE_TEST_SUITE_P(DeviceBlock, Ramp, testing::Values(96, 192, 240, 441, 1024),
                         testing::PrintToStringParamName());

TEST_P(Ramp, ThroughAAudio) { EXPECT_TRUE(ramp_arrives_whole(patient({"aaudio"}), platform())); }

TEST_P(Ramp, ThroughOpenSl) { EXPECT_TRUE(ramp_arrives_whole(patient({"opensles"}), platform())); }

TEST_P(Ramp, ThroughOpenSlThatMixesOtherBlocksThanTheDeviceTakes) {
  for (const int block : {0, 500}) {
    const auto host = android_audio_platform(24, [=] { return AudioHints{48000, block}; });
    EXPECT_TRUE(ramp_arrives_whole(patient({"opensles"}), host)) << block;
  }
}

TEST_P(Ramp, ThroughOpenSlThatRefusesFloat) {
  sim::change_audio([](sim::AudioConditions& now) { now.opensles_takes_float = false; });
  EXPECT_TRUE(ramp_arrives_whole(patient({"opensles"}), platform()));
}

TEST_P(Ramp, MixedAhead) {
  for (const char* backend : {"aaudio", "opensles"}) {
    AudioSettings settings = patient({backend});
    settings.mix_ahead_ms = 200;
    EXPECT_TRUE(ramp_arrives_whole(settings, platform())) << backend;
  }
}

TEST_F(Backends, UnevenCallbacksAt44100GiveTheSamplesOfOneLongRender) {
  const Sound sine = tone(1000);
  Mixer reference;
  ASSERT_TRUE(succeeded(reference.set_output({.rate = 44100})));
  ASSERT_TRUE(succeeded(reference.play(sine, {.loop = true})));
  reference.commit();
  std::vector<float> expected(2 * 8000);
  reference.render(expected);
  expected = trimmed(expected);

  sim::change_audio([](sim::AudioConditions& now) {
    now.route = {.rate = 44100, .burst_frames = 441};
    now.uneven_callbacks = true;
  });
  for (const char* backend : {"aaudio", "opensles"}) {
    forget();
    AudioRig rig(patient({backend}), platform());
    rig.play(sine);
    ASSERT_TRUE(hears(10000, [](auto) { return true; }));
    std::vector<float> got = trimmed(heard());
    got.resize(expected.size());
    EXPECT_TRUE(got == expected) << backend;
  }
}

TEST_F(Backends, TheDefaultIsAAudioFromApi27AndNoLaterFunctionIsCalled) {
  for (const int api_level : {24, 26, 27, 28, 34}) {
    AudioRig rig(patient(), platform(api_level));
    rig.play(tone(1000));
    ASSERT_TRUE(hears_tone(1000));
    ASSERT_TRUE(eventually([&] { return !rig.output().backend.empty(); }));
    EXPECT_EQ(rig.output().backend, api_level >= 27 ? "aaudio" : "opensles") << api_level;
  }
}

TEST_F(Backends, OpenSlTakesOverFromAnAAudioThatFailsButNotFromOneThatHiccups) {
  AudioRig rig(patient(), platform());
  fail_opens(1);
  rig.play(tone(1000));
  ASSERT_TRUE(eventually([&] { return rig.output().backend == "opensles"; }));
  EXPECT_EQ(rig.logged("aaudio: cannot open a stream: AAUDIO_ERROR_UNAVAILABLE"), 1) << rig.log();

  rig.system.devices().reopen_output();
  ASSERT_TRUE(eventually([&] { return rig.output().backend == "aaudio"; }));
  ASSERT_TRUE(hears(4800, [](auto) { return true; }));
  fail_opens(2);
  sim::disconnect_audio();
  ASSERT_TRUE(eventually([&] { return rig.output().losses > 0 && rig.output().format.rate > 0; }));
  EXPECT_EQ(rig.output().backend, "aaudio");
}

TEST_F(Backends, AAudioReopensOnAnErrorOfAnyCode) {
  AudioRig rig(patient(), platform(30));
  rig.play(tone(1000));
  ASSERT_TRUE(hears_tone(1000));
  sim::disconnect_audio();
  EXPECT_TRUE(hears_tone(1000));
  EXPECT_EQ(rig.logged("lost the device: AAUDIO_ERROR_TIMEOUT"), 1) << rig.log();
}

TEST_F(Backends, AnErrorForAClosedStreamHarmsNeitherTheNextNorAnEngineThatHasGone) {
  {
    AudioRig rig(patient(), platform());
    rig.play(tone(1000));
    ASSERT_TRUE(hears_tone(1000));
    rig.system.devices().reopen_output();
    ASSERT_TRUE(eventually([&] { return rig.logged("playing on aaudio") == 2; }));
    sim::send_late_audio_error();
    ASSERT_TRUE(hears(4800, [](auto) { return true; }));
    EXPECT_EQ(rig.output().losses, 0U) << rig.log();
  }
  sim::send_late_audio_error();
}

TEST_F(Backends, AAudiosBufferStartsAtTwoBurstsAndGrowsWithEachUnderrun) {
  set_route({.burst_frames = 240});
  AudioRig rig(patient(), platform());
  rig.play(tone(1000));
  ASSERT_TRUE(hears(4800, [](auto) { return true; }));
  ASSERT_TRUE(eventually([&] { return rig.output().buffer_frames == 2 * 240; }));
  // The very first may be put down to starting up.
  std::uint64_t underruns = 0;
  const auto buffer_after_underrun = [&] {
    sim::cause_audio_underrun();
    ++underruns;
    EXPECT_TRUE(eventually([&] { return rig.output().underruns == underruns; }));
    return rig.output().buffer_frames;
  };
  const int before = buffer_after_underrun();
  EXPECT_EQ(buffer_after_underrun(), before + 240);
  EXPECT_EQ(buffer_after_underrun(), before + 2 * 240);
}

TEST_F(Backends, AChipWhoseMmapIsBrokenIsKeptOffItAndAnyOtherGetsItExclusively) {
  const auto plays_and_records = [&](int api_level) {
    const std::size_t earlier = sim::log_lines().size();
    AudioRig rig(patient(), platform(api_level));
    forget();
    rig.play(tone(1000));
    EXPECT_TRUE(hears_tone(1000));
    const auto microphone = std::make_shared<Listening>();
    rig.system.devices().start_microphone(microphone, nullptr);
    EXPECT_TRUE(eventually([&] { return microphone->loudest > 0.2F; }));
    std::string paths;
    const std::vector<std::string> lines = sim::log_lines();
    for (const std::string& line : std::span(lines).subspan(earlier))
      paths += line.substr(15) + ";";
    return paths;
  };
  const std::string usual = "an exclusive MMAP stream;a shared MMAP stream;";
  sim::set_system_property("ro.board.platform", "msmnile");
  EXPECT_EQ(plays_and_records(28), "a legacy stream;a legacy stream;");
  EXPECT_EQ(plays_and_records(29), usual);
  sim::set_system_property("ro.board.platform", "");
  for (const char* chip : {"exynos9810", "exynos990"}) {
    sim::set_system_property("ro.hardware.chipname", chip);
    sim::set_system_property("ro.build.changelist", "18000000");
    EXPECT_EQ(plays_and_records(29), "an exclusive MMAP stream;a legacy stream;");
    sim::set_system_property("ro.build.changelist", "20000000");
    EXPECT_EQ(plays_and_records(29), usual);
  }
  sim::set_system_property("ro.hardware.chipname", "");
}

TEST_F(Backends, DirectGivesEachAudibleSoundAPlayerAndReusesThem) {
  AudioRig rig(patient({"opensles-direct"}), platform());
  Mixer& mixer = rig.system.mixer();
  const Sound sound = tone(1000);
  for (int voice = 0; voice < 3; ++voice) rig.play(sound, {.gain = 0.1F, .loop = true});
  rig.play(sound, {.loop = true, .paused = true});
  ASSERT_TRUE(eventually([] { return open_outputs() >= 3; }));
  ASSERT_TRUE(hears(480, [](auto stereo) { return peak(stereo) > 0; }));
  mixer.stop_all();
  rig.system.end_frame();
  ASSERT_TRUE(hears_level(0));

  rig.play(sound, {.gain = 0.5F, .pan = 1, .pitch = 1.5F, .loop = true});
  EXPECT_TRUE(hears(480, [](auto stereo) { return peak(stereo) > 0.24F && stereo[0] == 0; }));
  mixer.stop_all();
  rig.play(sound, {.pitch = 1.5F, .loop = true});
  EXPECT_TRUE(hears_tone(1500));
  EXPECT_EQ(open_outputs(), 3);

  for (int voice = 0; voice < 40; ++voice) rig.play(sound, {.gain = 0.01F, .loop = true});
  ASSERT_TRUE(eventually([] { return open_outputs() >= 16; }));
  ASSERT_TRUE(hears(2000, [](auto) { return true; }));
  EXPECT_EQ(open_outputs(), 16);
}

TEST_F(Backends, DirectLoopsStreamedVorbisSampleForSample) {
  SKIP_WITHOUT_SHARED();
  const std::shared_ptr<File> file = *open_file(shared_path("assets/sounds/coin.ogg"));
  const std::unique_ptr<Decoder> decoder = *open_decoder(file);
  const AudioFormat format = decoder->info().format;
  constexpr int kLoopFrames = 3001;
  std::vector<float> decoded(kLoopFrames * format.channels);
  ASSERT_EQ(*decoder->read(decoded), kLoopFrames);

  set_route({.rate = format.rate});
  AudioRig rig(patient({"opensles-direct"}), platform());
  rig.play(*Sound::stream(file, LoopPoints{0, kLoopFrames}), {.pan = -1, .loop = true});
  // A feeding thread that is kept waiting leaves a gap, so compare what is not silent.
  std::vector<float> expected;
  for (int frame = 0; frame < 3 * kLoopFrames; ++frame) {
    const float sample = decoded[frame % kLoopFrames * format.channels];
    const float rounded = std::clamp(std::rint(sample / kRampStep), -32768.0F, 32767.0F);
    if (rounded != 0) expected.push_back(rounded * kRampStep);
  }
  ASSERT_GT(expected.size(), kLoopFrames);
  std::vector<float> got;
  ASSERT_TRUE(eventually([&] {
    got = heard();
    std::erase(got, 0.0F);
    return got.size() >= expected.size();
  }));
  got.resize(expected.size());
  EXPECT_TRUE(got == expected);
}

TEST_F(Backends, DirectRefusesBusesAndTapsFromTheStart) {
  AudioRig rig(patient({"opensles-direct"}), platform());
  EXPECT_TRUE(
      failed_with(rig.system.mixer().add_bus(), ErrorCode::Unsupported, "bypasses the mixer"));
  EXPECT_TRUE(failed_with(rig.system.mixer().open_tap(kMasterBus), ErrorCode::Unsupported,
                          "bypasses the mixer"));
}

class Microphone : public SimulatedPhone {
 protected:
  // Waits for what the game is told next.
  Result<int> next_news() {
    news.reset();
    EXPECT_TRUE(eventually([&] {
      rig.system.deliver_events();
      return news.has_value();
    }));
    return news.value_or(0);
  }
  void start() {
    rig.system.devices().start_microphone(input, [this](const Result<int>& rate) { news = rate; });
  }
  static bool closes() {
    return eventually([] { return sim::audio_census().microphones == 0; });
  }

  std::shared_ptr<Listening> input = std::make_shared<Listening>();
  std::optional<Result<int>> news;
  AudioRig rig{patient(), platform()};
};

TEST_F(Microphone, IsReleasedInTheBackgroundAndReopenedOnlyIfStillWanted) {
  start();
  EXPECT_EQ(*next_news(), 48000);
  ASSERT_TRUE(eventually([&] { return input->frames > 480; }));
  EXPECT_NEAR(input->loudest, 0.25, 0.01);
  EXPECT_EQ(open_outputs(), 0);

  rig.to_background();
  ASSERT_TRUE(closes());
  rig.system.set_foreground(true);
  EXPECT_EQ(*next_news(), 48000);

  rig.to_background();
  ASSERT_TRUE(closes());
  rig.system.devices().stop_microphone();
  rig.system.set_foreground(true);
  rig.play(tone(1000));
  ASSERT_TRUE(hears_tone(1000));
  EXPECT_EQ(sim::audio_census().microphones, 0);
}

TEST_F(Microphone, FollowsARouteChangeThroughFailedOpens) {
  start();
  ASSERT_EQ(*next_news(), 48000);
  set_route({.rate = 16000, .channels = 1, .burst_frames = 160});
  fail_opens(2);
  sim::disconnect_audio();
  EXPECT_EQ(*next_news(), 16000);
  EXPECT_EQ(input->started_rate, 16000);
}

TEST_F(Microphone, ARefusedPermissionIsAnErrorAndALaterGrantWorks) {
  sim::change_audio([](sim::AudioConditions& now) { now.microphone_granted = false; });
  start();
  EXPECT_TRUE(failed_with(next_news(), ErrorCode::Denied, "RECORD_AUDIO"));
  sim::change_audio([](sim::AudioConditions& now) { now.microphone_granted = true; });
  start();
  EXPECT_TRUE(succeeded(next_news()));
}

TEST_F(Microphone, APermissionWithdrawnInTheBackgroundIsAnErrorOnReturn) {
  start();
  ASSERT_TRUE(succeeded(next_news()));
  rig.to_background();
  ASSERT_TRUE(closes());
  sim::change_audio([](sim::AudioConditions& now) { now.microphone_granted = false; });
  rig.system.set_foreground(true);
  EXPECT_TRUE(failed_with(next_news(), ErrorCode::Denied, "RECORD_AUDIO"));
}

}  // namespace
}  // namespace reprise::test
