#include "audio/mixer/formats/codecs.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <vector>

namespace reprise {
namespace {

using Opened = Result<std::unique_ptr<Decoder>>;

Error left_out(const Part& part, std::string_view format, std::string_view option) {
  return bad_file(*part.file,
                  fmt::format("it is {}, which a build without {} cannot read", format, option),
                  ErrorCode::Unsupported);
}

Opened open_part(const Part& part) {
  switch (part.codec) {
    case Codec::Wav:
      if constexpr (REPRISE_WITH_WAV) return open_with_sndfile(part);
      return left_out(part, "WAV or AIFF", "REPRISE_WITH_WAV");
    case Codec::Mp3:
      if constexpr (REPRISE_WITH_MP3) return open_mp3(part);
      return left_out(part, "MP3", "REPRISE_WITH_MP3");
    case Codec::Flac:
    case Codec::OggFlac:
      if constexpr (REPRISE_WITH_FLAC) return open_flac(part);
      return left_out(part, "FLAC", "REPRISE_WITH_FLAC");
    case Codec::Opus:
      if constexpr (REPRISE_WITH_OPUS) return open_opus(part);
      return left_out(part, "Opus", "REPRISE_WITH_OPUS");
    case Codec::Vorbis:
      return open_vorbis(part);
    case Codec::Unknown:
      if constexpr (REPRISE_WITH_MP3) {  // It may follow anything, as in a recorded broadcast.
        if (Opened decoder = open_mp3(part); !decoder || *decoder) return decoder;
      }
  }
  return bad_file(*part.file, "not a WAV, AIFF, FLAC, Vorbis, Opus or MP3 file");
}

// Files joined end to end. One link is open at a time.
class ChainDecoder final : public Decoder {
 public:
  explicit ChainDecoder(std::span<const Part> links) : links_(links.begin(), links.end()) {}

  Result<> open() {
    info_.frames = 0;
    for (const Part& link : links_) {
      const Opened decoder = open_part(link);
      if (!decoder) return decoder.error();
      const SoundInfo& its = (*decoder)->info();
      if (starts_.empty()) info_ = {its.format, 0, its.loop};
      if (its.format.rate != info_.format.rate || its.frames == kUnknownLength) {
        return bad_file(*link.file,
                        "it is several files joined end to end, which differ in rate or do not "
                        "state their lengths; encode them as one",
                        ErrorCode::Unsupported);
      }
      info_.format.channels = std::max(info_.format.channels, its.format.channels);
      starts_.push_back(info_.frames);
      info_.frames += std::min(its.frames, kMaxLinkFrames);
    }
    return enter(0);
  }

  Result<std::size_t> read(std::span<float> interleaved) override {
    const std::size_t channels = info_.format.channels;
    const std::size_t wanted = interleaved.size() / channels;
    std::size_t done = 0;
    while (true) {
      const std::size_t its_channels = decoder_->info().format.channels;
      const std::span rest = interleaved.subspan(done * channels);
      const Result<std::size_t> frames = decoder_->read(rest.first((wanted - done) * its_channels));
      if (!frames) return frames.error();
      for (std::size_t frame = *frames; its_channels < channels && frame-- > 0;) {
        rest[2 * frame + 1] = rest[2 * frame] = rest[frame];
      }
      done += *frames;
      if (done == wanted || link_ + 1 == links_.size()) return done;
      if (Result<> next = enter(link_ + 1); !next) return next.error();
    }
  }

  Result<> seek(std::int64_t frame) override {
    const auto link =
        static_cast<std::size_t>(std::ranges::upper_bound(starts_, frame) - starts_.begin() - 1);
    if (link != link_) {
      if (Result<> entered = enter(link); !entered) return entered;
    }
    return decoder_->seek(frame - starts_[link]);
  }

 private:
  // Past any limit on a sound, and low enough that the sum cannot overflow.
  static constexpr std::int64_t kMaxLinkFrames = std::int64_t{1} << 48;

  Result<> enter(std::size_t link) {
    Opened decoder = open_part(links_[link]);
    if (!decoder) return decoder.error();
    if ((*decoder)->info().format.channels > info_.format.channels) {
      return changed(*links_[link].file);
    }
    decoder_ = *std::move(decoder);
    link_ = link;
    return {};
  }

  std::vector<Part> links_;
  std::vector<std::int64_t> starts_;
  std::size_t link_ = 0;
  std::unique_ptr<Decoder> decoder_;
};

}  // namespace

Opened open_parts(std::span<const Part> parts) {
  if (parts.size() == 1) return open_part(parts[0]);
  auto chain = std::make_unique<ChainDecoder>(parts);
  if (Result<> opened = chain->open(); !opened) return opened.error();
  return chain;
}

Opened open_decoder(const std::shared_ptr<File>& file) {
  const Result<std::vector<Part>> parts = find_parts(file);
  if (!parts) return parts.error();
  return open_parts(*parts);
}

}  // namespace reprise
