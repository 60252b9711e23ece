#include <gtest/gtest.h>

#include <cstring>

#include "mixer/wav_bytes.h"
#include "support/process.h"

namespace reprise::test {
namespace {

class MixCommand : public testing::Test {
 protected:
  Finished run_mix(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"mix", "-o", output});
    return run_reprise(arguments);
  }

  Samples mix(const std::vector<std::string>& arguments) {
    const Finished finished = run_mix(arguments);
    EXPECT_EQ(finished.status, 0) << finished.err;
    const std::string bytes = read_file(output);
    const std::size_t start = bytes.find("data") + 8;
    Samples samples((bytes.size() - start) / sizeof(float));
    std::memcpy(samples.data(), &bytes[start], bytes.size() - start);
    EXPECT_EQ(Sound::load(file_of(bytes))->frames(), std::ssize(samples) / 2);
    return samples;
  }

  TempDir folder;
  std::string output = folder / "out.wav";
  std::string stereo = folder.write("stereo.wav", wav_bytes(cosine(440, 1001)));
  std::string mono = folder.write("mono.wav", wav_bytes(cosine(300, 4410, {44100, 1}), {44100, 1}));
};

TEST_F(MixCommand, AStereoFileComesOutSampleForSample) {
  EXPECT_EQ(mix({stereo, "--no-limiter"}), cosine(440, 1001));
  EXPECT_EQ(mix({mono}).size(), 2U * 4800);
  EXPECT_EQ(mix({mono, "--rate", "22050", "--seconds", "2"}).size(), 2U * 44100);
}

TEST_F(MixCommand, ALongFileIsStreamedAndMayBeItsOwnOutput) {
  Samples samples(4'400'000, 0.25F);
  samples.back() = 0.5F;
  folder.write("out.wav", wav_bytes(samples));
  EXPECT_TRUE(mix({output}) == samples);
}

TEST_F(MixCommand, CuesSetEachSoundAndMayBeSavedByNotepad) {
  const std::string cues =
      folder.write("cues.json",
                   "\xEF\xBB\xBF[\r\n"
                   R"({"file": "stereo.wav", "gain": 0.5, "pan": -1, "at": 0.01}])"
                   "\r\n");
  const Samples out = mix({"--cues", cues});
  ASSERT_EQ(out.size(), 2U * 1481);
  EXPECT_EQ(Samples(&out[958], &out[962]), (Samples{0, 0, 0.25F, 0}));
}

TEST_F(MixCommand, ACuesFileOfTheFirstReleasePlaysAsItDid) {
  const std::string cues =
      folder.write("cues.json", read_file(source_path("tests/mixer/samples/release1-cues.json")));
  folder.write("coin.wav", wav_bytes(Samples(2 * 480, 0.5F)));
  folder.write("engine.wav", wav_bytes(Samples(2 * 480, 0.125F)));
  const Samples out = mix({"--cues", cues, "--seconds", "0.1", "--resampler", "linear"});
  ASSERT_EQ(out.size(), 2U * 4800);
  EXPECT_EQ(Samples(&out[4798], &out[4802]), (Samples{0.125F, 0.125F, 0.375F, 0.125F}));
  EXPECT_EQ(out.back(), 0.125F);
}

TEST_F(MixCommand, CuesMayComeInAnyOrderAndOutnumberTheVoices) {
  constexpr int kCues = MixerSettings::kCountLimit + 1;
  folder.write("tick.wav", wav_bytes({0.5F, 0.25F}));
  const auto cues_apart = [&](double seconds) {
    std::string text;
    for (int cue = kCues; cue-- > 0;) {
      text += R"(,{"file": "tick.wav", "at": )" + std::to_string(cue * seconds) + "}\n";
    }
    return folder.write("cues.json", text.replace(0, 1, "[") + "]");
  };
  const Samples out = mix({"--cues", cues_apart(0.000125), "--voices", "1"});
  ASSERT_EQ(out.size(), 2U * (6 * (kCues - 1) + 1));
  for (std::size_t frame = 0; frame < out.size() / 2; ++frame) {
    ASSERT_EQ(out[2 * frame], frame % 6 == 0 ? 0.5 : 0) << frame;
  }
  EXPECT_NE(run_mix({"--cues", cues_apart(0)}).err.find(":16385: more than 16384 sounds"),
            std::string::npos);
}

TEST_F(MixCommand, TheBlockSizeDoesNotChangeTheBytes) {
  const std::string cues = folder.write("cues.json", R"([
      {"file": "mono.wav", "gain": 3, "pitch": 1.3, "loop": true},
      {"file": "stereo.wav", "gain": 9, "at": 0.013}, {"file": "mono.wav", "pan": 0.4, "pitch": 0.6}])");
  const auto with = [&](const char* block, const char* resampler, const char* voices) {
    return mix({"--cues", cues, "--seconds", "0.3", "--block", block, "--resampler", resampler,
                "--voices", voices});
  };
  const Samples usual = with("192", "sinc", "2");
  for (const char* block : {"192", "1", "441", "100000"})
    EXPECT_TRUE(with(block, "sinc", "2") == usual) << block;
  EXPECT_FALSE(with("192", "linear", "2") == usual);
  EXPECT_FALSE(with("192", "sinc", "3") == usual);
  EXPECT_LE(peak(usual), 1);
}

TEST_F(MixCommand, BadInputGetsOneLineAndLeavesTheOutputAlone) {
  folder.write("out.wav", "earlier work");
  const auto expect_refused = [&](const std::vector<std::string>& arguments, const char* cause) {
    const Finished finished = run_mix(arguments);
    EXPECT_EQ(finished.status, 2) << cause;
    EXPECT_NE(finished.err.find(cause), std::string::npos) << finished.err;
    EXPECT_EQ(std::ranges::count(finished.err, '\n'), 1) << finished.err;
    EXPECT_EQ(read_file(output), "earlier work");
  };
  expect_refused({}, "name a sound");
  expect_refused({folder / "none.wav"}, "none.wav");
  expect_refused({folder.write("cut.wav", read_file(stereo).substr(0, 999))},
                 "cut.wav: the file is truncated");
  expect_refused({folder.write("junk.mp3", "\xFF\xFB\x90" + std::string(3000, 'x'))}, "junk.mp3: ");
  expect_refused({stereo, "--block", "0"}, "--block");
  expect_refused({stereo, "--seconds", "1e9"}, "at most");
  const std::pair<std::string, const char*> rows[] = {
      {"", "c.json: the file is empty"},
      {"[]", "no cue"},
      {"{}", "c.json:1: expected an array"},
      {std::string(100000, '['), "expected an array"},
      {"[\n{\"file\": \"mono.wav\",}]", "c.json:2: not valid JSON"},
      {"[\n\n{\"file\": \"mono.wav\", \"pan\": 2}]",
       "c.json:3: \"pan\" must be a number from -1 to 1"},
      {R"([{"file": "mono.wav", "volume": 1}])", "unknown key \"volume\""},
      {R"([{"file": "mono.wav", "at": 1, "at": 2}])", "twice"},
      {R"([{"file": "mono.wav", "loop": true}])", "--seconds"},
      {R"([{"file": "mono.wav", "pan": [1]}])", "from -1 to 1, not an array"},
      {R"([{"file": "mono.wav\u0000.ogg"}])", "must be a path"},
      {R"([{"gain": 1}])", "no \"file\""},
  };
  for (const auto& [text, cause] : rows)
    expect_refused({"--cues", folder.write("c.json", text)}, cause);
}

}  // namespace
}  // namespace reprise::test
