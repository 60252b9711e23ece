#include "audio/mixer/decoder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "audio/mixer/codecs.h"
#include "audio/mixer/sound_data.h"

namespace reprise {
namespace {

class MemoryDecoder final : public Decoder {
 public:
  explicit MemoryDecoder(const SoundData& sound) : sound_(sound) {
    info_ = {sound.format, sound.frames, sound.loop};
  }

  Result<std::size_t> read(std::span<float> interleaved) override {
    const std::size_t channels = sound_.format.channels;
    const std::size_t frames =
        std::min(interleaved.size() / channels, static_cast<std::size_t>(sound_.frames) - next_);
    for (std::size_t frame = 0; frame < frames; ++frame, ++next_) {
      for (std::size_t channel = 0; channel < channels; ++channel) {
        interleaved[frame * channels + channel] =
            sound_.floats[0].empty() ? static_cast<float>(sound_.shorts[channel][next_]) / 32768
                                     : sound_.floats[channel][next_];
      }
    }
    return frames;
  }

  Result<> seek(std::int64_t frame) override {
    next_ = static_cast<std::size_t>(std::clamp<std::int64_t>(frame, 0, sound_.frames));
    return {};
  }

 private:
  const SoundData& sound_;
  std::size_t next_ = 0;
};

std::array<float, 2> stereo_gains(Speaker speaker) {
  constexpr float kHalfPower = 0.70710678F;
  switch (speaker) {
    case Speaker::Left:
      return {1, 0};
    case Speaker::Right:
      return {0, 1};
    case Speaker::Centre:
      return {kHalfPower, kHalfPower};
    case Speaker::SurroundLeft:
      return {kHalfPower, 0};
    case Speaker::SurroundRight:
      return {0, kHalfPower};
    case Speaker::Bass:
      break;
  }
  return {0, 0};
}

}  // namespace

Error bad_file(const File& file, std::string_view cause, ErrorCode code) {
  return {code, fmt::format("{}: {}", file.name(), cause)};
}

Error truncated(const File& file) { return bad_file(file, "the file is truncated"); }

Result<> check_format(std::string_view name, AudioFormat format) {
  if (format.channels < 1 || format.channels > 6) {
    return Error{ErrorCode::Unsupported,
                 fmt::format("{}: {} channels; a sound has 1 to 6", name, format.channels)};
  }
  if (format.rate < kMinSoundRate || format.rate > kMaxRate) {
    return Error{ErrorCode::Unsupported, fmt::format("{}: a rate of {} Hz; a sound has {} to {}",
                                                     name, format.rate, kMinSoundRate, kMaxRate)};
  }
  return {};
}

std::vector<Speaker> usual_speakers(int channels, ChannelOrder order) {
  using enum Speaker;
  if (channels == 1) return {Centre};
  if (channels == 2) return {Left, Right};
  if (channels == 4) return {Left, Right, SurroundLeft, SurroundRight};
  std::vector<Speaker> speakers = {Left, Centre, Right, SurroundLeft, SurroundRight, Bass};
  if (order == ChannelOrder::Wav) {
    speakers = {Left, Right, Centre, Bass, SurroundLeft, SurroundRight};
    if (channels == 5) std::erase(speakers, Bass);
  }
  speakers.resize(channels);
  return speakers;
}

void mix_down(std::span<const float> interleaved, std::span<const Speaker> speakers, float* into) {
  if (speakers.size() <= 2) {
    std::transform(interleaved.begin(), interleaved.end(), into, [](float x) { return tamed(x); });
    return;
  }
  for (std::size_t index = 0; index < interleaved.size(); into += 2) {
    into[0] = into[1] = 0;
    for (const Speaker speaker : speakers) {
      const float sample = tamed(interleaved[index++]);
      into[0] += sample * stereo_gains(speaker)[0];
      into[1] += sample * stereo_gains(speaker)[1];
    }
  }
}

std::size_t FileCursor::read(void* into, std::size_t bytes) {
  if (position_ >= size()) return 0;
  const Result<std::size_t> count =
      file_->read(origin_ + position_, {static_cast<std::byte*>(into), bytes});
  if (!count) {
    error_ = count.error();
    return 0;
  }
  position_ += static_cast<std::int64_t>(*count);
  return *count;
}

bool FileCursor::seek(std::int64_t offset, int whence) {
  std::int64_t target = whence == SEEK_CUR ? position_ : 0;
  if (whence == SEEK_END) target = size();
  if (__builtin_add_overflow(target, offset, &target) || target < 0) return false;
  position_ = target;
  return true;
}

Error FileCursor::error(std::string_view cause, ErrorCode code) const {
  return error_ ? *error_ : bad_file(*file_, cause, code);
}

Result<std::unique_ptr<Decoder>> open_decoder(std::shared_ptr<File> file) {
  if (!file) return Error{ErrorCode::InvalidArgument, "the sound's file is null"};
  const Result<Container> container = inspect_container(*file);
  if (!container) return container.error();
  if (container->is_vorbis) return open_vorbis(std::move(file), *container);
  return open_with_sndfile(std::move(file), *container);
}

Result<std::unique_ptr<Decoder>> open_decoder(const SoundData& sound) {
  if (sound.streamed_file) return open_decoder(sound.streamed_file);
  return std::make_unique<MemoryDecoder>(sound);
}

}  // namespace reprise
