#include <fmt/core.h>
#include <sndfile.h>

#include <algorithm>
#include <cstdio>

#include "audio/mixer/formats/codecs.h"
#include "audio/mixer/formats/file_decoder.h"

namespace reprise {
namespace {

constexpr int kLastPlainEncoding = 7;  // Of WAV: PCM, float and the like.
constexpr int kExtensible = 0xFFFE;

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
  explicit SndfileDecoder(const Part& part) : FileDecoder(part), encoding_(part.wav_encoding) {}

 private:
  Result<> start() override {
    SF_INFO header{};
    file_.reset();
    SF_VIRTUAL_IO callbacks = kCursorCallbacks;
    file_.reset(sf_open_virtual(&callbacks, SFM_READ, &header, &cursor_));
    if (!file_ && encoding_ > kLastPlainEncoding && encoding_ != kExtensible) {
      return cursor_.error(
          fmt::format("its encoding, 0x{:04X}, cannot be read; save it as PCM", encoding_),
          ErrorCode::Unsupported);
    }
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

  const int encoding_;
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_{nullptr, sf_close};
};

}  // namespace

Result<std::unique_ptr<Decoder>> open_with_sndfile(const Part& part) {
  return FileDecoder::open<SndfileDecoder>(part);
}

}  // namespace reprise
