#include "audio/mixer/decoder.h"

#include <fmt/core.h>

#include <algorithm>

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

}  // namespace

Error bad_file(const File& file, std::string_view cause, ErrorCode code) {
  return {code, fmt::format("{}: {}", file.name(), cause)};
}

Error truncated(const File& file) { return bad_file(file, "the file is truncated"); }

Error out_of_memory(const File& file) {
  return bad_file(file, "there is not enough memory to decode it", ErrorCode::Full);
}

Error changed(const File& file) {
  return bad_file(file, "the file has changed since it was opened");
}

Result<std::unique_ptr<Decoder>> open_decoder(const SoundData& sound) {
  if (!sound.streamed_file) return std::make_unique<MemoryDecoder>(sound);
  Result<std::unique_ptr<Decoder>> decoder = sound.open_stream();
  if (decoder && (*decoder)->info().format != sound.format) return changed(*sound.streamed_file);
  return decoder;
}

}  // namespace reprise
