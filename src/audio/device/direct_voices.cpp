#include "audio/device/direct_voices.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <new>
#include <utility>

#include "audio/mixer/decoder.h"
#include "audio/mixer/placement.h"

namespace reprise {
namespace {

using Frame = std::array<float, 2>;

constexpr std::size_t kChunkFrames = 512;

Frame gains_of(const DirectVoice& voice, int channels) {
  const GainMatrix gains = gain_matrix(channels, {voice.gain, voice.pan}, false);
  return {gains[0][0], gains[channels - 1][1]};
}

const DirectVoice* find(const std::vector<DirectVoice>& voices, Voice voice) {
  const auto found = std::ranges::find(voices, voice, &DirectVoice::voice);
  return found != voices.end() ? &*found : nullptr;
}

}  // namespace

// One voice from one place in its sound on: decodes, loops and interpolates linearly.
class DirectVoices::Reader {
 public:
  Reader(std::uint64_t id, const DirectVoice& voice, const DeviceFormat& device, Log log)
      : id_(id), voice_(voice), log_(std::move(log)), frame_(voice.frame) {
    Result<std::unique_ptr<Decoder>> opened = open_decoder(*voice_.sound);
    if (!opened) {
      fail(opened.error());
      return;
    }
    decoder_ = std::move(*opened);
    format_ = decoder_->info().format;
    // A voice is listed only once it has begun. One that is further on fades in, or it would click.
    if (static_cast<double>(frame_) <= step(device.rate) * (device.burst_frames + 1)) {
      frame_ = 0;
      gains_ = gains_of(voice_, format_.channels);
    }
    seek(frame_);
    from_ = next_frame();
    to_ = next_frame();
  }

  std::uint64_t id() const { return id_; }
  Voice voice() const { return voice_.voice; }
  bool follows(const DirectVoice& voice) const {
    return voice.voice == voice_.voice && voice.seeks == voice_.seeks;
  }

  // Ramps to the gain and pan of `target`, or without one to silence.
  void render(const DirectVoice* target, int rate, std::span<float> stereo) {
    const Frame end = target != nullptr ? gains_of(*target, format_.channels) : Frame{};
    if (target != nullptr) voice_.pitch = target->pitch;
    for (std::size_t at = 0; at < stereo.size(); at += 2) {
      const float progress = static_cast<float>(at + 2) / static_cast<float>(stereo.size());
      for (std::size_t side = 0; side < 2; ++side) {
        stereo[at + side] = std::lerp(from_[side], to_[side], static_cast<float>(phase_)) *
                            std::lerp(gains_[side], end[side], progress);
      }
      for (phase_ += step(rate); phase_ >= 1; phase_ -= 1) from_ = std::exchange(to_, next_frame());
    }
    gains_ = end;
  }

 private:
  double step(int rate) const { return static_cast<double>(voice_.pitch) * format_.rate / rate; }

  Frame next_frame() {
    if (chunk_at_ == chunk_frames_) read_chunk();
    if (chunk_frames_ == 0) return {};
    const float* samples = &chunk_[chunk_at_++ * format_.channels];
    return {samples[0], samples[format_.channels - 1]};
  }

  void read_chunk() {
    const LoopPoints& loop = voice_.loop;
    const bool loops = loop.end > loop.begin;
    chunk_at_ = chunk_frames_ = 0;
    if (loops && frame_ >= loop.end) seek(loop.begin);
    if (!decoder_) return;
    const std::size_t wanted =
        loops ? std::min<std::int64_t>(kChunkFrames, loop.end - frame_) : kChunkFrames;
    const Result<std::size_t> got =
        decoder_->read(std::span(chunk_).first(wanted * format_.channels));
    if (!got) return fail(got.error());
    chunk_frames_ = *got;
    frame_ += static_cast<std::int64_t>(*got);
    if (*got == 0) decoder_.reset();
  }

  void seek(std::int64_t frame) {
    frame_ = frame;
    if (!decoder_) return;
    if (const Result<> moved = decoder_->seek(frame); !moved) fail(moved.error());
  }

  void fail(const Error& error) {
    log_.error("audio: " + error.message);
    decoder_.reset();
  }

  std::uint64_t id_;
  DirectVoice voice_;  // Keeps the sound alive for the decoder.
  Log log_;
  std::unique_ptr<Decoder> decoder_;
  AudioFormat format_;
  std::int64_t frame_;  // The decoder's place.
  std::array<float, 2 * kChunkFrames> chunk_{};
  std::size_t chunk_frames_ = 0;
  std::size_t chunk_at_ = 0;
  Frame from_{};
  Frame to_{};
  double phase_ = 0;
  Frame gains_{};
};

DirectVoices::DirectVoices(MixerDriver driver, const StreamTraits& stream, Log log)
    : driver_(driver), stream_(stream), log_(std::move(log)) {}

DirectVoices::~DirectVoices() = default;

void DirectVoices::render(int frames, VoiceBlockSink& sink) try {
  driver_.advance_direct(1, before_);
  driver_.advance_direct(frames - 1, after_);
  block_.resize(2 * static_cast<std::size_t>(frames));

  // A voice that is no longer heard, or has jumped, gets one more block, in which it fades out.
  const auto play = [&](const std::unique_ptr<Reader>& reader) {
    const DirectVoice* before = find(before_, reader->voice());
    const DirectVoice* after = find(after_, reader->voice());
    const bool goes_on = before != nullptr && reader->follows(*before);
    const DirectVoice* target = after != nullptr ? after : before;
    reader->render(goes_on ? target : nullptr, stream_.format.rate, block_);
    sink.voice(reader->id(), block_);
    return !goes_on;
  };

  for (const DirectVoice& voice : before_) {
    const auto follows = [&](const auto& reader) { return reader->follows(voice); };
    if (std::ssize(readers_) < stream_.separate_voices && std::ranges::none_of(readers_, follows)) {
      readers_.push_back(std::make_unique<Reader>(++last_id_, voice, stream_.format, log_));
    }
  }
  std::erase_if(readers_, play);
} catch (const std::bad_alloc&) {
  // This block is lost. The next opens each voice again, where the mixer says that it is by then.
  readers_.clear();
}

}  // namespace reprise
