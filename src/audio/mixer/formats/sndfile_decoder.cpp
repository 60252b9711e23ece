#include <fmt/core.h>
#include <sndfile.h>

#include <algorithm>
#include <cstdio>

#include "audio/mixer/formats/backends.h"
#include "audio/mixer/formats/file_decoder.h"

namespace reprise {
namespace {

FileCursor& cursor_of(void* user) { return *static_cast<FileCursor*>(user); }

constexpr SF_VIRTUAL_IO kCursorCallbacks = {
    .get_filelen = [](void* user) -> sf_count_t { return cursor_of(user).size(); },
    .seek = [](sf_count_t offset, int whence, void* user) -> sf_count_t {
      return cursor_of(user).seek(offset, whence) ? cursor_of(user).position() : -1;
    },
    .read =
        [](void* into, sf_count_t bytes, void* user) {
          return static_cast<sf_count_t>(
              cursor_of(user).read(into, static_cast<std::size_t>(bytes)));
        },
    .write = nullptr,
    .tell = [](void* user) -> sf_count_t { return cursor_of(user).position(); }};

using Sndfile = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

Sndfile open_sndfile(FileCursor& cursor, SF_INFO& header) {
  SF_VIRTUAL_IO callbacks = kCursorCallbacks;
  return {sf_open_virtual(&callbacks, SFM_READ, &header, &cursor), sf_close};
}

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
    case SF_CHANNEL_MAP_REAR_CENTER:
      return Speaker::SurroundCentre;
    case SF_CHANNEL_MAP_LFE:
      return Speaker::Bass;
    default:
      return Speaker::Centre;
  }
}

class SndfileDecoder final : public FileDecoder {
 public:
  using FileDecoder::FileDecoder;

 private:
  Result<> start() override {
    SF_INFO header{};
    file_.reset();
    file_ = open_sndfile(cursor_, header);
    if (!file_) return failure();
    const AudioFormat format{header.samplerate, header.channels};
    if (Result<> set = set_format(format, ChannelOrder::Wav); !set) return set;
    std::vector<int> places(speakers_.size());
    const auto bytes = static_cast<int>(places.size() * sizeof(int));
    if (sf_command(file_.get(), SFC_GET_CHANNEL_MAP_INFO, places.data(), bytes) == SF_TRUE) {
      std::ranges::transform(places, speakers_.begin(), speaker_for);
    }
    if (header.frames != SF_COUNT_MAX) info_.frames = header.frames;
    SF_INSTRUMENT instrument{};
    if (sf_command(file_.get(), SFC_GET_INSTRUMENT, &instrument, sizeof instrument) == SF_TRUE &&
        instrument.loop_count > 0 && instrument.loops[0].mode != SF_LOOP_NONE) {
      info_.loop = {instrument.loops[0].start, instrument.loops[0].end};
    }
    return {};
  }

  Result<bool> decode() override {
    const sf_count_t frames = sf_readf_float(file_.get(), block_.data(), kBlockFrames);
    if (sf_error(file_.get()) != SF_ERR_NO_ERROR) return failure();
    emit({block_.data(), static_cast<std::size_t>(frames) * speakers_.size()});
    return frames > 0;
  }

  bool jump(std::int64_t frame) override {
    return frame > 0 && sf_seek(file_.get(), frame, SEEK_SET) == frame;
  }

  Error failure() const {
    return cursor_.error(fmt::format("the file is damaged, truncated or oddly encoded ({})",
                                     sf_strerror(file_.get())));
  }

  Sndfile file_{nullptr, sf_close};
};

}  // namespace

Result<std::unique_ptr<Decoder>> open_with_sndfile(const Part& part) {
  if (part.codec == Codec::Unknown) {
    FileCursor cursor(part);
    // Only some builds of libsndfile read MPEG, and those write to standard error.
    if (cursor.has_sync_at(0)) return std::unique_ptr<Decoder>();
    SF_INFO header{};
    if (!open_sndfile(cursor, header) && !cursor.has_failed()) return std::unique_ptr<Decoder>();
  }
  return FileDecoder::open<SndfileDecoder>(part);
}

}  // namespace reprise
