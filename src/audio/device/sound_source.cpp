#include "audio/device/sound_source.h"

#include <algorithm>
#include <atomic>
#include <optional>
#include <vector>

#include "audio/device/periodic_thread.h"
#include "audio/device/sample_ring.h"

namespace reprise {
namespace {

class GameSource final : public SoundSource {
 public:
  explicit GameSource(std::shared_ptr<AudioOutput> output) : output_(std::move(output)) {}

  void start(const StreamTraits& stream) override {
    block_.resize(stream.separate_voices > 0 ? 2 * stream.format.burst_frames : 0);
    output_->start(stream.format);
  }
  void stop() override { output_->stop(); }
  void render(std::span<float> interleaved) noexcept override { output_->render(interleaved); }
  void render_voices(int frames, VoiceBlockSink& sink) override {
    const std::span<float> block = std::span(block_).first(2 * static_cast<std::size_t>(frames));
    output_->render(block);
    sink.voice(1, block);
  }

 private:
  std::shared_ptr<AudioOutput> output_;
  std::vector<float> block_;
};

class MixedAhead final : public SoundSource {
 public:
  MixedAhead(std::shared_ptr<SoundSource> source, int milliseconds,
             std::function<void()> raise_priority)
      : source_(std::move(source)),
        milliseconds_(milliseconds),
        raise_priority_(std::move(raise_priority)) {}

  void start(const StreamTraits& stream) override {
    source_->start(stream);
    underruns_ = 0;
    if (stream.separate_voices > 0) return;  // Such a stream has a mixing thread already.

    const DeviceFormat& format = stream.format;
    const int ahead_frames = std::max(format.rate * milliseconds_ / 1000, 2 * format.burst_frames);
    const int block_frames = std::min(ahead_frames / 4 + 1, kLargestBlockFrames);
    if (!ring_ || format.rate != format_.rate || format.channels != format_.channels ||
        ahead_frames > ahead_frames_) {
      ring_.reset();  // So that a start after a failed allocation comes here again.
      block_.resize(block_frames * format.channels);
      ring_.emplace((ahead_frames + block_frames) * format.channels);
      format_ = format;
      ahead_frames_ = ahead_frames;
    }
    fill();
    thread_.emplace(
        "reprise-mix", duration_of(block_frames, format.rate), [this] { fill(); }, raise_priority_);
  }

  void stop() override {
    thread_.reset();
    source_->stop();
  }

  std::uint64_t underruns() const override { return underruns_; }
  bool has_events() const override { return source_->has_events(); }

  void render(std::span<float> interleaved) noexcept override {
    const std::size_t got = ring_->read(interleaved);
    if (got == interleaved.size()) return;
    std::ranges::fill(interleaved.subspan(got), 0.0F);
    ++underruns_;
  }

  void render_voices(int frames, VoiceBlockSink& sink) override {
    source_->render_voices(frames, sink);
  }

 private:
  static constexpr int kLargestBlockFrames = 256;

  // Bounded by the room at the start, so that it ends even if the source is slower than the device.
  void fill() {
    for (std::size_t blocks = ring_->room() / block_.size(); blocks > 0; --blocks) {
      source_->render(block_);
      ring_->write(block_);
    }
  }

  std::shared_ptr<SoundSource> source_;
  int milliseconds_;
  std::function<void()> raise_priority_;
  DeviceFormat format_;
  int ahead_frames_ = 0;
  std::vector<float> block_;
  std::optional<SampleRing> ring_;
  std::atomic<std::uint32_t> underruns_ = 0;
  std::optional<PeriodicThread> thread_;
};

}  // namespace

std::shared_ptr<SoundSource> game_source(std::shared_ptr<AudioOutput> output) {
  return std::make_shared<GameSource>(std::move(output));
}

std::shared_ptr<SoundSource> mixed_ahead(std::shared_ptr<SoundSource> source, int milliseconds,
                                         std::function<void()> raise_priority) {
  return std::make_shared<MixedAhead>(std::move(source), milliseconds, std::move(raise_priority));
}

}  // namespace reprise
