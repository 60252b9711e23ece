#include "reprise/sound.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <new>

#include "audio/mixer/formats/channels.h"
#include "audio/mixer/formats/codecs.h"
#include "audio/mixer/sound_data.h"

namespace reprise {
namespace {

constexpr std::size_t kBlockFrames = 1024;
constexpr std::int64_t kMaxStreamHours = 24;
constexpr std::size_t kMaxCopiedSamples = (1U << 30U) / sizeof(float);
using Block = std::array<float, 2 * kBlockFrames>;

Error null_file() { return {ErrorCode::InvalidArgument, "the sound's file is null"}; }

void append(std::span<const float> interleaved, SoundData& sound) {
  const std::size_t channels = sound.format.channels;
  const std::size_t frames = interleaved.size() / channels;
  for (std::size_t channel = 0; channel < channels; ++channel) {
    os::LargeVector<float>& plane = sound.floats[channel];
    const std::size_t start = plane.size();
    plane.resize(start + frames);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      plane[start + frame] = interleaved[frame * channels + channel];
    }
  }
  sound.frames += static_cast<std::int64_t>(frames);
}

bool fits_16_bits(float sample) {
  return sample >= -1 && sample < 1 &&
         static_cast<float>(static_cast<int>(sample * 32768)) == sample * 32768;
}

// Measures the samples, and halves their memory if that loses nothing.
void settle_samples(SoundData& sound) {
  double energy = 0;
  bool narrow = true;
  for (const os::LargeVector<float>& plane : sound.floats) {
    for (const float sample : plane) energy += sample * sample;
    narrow = narrow && std::ranges::all_of(plane, fits_16_bits);
  }
  sound.loudness = static_cast<float>(
      std::sqrt(energy / static_cast<double>(sound.frames * sound.format.channels)));
  for (int channel = 0; channel < sound.format.channels; ++channel) {
    os::LargeVector<float>& plane = sound.floats[channel];
    if (narrow) {
      sound.shorts[channel].resize(plane.size());
      std::ranges::transform(plane, sound.shorts[channel].begin(), [](float sample) {
        return static_cast<std::int16_t>(sample * 32768);
      });
      plane.clear();
    }
    plane.shrink_to_fit();
  }
}

// A file's own loop may overshoot its end, and is ignored if it is nonsense; a game's must be
// right.
Result<> settle_loop(std::string_view name, std::optional<LoopPoints> asked,
                     std::optional<LoopPoints> from_file, SoundData& sound) {
  if (sound.frames == 0)
    return Error{ErrorCode::BadData, fmt::format("{}: it holds no sound", name)};
  const auto fits = [&](LoopPoints loop) {
    return loop.begin >= 0 && loop.begin < loop.end && loop.end <= sound.frames;
  };
  if (asked && !fits(*asked)) {
    return Error{ErrorCode::InvalidArgument,
                 fmt::format("{}: the loop from {} to {} does not lie within its {} frames", name,
                             asked->begin, asked->end, sound.frames)};
  }
  if (from_file) from_file->end = std::min(from_file->end, sound.frames);
  sound.loop =
      asked.value_or(from_file && fits(*from_file) ? *from_file : LoopPoints{0, sound.frames});
  return {};
}

// Hands `take` each block to the end of the file, or until there are more than `limit` frames.
template <class Take>
Result<std::int64_t> read_through(Decoder& decoder, std::int64_t limit, const Take& take) {
  const std::size_t channels = decoder.info().format.channels;
  Block block;
  std::int64_t total = 0;
  while (true) {
    const Result<std::size_t> frames = decoder.read({block.data(), kBlockFrames * channels});
    if (!frames) return frames.error();
    total += static_cast<std::int64_t>(*frames);
    if (*frames == 0 || total > limit) return total;
    take(std::span<const float>(block.data(), *frames * channels));
  }
}

// Trusts a stated length if the last frame is there; otherwise counts.
Result<std::int64_t> measure(Decoder& decoder, std::int64_t limit) {
  const std::int64_t stated = decoder.info().frames;
  if (stated > limit) return stated;
  const std::int64_t skipped = std::max<std::int64_t>(stated - 1, 0);
  if (Result<> moved = decoder.seek(skipped); !moved) return moved.error();
  const Result<std::int64_t> rest = read_through(decoder, limit, [](std::span<const float>) {});
  return rest ? skipped + *rest : rest;
}

}  // namespace

Result<Sound> Sound::load(std::shared_ptr<File> file, const SoundOptions& options) try {
  if (!file) return null_file();
  const Result<std::unique_ptr<Decoder>> decoder = open_decoder(file);
  if (!decoder) return decoder.error();
  const SoundInfo& info = (*decoder)->info();
  const std::uint64_t max_bytes = std::min<std::uint64_t>(options.max_bytes, PTRDIFF_MAX);
  const auto limit = static_cast<std::int64_t>(max_bytes / sizeof(float) / info.format.channels);
  const auto too_large = [&] {
    return bad_file(
        *file,
        fmt::format("decoded, it is over the limit of {} bytes; stream it instead", max_bytes),
        ErrorCode::TooLarge);
  };
  if (info.frames > limit) return too_large();

  auto sound = std::make_shared<SoundData>();
  sound->format = info.format;
  for (int channel = 0; channel < info.format.channels && info.frames > 0; ++channel) {
    // An MP3 runs a little past the least that it promises.
    sound->floats[channel].reserve(static_cast<std::size_t>(info.frames) + 4 * kBlockFrames);
  }
  const Result<std::int64_t> frames =
      read_through(**decoder, limit, [&](std::span<const float> block) { append(block, *sound); });
  if (!frames) return frames.error();
  if (*frames > limit) return too_large();
  if (*frames < info.frames) return truncated(*file);
  if (Result<> loop = settle_loop(file->name(), options.loop, info.loop, *sound); !loop) {
    return loop.error();
  }
  settle_samples(*sound);
  return Sound(std::move(sound));
} catch (const std::bad_alloc&) {
  return out_of_memory(*file);
}

Result<Sound> Sound::stream(const std::shared_ptr<File>& file, std::optional<LoopPoints> loop) try {
  if (!file) return null_file();
  Result<std::vector<Part>> parts = find_parts(file);
  if (!parts) return parts.error();
  const Result<std::unique_ptr<Decoder>> decoder = open_parts(*parts);
  if (!decoder) return decoder.error();
  const SoundInfo& info = (*decoder)->info();
  const std::int64_t limit = kMaxStreamHours * 3600 * info.format.rate;
  const Result<std::int64_t> frames = measure(**decoder, limit);
  if (!frames) return frames.error();
  if (*frames > limit) {
    return bad_file(*file, fmt::format("it is over the limit of {} hours", kMaxStreamHours),
                    ErrorCode::TooLarge);
  }
  if (*frames < info.frames) return truncated(*file);

  auto sound = std::make_shared<SoundData>();
  sound->format = info.format;
  sound->frames = *frames;
  sound->loudness = kTypicalLoudness;
  if (Result<> set = settle_loop(file->name(), loop, info.loop, *sound); !set) return set.error();
  sound->streamed_file = file;
  sound->open_stream = [found = *std::move(parts)] { return open_parts(found); };
  return Sound(std::move(sound));
} catch (const std::bad_alloc&) {
  return out_of_memory(*file);
}

Result<Sound> Sound::from_samples(std::span<const float> interleaved, AudioFormat format,
                                  std::optional<LoopPoints> loop) try {
  constexpr std::string_view kName = "samples";
  if (Result<> fits = check_format(kName, format); !fits) return fits.error();
  const std::size_t channels = format.channels;
  if (interleaved.size() % channels != 0) {
    return Error{ErrorCode::InvalidArgument, "samples: they end part-way through a frame"};
  }
  if (interleaved.size() / channels * std::min(format.channels, 2) > kMaxCopiedSamples) {
    return Error{ErrorCode::TooLarge, "samples: they are over the limit of 1 GiB"};
  }
  auto sound = std::make_shared<SoundData>();
  sound->format = {format.rate, std::min(format.channels, 2)};
  const std::vector<Speaker> speakers = usual_speakers(format.channels, ChannelOrder::Wav);
  Block block;
  while (!interleaved.empty()) {
    const std::size_t frames = std::min(interleaved.size() / channels, kBlockFrames);
    mix_down(interleaved.first(frames * channels), speakers, block.data());
    append({block.data(), frames * sound->format.channels}, *sound);
    interleaved = interleaved.subspan(frames * channels);
  }
  if (Result<> set = settle_loop(kName, loop, std::nullopt, *sound); !set) return set.error();
  settle_samples(*sound);
  return Sound(std::move(sound));
} catch (const std::bad_alloc&) {
  return Error{ErrorCode::Full, "samples: there is not enough memory to copy them"};
}

AudioFormat Sound::format() const { return data_ ? data_->format : AudioFormat(); }

std::int64_t Sound::frames() const { return data_ ? data_->frames : 0; }

double Sound::seconds() const { return static_cast<double>(frames()) / format().rate; }

LoopPoints Sound::loop() const { return data_ ? data_->loop : LoopPoints(); }

std::uint64_t Sound::memory_bytes() const {
  if (!data_) return 0;
  return data_->format.channels *
         (data_->floats[0].size() * sizeof(float) + data_->shorts[0].size() * sizeof(std::int16_t));
}

}  // namespace reprise
