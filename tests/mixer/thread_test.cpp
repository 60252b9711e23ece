#include <gtest/gtest.h>

#include <atomic>
#include <filesystem>
#include <mutex>
#include <thread>

#include "audio/mixer/mixer_driver.h"
#include "mixer/wav_bytes.h"
#include "support/eventually.h"
#include "support/joining_thread.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

// A file whose reads can be held up, or made to fail.
class FickleFile final : public File {
 public:
  explicit FickleFile(const Samples& samples) : file_(file_of(wav_bytes(samples))) {}

  const std::string& name() const override { return file_->name(); }
  std::uint64_t size() const override { return file_->size(); }
  Result<Bytes> map() const override { return file_->map(); }
  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into) const override {
    const std::lock_guard lock(stall);
    if (broken) return Error{ErrorCode::Io, "sound: the disk is gone"};
    return file_->read(offset, into);
  }

  mutable std::mutex stall;
  std::atomic<bool> broken = false;

 private:
  std::shared_ptr<File> file_;
};

Samples callback(Mixer& mixer, std::size_t frames) {
  Samples out(2 * frames);
  mixer.render(out);
  return out;
}

// Empty if there is no such thread.
std::string streaming_thread_status() {
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    std::string status = read_file(task.path() / "status");
    if (status.starts_with("Name:\treprise-stream")) return status;
  }
  return {};
}

TEST(Streaming, ASlowFileFadesOutIsCountedAndGoesOn) {
  const auto file = std::make_shared<FickleFile>(cosine(100, 48000));
  Mixer mixer;
  ASSERT_TRUE(mixer.play(*Sound::stream(file), {.loop = true}));
  mixer.commit();
  std::unique_lock stalled(file->stall);
  Samples out = callback(mixer, 20000);
  EXPECT_EQ(out.back(), 0);
  EXPECT_EQ(mixer.stats().stream_underruns, 1U);
  stalled.unlock();
  ASSERT_TRUE(eventually([&] {
    append(out, callback(mixer, 480));
    return peak(std::span(out).last(960)) > 0.49;
  }));
  EXPECT_LT(largest_jump(out), 0.01);
}

TEST(Streaming, AReadErrorFadesTheVoiceOutAndFinishesItWithTheCause) {
  const auto file = std::make_shared<FickleFile>(cosine(0, 48000));
  Mixer mixer;
  std::optional<VoiceFinished> finished;
  mixer.on_finished([&](const VoiceFinished& event) { finished = event; });
  ASSERT_TRUE(mixer.play(*Sound::stream(file), {.loop = true}));
  mixer.commit();
  file->broken = true;
  Samples out;
  ASSERT_TRUE(eventually([&] {
    append(out, callback(mixer, 1000));
    mixer.deliver_events();
    return finished.has_value();
  }));
  append(out, callback(mixer, 1));
  EXPECT_EQ(peak(out), 0.5);
  EXPECT_LT(largest_jump(out), 0.01);
  ASSERT_EQ(finished->reason, FinishReason::Failed);
  EXPECT_EQ(finished->error->message, "sound: the disk is gone");
}

TEST(Streaming, HasNoThreadUntilNeededAndItNeverPolls) {
  Mixer mixer;
  ASSERT_TRUE(mixer.play(tone(100)));
  advance(mixer, 1000);
  EXPECT_EQ(streaming_thread_status(), "");
  ASSERT_TRUE(mixer.play(*Sound::stream(file_of(wav_bytes(cosine(100, 4800)))), {.loop = true}));
  MixerDriver(mixer).set_running(false);
  const auto switches = [] {
    const std::string status = streaming_thread_status();
    return status.substr(std::min(status.size(), status.find("voluntary_ctxt_switches")));
  };
  // Under load the thread may take a while to reach its sleep; one that polls would never rest.
  EXPECT_TRUE(eventually(
      [&] {
        const std::string before = switches();
        mixer.commit();
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
        return !before.empty() && switches() == before;
      },
      std::chrono::seconds(10)));
}

// Under the realtime sanitizer this shows the callback clean; under ThreadSanitizer, race-free.
TEST(Threads, EveryFeatureRunsBesideTheCallbackAndAFramesCommandsStayTogether) {
  Mixer mixer({.max_voices = 6, .max_playing = 24});
  MixerDriver driver(mixer);
  const Bus pairs = *mixer.add_bus();
  const Bus busy = *mixer.add_bus();
  ASSERT_TRUE(mixer.open_tap(pairs));
  const Sound sounds[] = {tone(300, 900, {44100, 1}), constant(0.5, 700),
                          *Sound::stream(file_of(wav_bytes(cosine(200, 3000))))};
  // These two cancel out as long as they are changed together.
  const Voice plus = *mixer.play(constant(0.5), {.loop = true, .priority = 9, .bus = pairs});
  const Voice minus = *mixer.play(constant(-0.5), {.loop = true, .priority = 9, .bus = pairs});

  std::atomic<int> callbacks = 0;
  const JoiningThread device([&](const std::atomic<bool>& stop) {
    Samples block(2 * 441);
    for (; !stop; ++callbacks) {
      mixer.render(std::span(block).first(2 * (1 + callbacks * 97 % 441)));
      driver.set_silence(Silence::FocusLoss, callbacks % 50 > 45);
      if (callbacks % 64 == 63) {
        driver.set_running(false);
        EXPECT_TRUE(mixer.set_output({callbacks % 128 == 63 ? 44100 : 48000, 2}));
        driver.set_running(true);
      }
      std::this_thread::yield();
    }
  });

  int finished = 0;
  mixer.on_finished([&](const VoiceFinished&) { ++finished; });
  std::array<Voice, 16> voices;
  Samples tapped(4096);
  std::size_t tapped_frames = 0;
  for (int frame = 0; frame < 300 || callbacks < 300 || finished < 50; ++frame) {
    const auto wobble = static_cast<float>(frame % 7) / 7;
    mixer.set_gain(plus, 1 + wobble);
    Voice& voice = voices[frame % voices.size()];
    mixer.stop(voice);
    const PlayOptions options{.gain = 3, .loop = frame % 2 == 0, .bus = busy, .emitter = Emitter()};
    const Result<Voice> started =
        frame % 4 == 3 ? mixer.play(std::make_shared<ConstantGenerator>(0.1F), options)
                       : mixer.play(sounds[frame % 4], options);
    if (started) voice = *started;
    const Voice other = voices[frame * 5 % voices.size()];
    mixer.set_pitch(other, 0.5F + 3 * wobble);
    mixer.seek(other, mixer.position(other).value_or(0) / 2);
    mixer.set_listener({.position = {wobble, 0, 0}});
    ASSERT_TRUE(mixer.set_bus_options(busy, {.effect = std::make_shared<ScaleEffect>(wobble),
                                             .low_pass_hz = 4000 * wobble,
                                             .ducking = Ducking{.by = busy},
                                             .limiter = true}));
    std::this_thread::yield();
    mixer.set_gain(minus, 1 + wobble);
    mixer.commit();
    mixer.deliver_events();
    const std::size_t frames = mixer.read_tap(pairs, tapped);
    ASSERT_LT(peak(std::span(tapped).first(2 * frames)), 1e-6);  // A fused add leaves a residue.
    tapped_frames += frames;
  }
  EXPECT_GT(tapped_frames, 0U);
}

#if defined(__has_feature)
#if __has_feature(realtime_sanitizer)
TEST(Threads, TheRealtimeSanitizerIsWatchingTheCallback) {
  struct Allocating : AudioEffect {
    void process(std::span<float> left, std::span<float>, int) noexcept override {
      copy.assign(left.begin(), left.end());
    }
    Samples copy;
  };
  Mixer mixer;
  ASSERT_TRUE(mixer.add_bus(kMasterBus, {.effect = std::make_shared<Allocating>()}));
  mixer.commit();
  EXPECT_DEATH(callback(mixer, 64), "RealtimeSanitizer");
}
#endif
#endif

}  // namespace
}  // namespace reprise::test
