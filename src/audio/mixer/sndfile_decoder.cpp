#include <fmt/core.h>
#include <sndfile.h>

#include <algorithm>
#include <cstdio>

#include "audio/mixer/codecs.h"

namespace reprise {
namespace {

// What libsndfile's callbacks read.
struct Source {
  FileCursor cursor;
  bool states_length;
};

FileCursor& cursor_of(void* source) { return static_cast<Source*>(source)->cursor; }

// Of an MP3 that states no length, libsndfile plays no more than libmpg123 estimates from the first
// frame and from where the file ends. No frame is 64 times another, so this lets all of it play.
sf_count_t seek_source(sf_count_t offset, int whence, void* source) {
  auto& [cursor, states_length] = *static_cast<Source*>(source);
  if (!cursor.seek(offset, whence)) return -1;
  const bool overstate = !states_length && whence == SEEK_END && offset == 0;
  return cursor.position() * (overstate ? 64 : 1);
}

constexpr SF_VIRTUAL_IO kCursorCallbacks = {
    .get_filelen = [](void* user) -> sf_count_t { return cursor_of(user).size(); },
    .seek = seek_source,
    .read =
        [](void* into, sf_count_t bytes, void* user) {
          return static_cast<sf_count_t>(
              cursor_of(user).read(into, static_cast<std::size_t>(bytes)));
        },
    .write = nullptr,
    .tell = [](void* user) -> sf_count_t { return cursor_of(user).position(); }};

Speaker speaker_for(int place) {
  switch (place) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER:
      return Speaker::Left;
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER:
      return Speaker::Right;
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_SIDE_LEFT:
      return Speaker::SurroundLeft;
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_SIDE_RIGHT:
      return Speaker::SurroundRight;
    case SF_CHANNEL_MAP_LFE:
      return Speaker::Bass;
    default:
      return Speaker::Centre;
  }
}

class SndfileDecoder final : public Decoder {
 public:
  explicit SndfileDecoder(Source source) : source_(std::move(source)) {}

  Result<> open(const Container& container) {
    SF_INFO header{};
    if (!rewind(header)) return refusal(container);
    const AudioFormat format{header.samplerate, header.channels};
    if (Result<> fits = check_format(source_.cursor.file().name(), format); !fits) return fits;
    const bool is_ogg = (header.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    read_speakers(format.channels, is_ogg ? ChannelOrder::Vorbis : ChannelOrder::Wav);
    block_.resize(kBlockFrames * speakers_.size());
    info_.format = {format.rate, std::min(format.channels, 2)};
    if (container.states_length && header.frames != SF_COUNT_MAX) info_.frames = header.frames;
    info_.loop = container.tagged_loop;
    SF_INSTRUMENT instrument{};
    if (sf_command(file_.get(), SFC_GET_INSTRUMENT, &instrument, sizeof instrument) == SF_TRUE &&
        instrument.loop_count > 0 && instrument.loops[0].mode != SF_LOOP_NONE) {
      info_.loop = {instrument.loops[0].start, instrument.loops[0].end};
    }
    return {};
  }

  Result<std::size_t> read(std::span<float> interleaved) override {
    std::size_t wanted = interleaved.size() / info_.format.channels;
    // Asked for more than there is, the FLAC decoder takes a tag at the file's end for damage.
    if (info_.frames != kUnknownLength) {
      wanted =
          static_cast<std::size_t>(std::min<std::uint64_t>(wanted, info_.frames - next_frame_));
    }
    std::size_t done = 0;
    while (done < wanted) {
      const auto frames = static_cast<std::size_t>(
          sf_readf_float(file_.get(), block_.data(),
                         static_cast<sf_count_t>(std::min(wanted - done, kBlockFrames))));
      // An MP3 recorded from a broadcast ends part-way through a frame.
      const bool may_end =
          !source_.states_length && source_.cursor.position() >= source_.cursor.size();
      if ((sf_error(file_.get()) != SF_ERR_NO_ERROR && !may_end) || source_.cursor.has_failed()) {
        return source_.cursor.error(
            fmt::format("the file is damaged or truncated ({})", sf_strerror(file_.get())));
      }
      if (frames == 0) break;
      mix_down({block_.data(), frames * speakers_.size()}, speakers_,
               &interleaved[done * info_.format.channels]);
      done += frames;
    }
    next_frame_ += static_cast<std::int64_t>(done);
    return done;
  }

  Result<> seek(std::int64_t frame) override {
    // Seeking an MP3 or Opus decoder leaves it in another state than opening it, so the start of a
    // loop would not sound as it did the first time.
    SF_INFO header{};
    const bool moved = frame == 0 ? rewind(header) : sf_seek(file_.get(), frame, SEEK_SET) == frame;
    if (moved) next_frame_ = frame;
    return moved ? Result<>() : source_.cursor.error("the file is damaged or truncated");
  }

 private:
  static constexpr std::size_t kBlockFrames = 1024;

  bool rewind(SF_INFO& header) {
    SF_VIRTUAL_IO callbacks = kCursorCallbacks;
    source_.cursor.seek(0, SEEK_SET);
    SNDFILE* opened = sf_open_virtual(&callbacks, SFM_READ, &header, &source_);
    if (opened == nullptr) return false;
    const bool same = !file_ || static_cast<std::size_t>(header.channels) == speakers_.size();
    if (!same) {
      sf_close(opened);
      return false;
    }
    file_.reset(opened);
    return true;
  }

  Error refusal(const Container& container) const {
    const int bits = container.flac_bits;
    if (bits > 1 && bits != 8 && bits != 16 && bits != 24) {
      return source_.cursor.error(
          fmt::format("FLAC with {} bits a sample is not supported; save it with 16 or 24", bits),
          ErrorCode::Unsupported);
    }
    if (sf_error(nullptr) == SF_ERR_UNRECOGNISED_FORMAT) {
      return source_.cursor.error("not a WAV, AIFF, FLAC, Vorbis, Opus or MP3 file");
    }
    return source_.cursor.error(
        fmt::format("the file is damaged or truncated ({})", sf_strerror(nullptr)));
  }

  void read_speakers(int channels, ChannelOrder order) {
    speakers_ = usual_speakers(channels, order);
    std::vector<int> places(channels);
    const auto bytes = static_cast<int>(places.size() * sizeof(int));
    if (sf_command(file_.get(), SFC_GET_CHANNEL_MAP_INFO, places.data(), bytes) == SF_TRUE) {
      std::ranges::transform(places, speakers_.begin(), speaker_for);
    }
  }

  Source source_;
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_{nullptr, sf_close};
  std::vector<Speaker> speakers_;
  std::vector<float> block_;
  std::int64_t next_frame_ = 0;
};

}  // namespace

Result<std::unique_ptr<Decoder>> open_with_sndfile(std::shared_ptr<File> file,
                                                   const Container& container) {
  auto decoder = std::make_unique<SndfileDecoder>(
      Source{FileCursor(std::move(file), container.start), container.states_length});
  if (Result<> opened = decoder->open(container); !opened) return opened.error();
  return decoder;
}

}  // namespace reprise
