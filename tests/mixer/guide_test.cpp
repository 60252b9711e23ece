// The samples in docs/audio.md.

#include <gtest/gtest.h>

#include "mixer/wav_bytes.h"

namespace reprise::test {
namespace {

Result<> start_level(Mixer& mixer, const std::shared_ptr<File>& music_file,
                     const std::shared_ptr<File>& line_file) {
  const Result<Sound> music = Sound::stream(music_file);
  const Result<Sound> line = Sound::load(line_file);
  if (!music) return music.error();
  if (!line) return line.error();

  const Bus speech = *mixer.add_bus();
  const Bus score = *mixer.add_bus(kMasterBus, {.ducking = Ducking{.by = speech}});
  const Result<Voice> theme = mixer.play(*music, {.loop = true, .bus = score, .fade_in = 2});
  const Result<Voice> hello = mixer.play(*line, {.bus = speech, .at = mixer.time() + 0.5});
  if (!theme) return theme.error();
  if (!hello) return hello.error();
  return {};
}

TEST(Guide, TheSamplesPlay) {
  const auto file = file_of(wav_bytes(cosine(440, 4800)));
  Samples buffer(2 * 4410);

  Mixer mixer({.max_voices = 32});
  const Result<> output = mixer.set_output({.rate = 44100, .channels = 2});

  ASSERT_TRUE(succeeded(output));
  ASSERT_TRUE(succeeded(start_level(mixer, file, file)));

  // Once a frame, on the game's thread:
  mixer.commit();
  mixer.deliver_events();

  // In the device's callback:
  mixer.render(buffer);

  EXPECT_NEAR(peak(buffer), 0.025, 0.002);
}

}  // namespace
}  // namespace reprise::test
