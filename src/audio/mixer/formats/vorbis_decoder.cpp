#include <vorbis/codec.h>

#include <utility>

#include "audio/mixer/formats/backends.h"
#include "audio/mixer/formats/loop_tags.h"
#include "audio/mixer/formats/ogg_decoder.h"

namespace reprise {
namespace {

class VorbisDecoder final : public OggDecoder {
 public:
  using OggDecoder::OggDecoder;
  ~VorbisDecoder() override {
    vorbis_block_clear(&work_);
    vorbis_dsp_clear(&state_);
    vorbis_info_clear(&header_);
  }

 private:
  Result<Timing> read_headers() override {
    vorbis_info_init(&header_);
    vorbis_comment comments{};
    const std::unique_ptr<vorbis_comment, void (*)(vorbis_comment*)> owner(&comments,
                                                                           vorbis_comment_clear);
    ogg_packet packet;
    for (int count = 0; count < 3; ++count) {
      if (!next_packet(packet) || vorbis_synthesis_headerin(&header_, &comments, &packet) != 0) {
        return damaged();
      }
    }
    const AudioFormat format{static_cast<int>(header_.rate), header_.channels};
    if (Result<> set = set_format(format, ChannelOrder::Vorbis); !set) return set.error();
    if (vorbis_synthesis_init(&state_, &header_) != 0) return damaged();
    vorbis_block_init(&state_, &work_);
    LoopTags tags(format.rate);
    for (int index = 0; index < comments.comments; ++index) {
      tags.add_comment(comments.user_comments[index]);
    }
    info_.loop = tags.loop();
    return Timing{};
  }

  // Blocks overlap by half, so the first gives nothing.
  int count_frames(ogg_packet& packet) override {
    const auto size = static_cast<int>(vorbis_packet_blocksize(&header_, &packet));
    if (size <= 0) return 0;
    const int before = std::exchange(last_block_size_, size);
    return before > 0 ? (before + size) / 4 : 0;
  }

  Result<std::span<const float>> decode_packet(ogg_packet& packet) override {
    if (vorbis_packet_blocksize(&header_, &packet) <= 0) return std::span<const float>();
    packet.granulepos = -1;  // Or libvorbis would trim as well.
    if (vorbis_synthesis(&work_, &packet) != 0 || vorbis_synthesis_blockin(&state_, &work_) != 0) {
      return damaged();
    }
    float** planes = nullptr;
    const int count = vorbis_synthesis_pcmout(&state_, &planes);
    const auto frames = static_cast<std::size_t>(count);
    const std::size_t channels = speakers_.size();
    block_.resize(frames * channels);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      for (std::size_t channel = 0; channel < channels; ++channel) {
        block_[frame * channels + channel] = planes[channel][frame];
      }
    }
    vorbis_synthesis_read(&state_, count);
    return std::span<const float>(block_);
  }

  void reset_codec() override { vorbis_synthesis_restart(&state_); }

  vorbis_info header_{};
  vorbis_dsp_state state_{};
  vorbis_block work_{};
  int last_block_size_ = 0;
};

}  // namespace

Result<std::unique_ptr<Decoder>> open_vorbis(const Part& part) {
  return FileDecoder::open<VorbisDecoder>(part);
}

}  // namespace reprise
