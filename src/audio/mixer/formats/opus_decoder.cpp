#include <opus_multistream.h>

#include <algorithm>
#include <string_view>

#include "audio/mixer/formats/codecs.h"
#include "audio/mixer/formats/ogg_decoder.h"

namespace reprise {
namespace {

// The lowest of the codec's rates that holds all of the source.
int rate_for(std::uint32_t source_rate) {
  for (const std::uint32_t rate : {8000, 12000, 16000, 24000}) {
    if (source_rate > 0 && source_rate <= rate) return static_cast<int>(rate);
  }
  return 48000;
}

class OggOpusDecoder final : public OggDecoder {
 public:
  explicit OggOpusDecoder(const Part& part)
      : OggDecoder(part), must_match_others_(part.is_one_of_several) {}

 private:
  Result<Timing> read_headers() override {
    ogg_packet packet;
    if (!next_packet(packet)) return damaged();
    Fields head(packet);
    head.text(9);  // "OpusHead" and a version.
    const auto channels = static_cast<int>(head.number(1));
    const std::uint32_t skipped_ticks = head.number(2);
    const std::uint32_t source_rate = head.number(4);
    const int rate = must_match_others_ ? 48000 : rate_for(source_rate);
    const auto gain = static_cast<std::int16_t>(head.number(2));
    const std::uint32_t family = head.number(1);
    const auto streams = static_cast<int>(family == 0 ? 1 : head.number(1));
    const int pairs = family == 0 ? channels - 1 : static_cast<int>(head.number(1));
    const std::string_view mapping =
        family == 0 ? std::string_view("\0\1", 2) : head.text(channels);
    const ChannelOrder order = family == 1 ? ChannelOrder::Vorbis : ChannelOrder::Wav;
    if (Result<> set = set_format({rate, channels}, order); !set) return set.error();
    if (mapping.size() < speakers_.size()) return damaged();
    int status = OPUS_OK;
    opus_.reset(opus_multistream_decoder_create(
        rate, channels, streams, pairs, reinterpret_cast<const unsigned char*>(mapping.data()),
        &status));
    if (!opus_) return status == OPUS_ALLOC_FAIL ? out_of_memory(cursor_.file()) : damaged();
    opus_multistream_decoder_ctl(opus_.get(), OPUS_SET_GAIN_REQUEST, opus_int32{gain});

    if (!read_comments(8)) return damaged();
    // The 80 ms that the RFC advises leave a tone 4% out, which clicks at a loop point.
    const int ticks = 48000 / rate;
    return Timing{.ticks_per_frame = ticks, .skipped = skipped_ticks / ticks, .settling = rate / 2};
  }

  int count_frames(ogg_packet& packet) override {
    const auto bytes = static_cast<opus_int32>(packet.bytes);
    return std::max(opus_packet_get_nb_samples(packet.packet, bytes, info_.format.rate), 0);
  }

  Result<std::span<const float>> decode_packet(ogg_packet& packet) override {
    const int frames = count_frames(packet);
    block_.resize(frames * speakers_.size());
    if (frames > 0 && opus_multistream_decode_float(opus_.get(), packet.packet,
                                                    static_cast<opus_int32>(packet.bytes),
                                                    block_.data(), frames, 0) != frames) {
      return damaged();
    }
    return std::span<const float>(block_);
  }

  void reset_codec() override { opus_multistream_decoder_ctl(opus_.get(), OPUS_RESET_STATE); }

  const bool must_match_others_;
  std::unique_ptr<OpusMSDecoder, void (*)(OpusMSDecoder*)> opus_{nullptr,
                                                                 opus_multistream_decoder_destroy};
};

}  // namespace

Result<std::unique_ptr<Decoder>> open_opus(const Part& part) {
  return FileDecoder::open<OggOpusDecoder>(part);
}

}  // namespace reprise
