#include <gtest/gtest.h>

#include "audio/mixer/mixer_driver.h"
#include "mixer/signals.h"
#include "support/eventually.h"

namespace reprise::test {
namespace {

TEST(Voices, ASoundAtTheOutputRateComesOutSampleForSampleAndThenFinishes) {
  Mixer mixer;
  std::vector<VoiceFinished> events;
  mixer.on_finished([&](const VoiceFinished& event) { events.push_back(event); });
  const Voice voice = *mixer.play(tone(440, 1001), kExact);
  Samples expected = cosine(440, 1001);
  expected.resize(2 * 1200);
  EXPECT_EQ(advance(mixer, 1200), expected);
  EXPECT_TRUE(MixerDriver(mixer).has_events());
  mixer.deliver_events();
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].voice, voice);
  EXPECT_EQ(events[0].reason, FinishReason::Ended);
  EXPECT_FALSE(MixerDriver(mixer).has_events());
}

TEST(Voices, StartOnTheScheduledSample) {
  Mixer mixer;
  advance(mixer, 100);
  ASSERT_TRUE(mixer.play(counter(100), {.at = 1234.0 / 48000, .fade_in = 0}));
  const Samples out = advance(mixer, 2000);
  EXPECT_EQ(peak(std::span(out).first(2 * 1134)), 0);
  EXPECT_EQ(counted_frame(out[2 * 1134]), 0);
}

TEST(Voices, LoopBetweenTheLoopPointsWithNoGap) {
  Mixer mixer;
  ASSERT_TRUE(mixer.play(counter(100, LoopPoints{30, 37}), kExactLoop));
  const Samples out = advance(mixer, 500);
  for (int frame = 0; frame < 500; ++frame) {
    ASSERT_EQ(counted_frame(out[2 * frame]), frame < 30 ? frame : 30 + (frame - 30) % 7) << frame;
  }
}

TEST(Voices, PauseKeepsThePlaceAndSeekMovesIt) {
  Mixer mixer;
  const Voice voice = *mixer.play(counter(48000), kExact);
  advance(mixer, 1000);
  mixer.pause(voice);
  EXPECT_EQ(advance(mixer, 5000).back(), 0);
  EXPECT_EQ(mixer.position(voice), 1240.0 / 48000);
  mixer.resume(voice);
  EXPECT_EQ(counted_frame(advance(mixer, 1000).back()), 2239);
  mixer.seek(voice, 0.5);
  EXPECT_EQ(mixer.position(voice), 0.5);
  EXPECT_EQ(counted_frame(advance(mixer, 1240).back()), 24999);
}

TEST(Voices, ASeekJustBeforeTheEndIsNotLost) {
  Mixer mixer;
  const Voice voice = *mixer.play(counter(1000), kExact);
  advance(mixer, 990);
  mixer.seek(voice, 0);
  EXPECT_EQ(counted_frame(advance(mixer, 510).back()), 499);
}

TEST(Voices, FadesAreStraightLines) {
  Mixer mixer;
  const Voice voice = *mixer.play(constant(0.5), {.gain = 0, .loop = true});
  mixer.set_gain(voice, 1, 0.1F);
  EXPECT_NEAR(advance(mixer, 2400).back(), 0.25, 1e-3);
  EXPECT_EQ(advance(mixer, 3000).back(), 0.5);
  mixer.stop(voice, 0.1F);
  EXPECT_NEAR(advance(mixer, 1200).back(), 0.375, 1e-3);
  advance(mixer, 4000);
  mixer.commit();
  EXPECT_FALSE(mixer.playing(voice));
  ASSERT_TRUE(mixer.play(constant(0.5), {.fade_in = 0.05F}));
  EXPECT_NEAR(advance(mixer, 1200).back(), 0.25, 1e-3);
}

TEST(Voices, NothingClicks) {
  const Sound sound = tone(100);  // Its own largest step is 0.0065.
  const auto bus_with = [](const BusOptions& options) {
    return [options](Mixer& m, Voice) { ASSERT_TRUE(m.set_bus_options(kMasterBus, options)); };
  };
  const std::pair<const char*, std::function<void(Mixer&, Voice)>> rows[] = {
      {"stop", [](Mixer& m, Voice v) { m.stop(v); }},
      {"pause", [](Mixer& m, Voice v) { m.pause(v); }},
      {"steal", [&](Mixer& m, Voice) { ASSERT_TRUE(m.play(constant(0.01), {.priority = 1})); }},
      {"seek", [](Mixer& m, Voice v) { m.seek(v, 0.01); }},
      {"gain", [](Mixer& m, Voice v) { m.set_gain(v, 0); }},
      {"pan", [](Mixer& m, Voice v) { m.set_pan(v, 1); }},
      {"pitch", [](Mixer& m, Voice v) { m.set_pitch(v, 0.5F); }},
      {"game pause", [](Mixer& m, Voice) { m.set_game_paused(true); }},
      {"background",
       [](Mixer& m, Voice) { MixerDriver(m).set_silence(Silence::Background, true); }},
      {"bus gain", bus_with({.gain = 0})},
      {"low-pass", bus_with({.low_pass_hz = 20})},
      {"effect", bus_with({.effect = std::make_shared<ScaleEffect>(0)})},
  };
  for (const auto& [name, act] : rows) {
    Mixer mixer({.resampler = Resampler::Cubic, .max_voices = 1});
    const Voice voice = *mixer.play(sound, {.loop = true});
    Samples out(2);
    append(out, advance(mixer, 960));  // To a peak.
    act(mixer, voice);
    const Samples after = advance(mixer, 960);
    EXPECT_NE(after, cosine(100, 960)) << name;
    append(out, after);
    EXPECT_LT(largest_jump(out), 0.01) << name;
  }
}

TEST(Voices, AStopEndsEvenUnderAStreamOfCommands) {
  Mixer mixer;
  const Voice voice = *mixer.play(constant(0.5), kExactLoop);
  advance(mixer, 100);
  mixer.stop(voice);
  for (int frame = 0; frame < 20; ++frame) {
    mixer.set_pan(voice, static_cast<float>(frame % 2));
    advance(mixer, 16);
  }
  EXPECT_FALSE(mixer.playing(voice));
}

TEST(Voices, StaleHandlesAndBadValuesAreHarmless) {
  Mixer mixer({.max_voices = 1, .max_playing = 1});
  const Voice old = *mixer.play(constant(0.5, 10));
  advance(mixer, 100);
  const Voice voice = *mixer.play(constant(0.25), kExactLoop);
  for (const Voice stale : {old, Voice(), Voice{999999, 1}}) {
    EXPECT_FALSE(mixer.stop(stale) || mixer.pause(stale) || mixer.seek(stale, 0) ||
                 mixer.set_gain(stale, 0) || mixer.position(stale));
  }
  EXPECT_FALSE(mixer.set_gain(voice, NAN) || mixer.set_pitch(voice, 0) || mixer.set_pan(voice, 2) ||
               mixer.seek(voice, INFINITY) || mixer.set_listener({.forward = {0, 1, 0}}));
  EXPECT_TRUE(failed_with(mixer.play(Sound()), ErrorCode::InvalidArgument, "empty"));
  EXPECT_TRUE(
      failed_with(mixer.play(constant(1), {.pitch = NAN}), ErrorCode::InvalidArgument, "pitch"));
  EXPECT_EQ(advance(mixer, 500).back(), 0.25);
}

TEST(Voices, PriorityThenLoudnessDecideAndTheUnheardKeepTheirPlace) {
  Mixer mixer({.max_voices = 1});
  ASSERT_TRUE(mixer.play(counter(20000), kExact));
  ASSERT_TRUE(mixer.play(constant(0.9, 2000), kExact));
  ASSERT_TRUE(mixer.play(constant(0.01, 1000), {.priority = 1, .fade_in = 0}));
  EXPECT_EQ(advance(mixer, 900), cosine(0, 900, {}, 0.01));
  EXPECT_EQ(mixer.stats().heard, 1);
  EXPECT_EQ(advance(mixer, 1000).back(), 0.9F);
  EXPECT_EQ(counted_frame(advance(mixer, 1100).back()), 2999);
}

TEST(Voices, AStoppedVoiceGivesUpItsPlaceAtOnce) {
  Mixer mixer({.max_voices = 1});
  const Voice loud = *mixer.play(constant(0.5), {.pan = -1, .loop = true});
  advance(mixer, 400);
  mixer.stop(loud);
  ASSERT_TRUE(mixer.play(constant(0.125), {.pan = 1, .fade_in = 0}));
  const Samples out = advance(mixer, 241);
  EXPECT_EQ(Samples(&out[0], &out[2]), (Samples{0.5, 0.125}));
  EXPECT_EQ(Samples(out.end() - 2, out.end()), (Samples{0, 0.125}));
}

TEST(Voices, PanAndDistanceFollowTheListener) {
  Mixer mixer;
  const Voice voice = *mixer.play(tone(0, 100, {48000, 1}, 1),
                                  {.loop = true, .emitter = Emitter{.position = {4, 0, 0}}});
  const auto expect_sides = [&](double left, double right) {
    const Samples out = advance(mixer, 500);
    EXPECT_NEAR(out[998], left, 1e-5);
    EXPECT_NEAR(out[999], right, 1e-5);
  };
  expect_sides(0, 0.25);
  mixer.set_listener({.position = {2, 0, 0}, .forward = {0, 0, 5}});
  expect_sides(0.5, 0);
  mixer.set_position(voice, {2, 0, 0});
  expect_sides(std::sqrt(0.5), std::sqrt(0.5));
  mixer.set_position(voice, {200, 0, 0});
  expect_sides(0, 0);
}

TEST(Voices, AGeneratorPlaysUntilItRunsOutAndCannotPoisonTheMix) {
  Mixer mixer;
  const Voice voice = *mixer.play(std::make_shared<ConstantGenerator>(0.25F, 1000), kExact);
  ASSERT_TRUE(mixer.play(std::make_shared<ConstantGenerator>(NAN)));
  Samples expected(2 * 1000, 0.25F);
  expected.resize(2 * 1100);
  EXPECT_EQ(advance(mixer, 1100), expected);
  mixer.commit();
  EXPECT_FALSE(mixer.playing(voice));
}

TEST(Commands, NothingIsHeardBeforeTheCommit) {
  Mixer mixer;
  ASSERT_TRUE(mixer.play(constant(0.25), kExact));
  Samples out(64);
  mixer.render(out);
  EXPECT_EQ(peak(out), 0);
  ASSERT_TRUE(mixer.play(constant(0.5), kExact));
  EXPECT_EQ(advance(mixer, 1)[0], 0.75);
}

TEST(Commands, AFullMixerSaysSoAndNoStopIsLostWhileTheCallbackStalls) {
  Mixer mixer({.max_voices = 4, .max_playing = 8});
  const Sound sound = constant(0.1);
  std::vector<Voice> voices(8);
  for (Voice& voice : voices) voice = *mixer.play(sound, kExactLoop);
  advance(mixer, 100);
  EXPECT_TRUE(failed_with(mixer.play(sound), ErrorCode::Full, "max_playing"));
  for (int frame = 0; frame < 10000; ++frame) {
    mixer.set_gain(voices[frame % 8], 0.5F);
    if (frame == 5000) mixer.stop_all();
    mixer.commit();
  }
  EXPECT_EQ(advance(mixer, 500).back(), 0);
  mixer.commit();
  EXPECT_EQ(mixer.stats().playing, 0);
}

TEST(Commands, DoNotPileUpWithNoDevice) {
  Mixer mixer({.max_voices = 2, .max_playing = 2});
  MixerDriver(mixer).set_running(false);
  EXPECT_FALSE(MixerDriver(mixer).has_played());
  const Sound sound = constant(0.5);
  for (int frame = 0; frame < 1000; ++frame) {
    const Result<Voice> voice = mixer.play(sound);
    ASSERT_TRUE(succeeded(voice));
    mixer.commit();
    mixer.stop(*voice, 1);
    mixer.commit();
  }
  EXPECT_EQ(mixer.stats().playing, 0);
  EXPECT_TRUE(MixerDriver(mixer).has_played());
}

TEST(Silences, AreSeparateAndHoldTheClockAndTheSchedule) {
  Mixer mixer;
  MixerDriver driver(mixer);
  ASSERT_TRUE(mixer.play(counter(4800), {.at = 0.02, .fade_in = 0}));
  driver.set_silence(Silence::Background, true);
  driver.set_silence(Silence::FocusLoss, true);
  EXPECT_EQ(peak(advance(mixer, 2000)), 0);
  driver.set_silence(Silence::Background, false);
  EXPECT_EQ(peak(advance(mixer, 2000)), 0);
  EXPECT_EQ(mixer.time(), 0);
  driver.set_silence(Silence::FocusLoss, false);
  EXPECT_EQ(counted_frame(advance(mixer, 961).back()), 0);
}

TEST(Silences, AnEffectPlayedMeanwhileExpiresAndALoopWaits) {
  Mixer mixer;
  MixerDriver(mixer).set_running(false);
  MixerDriver(mixer).set_silence(Silence::FocusLoss, true);
  std::optional<FinishReason> reason;
  mixer.on_finished([&](const VoiceFinished& event) { reason = event.reason; });
  ASSERT_TRUE(mixer.play(constant(0.5)));
  const Voice loop = *mixer.play(constant(0.5), kExactLoop);
  ASSERT_TRUE(eventually([&] {
    mixer.commit();
    mixer.deliver_events();
    return reason.has_value();
  }));
  EXPECT_EQ(reason, FinishReason::Expired);
  EXPECT_TRUE(mixer.playing(loop));
}

TEST(Output, VoicesKeepPlaceAndPitchWhenItChanges) {
  Mixer mixer({.resampler = Resampler::Linear});
  ASSERT_TRUE(mixer.play(counter(48000), kExact));
  advance(mixer, 1000);
  ASSERT_TRUE(mixer.set_output({24000, 6}));
  Samples out(6 * 101, 1);
  mixer.render(out);
  EXPECT_EQ(counted_frame(out[600]), 1200);
  EXPECT_EQ(peak(std::span(out).last(4)), 0);
  ASSERT_TRUE(mixer.set_output({48000, 1}));
  mixer.render(out);
  EXPECT_EQ(counted_frame(out[10]), 1212);
  EXPECT_NEAR(mixer.time(), (1202 + 606) / 48000.0, 1e-12);
  EXPECT_TRUE(failed_with(mixer.set_output({0, 2}), ErrorCode::InvalidArgument));
}

TEST(Direct, ListsTheHeardAndRefusesWhatNeedsAMixer) {
  Mixer mixer({.max_voices = 1});
  MixerDriver driver(mixer);
  driver.set_direct(true);
  EXPECT_TRUE(failed_with(mixer.add_bus(), ErrorCode::Unsupported, "buses"));
  EXPECT_TRUE(failed_with(mixer.open_tap(kMasterBus), ErrorCode::Unsupported, "taps"));
  ASSERT_TRUE(mixer.play(constant(0.1)));
  const Voice loud = *mixer.play(constant(0.9), {.gain = 0.5F, .pan = 1});
  mixer.commit();
  std::vector<DirectVoice> heard;
  driver.advance_direct(1000, heard);
  ASSERT_EQ(heard.size(), 1U);
  EXPECT_EQ(std::tuple(heard[0].voice, heard[0].frame, heard[0].gain, heard[0].pan),
            std::tuple(loud, 1000, 0.5F, 1.0F));
}

}  // namespace
}  // namespace reprise::test
