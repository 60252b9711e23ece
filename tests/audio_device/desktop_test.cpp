// SDL against a private PulseAudio server, and recording.

#include <gtest/gtest.h>

#include <cstdlib>
#include <thread>

#include "audio/mixer/decoder.h"
#include "audio_device/pulse_server.h"
#include "audio_device/rig.h"
#include "desktop/audio/desktop_audio.h"
#include "support/eventually.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

using namespace std::chrono_literals;

void set_env(const std::vector<std::string>& pairs) {
  for (const std::string& pair : pairs) {
    const std::size_t equals = pair.find('=');
    setenv(pair.substr(0, equals).c_str(), pair.substr(equals + 1).c_str(), 1);
  }
}

std::vector<float> read_wav(const std::string& path) {
  const Result<std::unique_ptr<Decoder>> decoder = open_decoder(*open_file(path));
  EXPECT_TRUE(succeeded(decoder));
  if (!decoder) return {};
  EXPECT_EQ((*decoder)->info().format, (AudioFormat{48000, 2}));
  std::vector<float> stereo(2 * (*decoder)->info().frames);
  EXPECT_EQ(2 * *(*decoder)->read(stereo), stereo.size());
  return stereo;
}

void play_to_the_end(AudioRig& rig, const std::vector<float>& stereo) {
  const Voice voice = rig.play(sound_of(stereo), {.fade_in = 0});
  ASSERT_TRUE(eventually([&] {
    rig.system.deliver_events();
    return !rig.system.mixer().playing(voice);
  }));
}

// A thread that has just been told to sleep may still be on its way there.
bool falls_completely_still() {
  return eventually(
      [] {
        const long before = context_switches();
        std::this_thread::sleep_for(1200ms);  // Longer than any retry.
        return context_switches() == before;
      },
      10s);
}

class DesktopAudio : public testing::Test {
 protected:
  DesktopAudio() { set_env(pulse.env()); }
  bool hears_tone() const {
    return eventually([&] { return pulse.peak(50) > 0.9F * kToneLevel; });
  }

  PulseServer pulse;
};

TEST_F(DesktopAudio, SoundComesBackAfterTheServerIsKilledAndRestarted) {
  AudioRig rig({}, *desktop_audio_platform({}));
  const Voice voice = rig.play(tone(440));
  ASSERT_TRUE(hears_tone()) << rig.log();
  for (const std::uint64_t kills : {1U, 2U}) {
    pulse.kill();
    ASSERT_TRUE(eventually([&] { return rig.output().losses == kills; })) << rig.log();
    // The second time it stays away for so long that the null device takes over.
    ASSERT_TRUE(eventually([&] { return kills == 1 || rig.output().backend == "null"; }));
    pulse.start();
    ASSERT_TRUE(hears_tone()) << rig.log();
  }
  EXPECT_TRUE(rig.system.mixer().playing(voice));
}

TEST_F(DesktopAudio, PausedIsSilentAndStillAndTheEndLeavesNothing) {
  const int threads = thread_count();
  const int descriptors = descriptor_count();
  {
    AudioRig rig({}, *desktop_audio_platform({}));
    rig.play(tone(440));
    ASSERT_TRUE(hears_tone());
    rig.to_background();
    EXPECT_TRUE(eventually([&] { return pulse.peak(50) == 0; }));
    EXPECT_TRUE(falls_completely_still());
    rig.system.set_foreground(true);
    EXPECT_TRUE(hears_tone());
  }
  EXPECT_TRUE(eventually([&] { return thread_count() == threads; }));
  EXPECT_EQ(descriptor_count(), descriptors);
}

TEST_F(DesktopAudio, TheMicrophoneHearsTheSpeakerAlsoAfterARestart) {
  AudioRig rig({}, *desktop_audio_platform({}));
  const auto microphone = std::make_shared<Listening>();
  rig.system.devices().start_microphone(microphone, nullptr);
  rig.play(tone(440));
  ASSERT_TRUE(eventually([&] { return microphone->loudest > 0.9F * kToneLevel; })) << rig.log();

  rig.to_background();
  pulse.kill();
  pulse.start();
  microphone->loudest = 0;
  rig.system.set_foreground(true);
  EXPECT_TRUE(eventually([&] { return microphone->loudest > 0.9F * kToneLevel; })) << rig.log();
}

TEST_F(DesktopAudio, RecordsWhatTheSoundCardPlays) {
  const TempDir folder;
  const std::vector<float> ramp = counting_ramp(4800);
  {
    AudioRig rig({}, *desktop_audio_platform({.record_path = folder / "out.wav"}));
    play_to_the_end(rig, ramp);
    EXPECT_EQ(rig.output().backend, "sdl");
  }
  EXPECT_TRUE(trimmed(read_wav(folder / "out.wav")) == ramp);
}

TEST(NoSoundCard, IsOneMessageAndTheNullDevice) {
  const TempDir folder;
  set_env({"SDL_AUDIODRIVER=alsa", "ALSA_CONFIG_PATH=" + folder.write("empty.conf", "")});
  testing::internal::CaptureStderr();
  AudioRig rig({}, *desktop_audio_platform({}));
  play_to_the_end(rig, counting_ramp(480));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(rig.output().backend, "null");
  EXPECT_EQ(rig.logged("sdl: no sound card"), 1) << rig.log();
  rig.to_background();
  EXPECT_TRUE(falls_completely_still());
}

TEST(Recording, IsWholeAfterAPauseAndGoesOnAfterAQuit) {
  const TempDir folder;
  const std::string path = folder / "out.wav";
  const int descriptors = descriptor_count();
  const auto platform = *desktop_audio_platform({.headless = true, .record_path = path});
  EXPECT_TRUE(read_file(path).starts_with("RIFF"));
  const std::vector<float> ramp = counting_ramp(4800);
  std::size_t earlier = 0;
  for (int life = 0; life < 3; ++life) {
    AudioRig rig({}, platform);
    play_to_the_end(rig, ramp);
    rig.to_background();
    ASSERT_TRUE(eventually([&] { return rig.output().backend.empty(); }));
    const std::vector<float> all = read_wav(path);
    ASSERT_GT(all.size(), earlier);
    EXPECT_TRUE(trimmed(std::span(all).subspan(earlier)) == ramp) << "life " << life;
    earlier = all.size();
  }
  EXPECT_EQ(descriptor_count(), descriptors);
}

TEST(Recording, AnUnwritablePathIsAnErrorAtOnce) {
  const TempDir folder;
  for (const std::string& path : {folder / "missing/out.wav", folder.path()}) {
    EXPECT_TRUE(failed_with(desktop_audio_platform({.headless = true, .record_path = path}),
                            ErrorCode::Io, path + ": cannot record"));
  }
}

}  // namespace
}  // namespace reprise::test
