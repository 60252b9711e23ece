#include <gtest/gtest.h>

#include "mixer/signals.h"

namespace reprise::test {
namespace {

TEST(Buses, GainsMultiplyDownTheTreeAndStopAllFollowsIt) {
  Mixer mixer;
  const Bus parent = *mixer.add_bus(kMasterBus, {.gain = 0.5F});
  const Bus other = *mixer.add_bus();
  const Bus child = *mixer.add_bus(parent, {.gain = 0.25F});
  ASSERT_TRUE(mixer.play(constant(1), {.bus = child, .fade_in = 0}));
  ASSERT_TRUE(mixer.play(constant(0.5), {.bus = other, .fade_in = 0}));
  EXPECT_EQ(advance(mixer, 1)[0], 0.625);
  mixer.stop_all(parent);
  EXPECT_EQ(advance(mixer, 500).back(), 0.5);
  EXPECT_TRUE(failed_with(mixer.add_bus(Bus{9, 1}), ErrorCode::InvalidArgument));
  for (int count = 4; count < Mixer::kMaxBuses; ++count) ASSERT_TRUE(mixer.add_bus());
  EXPECT_TRUE(failed_with(mixer.add_bus(), ErrorCode::Full));
}

TEST(Buses, AFadeStartsFromTheGainSetJustBeforeIt) {
  Mixer mixer;
  ASSERT_TRUE(mixer.play(constant(0.5), kExactLoop));
  Samples out = advance(mixer, 100);
  ASSERT_TRUE(mixer.set_bus_options(kMasterBus, {.gain = 0}));
  ASSERT_TRUE(mixer.set_bus_options(kMasterBus, {.gain = 1}, 0.1F));
  append(out, advance(mixer, 1200));
  EXPECT_NEAR(out.back(), 0.125, 1e-3);
  EXPECT_LT(largest_jump(out), 0.003);
  EXPECT_EQ(advance(mixer, 4000).back(), 0.5);
}

TEST(Buses, TheLowPassIsASecondOrderButterworth) {
  for (const auto& [hertz, decibels] : {std::pair(50, 0.0), {500, -3.0}, {2000, -24.2}}) {
    Mixer mixer;
    ASSERT_TRUE(mixer.set_bus_options(kMasterBus, {.low_pass_hz = 500}));
    ASSERT_TRUE(mixer.play(tone(hertz), kExact));
    advance(mixer, 2400);
    EXPECT_NEAR(20 * std::log10(peak(advance(mixer, 2400)) / 0.5), decibels, 0.15) << hertz;
  }
}

TEST(Buses, MusicDucksUnderSpeechAndComesBack) {
  Mixer mixer;
  const Bus speech = *mixer.add_bus();
  const Bus music = *mixer.add_bus(kMasterBus, {.ducking = Ducking{.by = speech, .release = 0.1F}});
  ASSERT_TRUE(mixer.play(constant(0.5), {.loop = true, .bus = music}));
  EXPECT_EQ(advance(mixer, 1000).back(), 0.5);
  ASSERT_TRUE(mixer.play(constant(0.0625), {.bus = speech}));
  const Samples ducked = advance(mixer, 4000);
  EXPECT_EQ(ducked.back(), 0.125 + 0.0625);
  EXPECT_LT(largest_jump(ducked), 0.001);
  EXPECT_EQ(advance(mixer, 7000).back(), 0.5);
}

TEST(Buses, TheLimiterScalesALoudToneInPlaceOfClippingItAndLetsGo) {
  Mixer mixer;
  ASSERT_TRUE(mixer.play(tone(100, 4800, {}, 4), kExact));
  ASSERT_TRUE(mixer.play(constant(0.5), {.loop = true, .at = 0.1}));
  const Samples out = advance(mixer, 4800);
  EXPECT_LE(peak(out), 1);
  const Samples expected = cosine(100, 4800, {}, 1);
  for (std::size_t index = 0; index < out.size(); ++index)
    ASSERT_NEAR(out[index], expected[index], 1e-6);
  EXPECT_EQ(advance(mixer, 96000).back(), 0.5);

  Mixer unlimited({.limiter = false});
  ASSERT_TRUE(unlimited.play(constant(4), kExact));
  EXPECT_EQ(advance(unlimited, 1)[0], 4);
}

TEST(Buses, AnEffectIsCrossfadedAndFreedByTheGameThread) {
  Mixer mixer;
  auto effect = std::make_shared<ScaleEffect>(0.5F);
  const std::weak_ptr<AudioEffect> first = effect;
  const Bus bus = *mixer.add_bus(kMasterBus, {.effect = std::move(effect)});
  ASSERT_TRUE(mixer.play(constant(0.5), {.bus = bus, .fade_in = 0}));
  Samples out = advance(mixer, 100);
  EXPECT_EQ(out[0], 0.25);
  ASSERT_TRUE(mixer.set_bus_options(bus, {.effect = std::make_shared<ScaleEffect>(-1)}));
  append(out, advance(mixer, 1500));
  EXPECT_EQ(out.back(), -0.5);
  EXPECT_LT(largest_jump(out), 0.005);
  EXPECT_FALSE(first.expired());
  mixer.commit();
  EXPECT_TRUE(first.expired());
}

TEST(Buses, ATapHandsOverThatBusAlone) {
  Mixer mixer;
  const Bus bus = *mixer.add_bus();
  ASSERT_TRUE(mixer.open_tap(bus));
  ASSERT_TRUE(mixer.play(tone(440), {.bus = bus, .fade_in = 0}));
  ASSERT_TRUE(mixer.play(constant(0.25)));
  advance(mixer, 700);
  Samples tapped(2 * 1000);
  tapped.resize(2 * mixer.read_tap(bus, tapped));
  EXPECT_EQ(tapped, cosine(440, 700));
  mixer.close_tap(bus);
  advance(mixer, 100);
  EXPECT_EQ(mixer.read_tap(bus, tapped), 0U);
}

TEST(Buses, OnlyChosenOnesPlayThroughAGamePause) {
  Mixer mixer;
  const Bus menu = *mixer.add_bus(kMasterBus, {.plays_while_paused = true});
  ASSERT_TRUE(mixer.play(constant(0.5), {.loop = true, .bus = *mixer.add_bus(menu)}));
  ASSERT_TRUE(mixer.play(counter(10000)));
  mixer.pause(*mixer.play(constant(0.25)));
  advance(mixer, 1000);
  mixer.set_game_paused(true);
  EXPECT_EQ(advance(mixer, 5000).back(), 0.5);
  mixer.set_game_paused(false);
  EXPECT_EQ(counted_frame(advance(mixer, 1000).back() - 0.5F), 2239);
}

Samples busy_scene(Resampler resampler, const std::vector<std::size_t>& blocks) {
  Mixer mixer({.resampler = resampler, .max_voices = 4});
  EXPECT_TRUE(mixer.set_output({44100, 2}));
  const Bus lead = *mixer.add_bus(kMasterBus, {.low_pass_hz = 3000});
  const Bus rest = *mixer.add_bus(kMasterBus, {.ducking = Ducking{.by = lead}});
  std::vector<Voice> voices;
  for (int index = 0; index < 12; ++index) {
    const auto n = static_cast<float>(index);
    voices.push_back(*mixer.play(
        tone(100 + 170 * index, 300 + 211 * index, {index % 3 == 0 ? 44100 : 48000, 1 + index % 2}),
        {.gain = 1 + n / 7,
         .pan = n / 6 - 1,
         .pitch = index % 4 == 0 ? 1 : n / 3,
         .loop = index % 3 == 0,
         .bus = index % 5 == 0 ? lead : rest,
         .at = index * 0.0047,
         .fade_in = n / 500}));
  }
  Samples out;
  std::size_t turn = 0;
  for (int part = 0; part < 4; ++part) {
    mixer.commit();
    for (std::size_t left = 1501; left > 0;) {
      Samples block(2 * std::min(left, blocks[turn++ % blocks.size()]));
      mixer.render(block);
      left -= block.size() / 2;
      append(out, block);
    }
    mixer.set_pitch(voices[9], 0.7F + static_cast<float>(part));
    mixer.set_gain(voices[6], 0.5F * static_cast<float>(part), 0.02F);
    mixer.seek(voices[11], 0.001);
    mixer.stop(voices[3 * part], 0.011F);
    EXPECT_TRUE(mixer.set_bus_options(
        lead, {.low_pass_hz = 500.0F * static_cast<float>(part), .gain = 0.7F}));
  }
  return out;
}

TEST(Blocks, UnevenCallbacksGiveTheSameSamplesAsOneLongRender) {
  for (const Resampler resampler : {Resampler::Linear, Resampler::Cubic, Resampler::Sinc}) {
    const Samples whole = busy_scene(resampler, {100000});
    EXPECT_GT(peak(whole), 0.99);
    EXPECT_TRUE(busy_scene(resampler, {1, 96, 192, 441, 1024}) == whole);
    EXPECT_TRUE(busy_scene(resampler, {1}) == whole);
  }
}

TEST(Blocks, DoNotChangeALoopThatIsShorterThanTheFilter) {
  for (const LoopPoints loop : {LoopPoints{0, 5}, LoopPoints{30, 33}}) {
    const auto in_blocks_of = [&](std::size_t block) {
      Mixer mixer;
      EXPECT_TRUE(mixer.play(counter(40, loop), {.pitch = 1.5F, .loop = true, .fade_in = 0}));
      return advance(mixer, 100, block);
    };
    EXPECT_TRUE(in_blocks_of(1) == in_blocks_of(100)) << loop.begin;
  }
}

TEST(Blocks, DoNotChangeAFadeWhoseSoundRunsOutDuringASeek) {
  const auto in_blocks_of = [](std::size_t block) {
    Mixer mixer;
    const Voice voice = *mixer.play(constant(0.5, 300), {.fade_in = 0.1F});
    advance(mixer, 200, block);
    mixer.seek(voice, 0);
    return advance(mixer, 400, block);
  };
  EXPECT_TRUE(in_blocks_of(1) == in_blocks_of(400));
}

}  // namespace
}  // namespace reprise::test
