#include <vorbis/codec.h>

#include <new>
#include <optional>
#include <utility>

#include "audio/mixer/formats/codecs.h"
#include "audio/mixer/formats/ogg_decoder.h"
#include "audio/mixer/formats/vorbis_setup.h"

namespace reprise {
namespace {

// For the transforms, and for the floors, residues and mappings of which there are up to 64 each.
constexpr std::size_t kVorbisBaseBytes = 768 << 10;

// libvorbis uses what malloc returns without looking. So before each call that allocates, as much
// as it can ask for is taken and given back, which throws if it is not there.
void make_sure_of(std::size_t bytes) {
  void* volatile block = ::operator new(bytes);
  ::operator delete(block);
}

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
    // libvorbis is not given the comments, which may be of any size, but told that it has had them.
    char no_name = 0;
    vorbis_comment comments{.vendor = &no_name};
    ogg_packet packet;
    if (!next_packet(packet)) return damaged();
    make_sure_of(kVorbisBaseBytes);
    vorbis_info_init(&header_);
    if (vorbis_synthesis_headerin(&header_, &comments, &packet) != 0) return damaged();
    const AudioFormat format{static_cast<int>(header_.rate), header_.channels};
    if (Result<> set = set_format(format, ChannelOrder::Vorbis); !set) return set.error();
    if (!read_comments(7) || !next_packet(packet)) return damaged();

    const std::optional<std::size_t> table_bytes = vorbis_table_bytes(packet);
    if (!table_bytes) {
      return cursor_.error("its codebooks are damaged, or far larger than any encoder's");
    }
    // The samples, the floors and the residues' classes, and all that again while it is moved.
    block_bytes_ = 24 * speakers_.size() * vorbis_info_blocksize(&header_, 1);
    make_sure_of(kVorbisBaseBytes + *table_bytes + block_bytes_);
    if (vorbis_synthesis_headerin(&header_, &comments, &packet) != 0 ||
        vorbis_synthesis_init(&state_, &header_) != 0) {
      return damaged();
    }
    vorbis_block_init(&state_, &work_);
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
    make_sure_of(block_bytes_);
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
  std::size_t block_bytes_ = 0;
  int last_block_size_ = 0;
};

}  // namespace

Result<std::unique_ptr<Decoder>> open_vorbis(const Part& part) {
  return FileDecoder::open<VorbisDecoder>(part);
}

}  // namespace reprise
