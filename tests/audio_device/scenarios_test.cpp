// The audio steps of `reprise sim`, played against the probe game, whose tone is 400 Hz.

#include <gtest/gtest.h>

#include "audio/mixer/decoder.h"
#include "audio_device/rig.h"
#include "simulator/audio/tone_meter.h"
#include "support/expect_result.h"
#include "support/process.h"

namespace reprise::test {
namespace {

const std::string kLaunch =
    "create\nstart\nresume\ninit_window 64 64\ngained_focus\nexpect sound\n";

Finished play(const TempDir& folder, const std::string& scenario,
              std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(),
               {"sim", build_path("lib/libprobe_game.so"), scenario, "--out", folder / "out"});
  return run_reprise(flags);
}

TEST(AudioScenarios, EveryFaultPassesOnEveryBackEnd) {
  for (const std::string backend : {"aaudio", "opensles", "opensles-direct"}) {
    const Finished sim = play(TempDir(), source_path("tests/audio_device/faults.scenario"),
                              {"--args=--audio=" + backend});
    EXPECT_EQ(sim.status, 0) << backend << "\n" << sim.out << sim.err;
  }
}

TEST(AudioScenarios, TheApiLevelChoosesTheBackEnd) {
  const TempDir folder;
  for (const auto& [level, api] : {std::pair("24", "opensles"), std::pair("27", "aaudio")}) {
    const std::string steps = kLaunch + "expect microphone closed\nexpect stream " + api;
    const Finished sim = play(folder, folder.write("api.scenario", steps), {"--api", level});
    EXPECT_EQ(sim.status, 0) << level << "\n" << sim.out << sim.err;
  }
}

TEST(AudioScenarios, AWrongPitchFails) {
  const TempDir folder;
  const Finished sim = play(folder, folder.write("pitch.scenario", kLaunch + "expect tone 410"));
  EXPECT_EQ(sim.status, 1);
  EXPECT_NE(sim.out.find("no tone of 410 Hz"), std::string::npos) << sim.out << sim.err;
}

TEST(AudioScenarios, ARecordingThatCannotBeWrittenFails) {
  const TempDir folder;
  const Finished sim =
      play(folder, folder.write("record.scenario", kLaunch), {"--record", folder / "no/a.wav"});
  EXPECT_NE(sim.status, 0);
  EXPECT_NE((sim.out + sim.err).find(folder / "no/a.wav"), std::string::npos) << sim.out << sim.err;
}

TEST(AudioScenarios, TheRecordingSpansRoutesAndProcesses) {
  const TempDir folder;
  const std::string steps = kLaunch + "expect tone 400\nkill\n" + kLaunch +
                            "expect tone 400\naudio_route 22050 1 256\nexpect tone 400\n";
  const Finished sim =
      play(folder, folder.write("record.scenario", steps), {"--record", folder / "a.wav"});
  ASSERT_EQ(sim.status, 0) << sim.out << sim.err;

  const Result<std::unique_ptr<Decoder>> decoder = open_decoder(*open_file(folder / "a.wav"));
  ASSERT_TRUE(succeeded(decoder));
  std::vector<float> stereo(2 * (*decoder)->info().frames);
  ASSERT_TRUE(succeeded((*decoder)->read(stereo)));
  constexpr std::size_t kOneExpectation = std::size_t{2} * 20 * 120;  // Twenty periods.
  ASSERT_GE(stereo.size(), 3 * kOneExpectation);
  sim::ToneMeter meter;
  meter.add(std::span(stereo).last(kOneExpectation + 4 * 120), (*decoder)->info().format.rate);
  EXPECT_NEAR(meter.hertz().value_or(0), 400, 4);
}

}  // namespace
}  // namespace reprise::test
