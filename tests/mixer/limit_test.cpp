#include <gtest/gtest.h>

#include <atomic>
#include <new>
#include <thread>

#include "audio/mixer/stream.h"
#include "mixer/encoded.h"

namespace reprise::test {
namespace {

class StarvedFile final : public File {
 public:
  explicit StarvedFile(std::string bytes) : file_(file_of(std::move(bytes))) {}

  const std::string& name() const override { return file_->name(); }
  std::uint64_t size() const override { return file_->size(); }
  Result<Bytes> map() const override { return file_->map(); }
  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into) const override {
    if (starved) throw std::bad_alloc();
    return file_->read(offset, into);
  }

  std::atomic<bool> starved = false;

 private:
  std::shared_ptr<File> file_;
};

TEST(MixerLimits, AStreamThatRunsOutOfMemoryOnItsThreadFinishesAsFailed) {
  Samples samples(2 * 150000);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = static_cast<float>(i * i % 1009) / 2000;
  }
  for (const int type : kFormats) {
    SCOPED_TRACE(type);
    const auto file = std::make_shared<StarvedFile>(encode(type, samples));
    const Sound sound = *Sound::stream(file);
    Mixer mixer;
    std::optional<VoiceFinished> finished;
    mixer.on_finished([&](const VoiceFinished& event) { finished = event; });
    ASSERT_TRUE(succeeded(mixer.play(sound)));
    file->starved = true;
    EXPECT_TRUE(failed_with(mixer.play(sound), ErrorCode::Full, "sound: there is not enough"));
    EXPECT_TRUE(failed_with(Sound::load(file), ErrorCode::Full, "memory"));
    EXPECT_TRUE(failed_with(Sound::stream(file), ErrorCode::Full, "memory"));
    for (Samples block(2 * 512); !finished; std::this_thread::yield()) {
      mixer.commit();
      mixer.render(block);
      mixer.deliver_events();
    }
    EXPECT_EQ(finished->reason, FinishReason::Failed);
    EXPECT_EQ(finished->error.value_or(Error{}).code, ErrorCode::Full);
  }
}

TEST(MixerLimits, AStreamCatchesWhatItsDecoderCannotAllocate) {
  struct Starved final : Decoder {
    Result<std::size_t> read(std::span<float>) override { throw std::bad_alloc(); }
    Result<> seek(std::int64_t) override { throw std::bad_alloc(); }
  };
  SoundData sound;
  sound.frames = 1000;
  sound.streamed_file = file_of("");
  Semaphore hunger;
  Stream stream(std::make_unique<Starved>(), sound, false, hunger);
  for (const int start : {0, 10}) {
    stream.seek(start);
    EXPECT_TRUE(stream.request(0, 100, true).failed);
    EXPECT_EQ(stream.error().value_or(Error{}).code, ErrorCode::Full);
  }
}

TEST(MixerLimits, EventsThatAreNeverDeliveredStopPlay) {
  Mixer mixer({.max_playing = 4096});
  mixer.on_finished([](const VoiceFinished&) {});
  const Sound tick = tone(440, 1);
  Samples block(2 * 512);
  int started = 0;
  while (started < 100'000 && mixer.play(tick)) {
    if (++started % 4096 != 0) continue;
    mixer.commit();
    mixer.render(block);
    mixer.commit();
  }
  EXPECT_EQ(started, 65536);
  EXPECT_TRUE(failed_with(mixer.play(tick), ErrorCode::Full, "deliver_events"));
  mixer.deliver_events();
  EXPECT_TRUE(succeeded(mixer.play(tick)));
}

TEST(MixerLimits, EffectsThatAreReplacedWithoutACommitDoNotPileUp) {
  struct Nothing final : AudioEffect {
    void process(std::span<float>, std::span<float>, int) noexcept override {}
  };
  Mixer mixer;
  const auto replace = [&] {
    return mixer.set_bus_options(kMasterBus, {.effect = std::make_shared<Nothing>()});
  };
  for (int count = 0; count <= 4096; ++count) ASSERT_TRUE(succeeded(replace()));
  EXPECT_TRUE(failed_with(replace(), ErrorCode::Full, "4096 replaced effects"));
  advance(mixer, 1000);
  mixer.commit();
  EXPECT_TRUE(succeeded(replace()));
}

}  // namespace
}  // namespace reprise::test
