#include <FLAC/stream_decoder.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <new>
#include <optional>
#include <string_view>

#include "audio/mixer/formats/codecs.h"
#include "audio/mixer/formats/file_decoder.h"
#include "audio/mixer/formats/loop_tags.h"

namespace reprise {
namespace {

using Flac = const FLAC__StreamDecoder*;

// The callbacks only note what they are given: an exception must not cross libFLAC.
class FlacDecoder final : public FileDecoder {
 public:
  explicit FlacDecoder(const Part& part)
      : FileDecoder(part), is_ogg_(part.codec == Codec::OggFlac), serial_(part.serial) {}

 private:
  struct Frame {
    FLAC__FrameHeader header;
    std::array<const FLAC__int32*, FLAC__MAX_CHANNELS> planes;  // Until libFLAC is called again.
  };

  static FlacDecoder& self(void* user) { return *static_cast<FlacDecoder*>(user); }

  static FLAC__StreamDecoderReadStatus on_read(Flac, FLAC__byte* into, std::size_t* bytes,
                                               void* user) {
    *bytes = self(user).cursor_.read(into, *bytes);
    return *bytes > 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                      : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
  }
  static FLAC__StreamDecoderSeekStatus on_seek(Flac, FLAC__uint64 offset, void* user) {
    return self(user).cursor_.seek(static_cast<std::int64_t>(offset), SEEK_SET)
               ? FLAC__STREAM_DECODER_SEEK_STATUS_OK
               : FLAC__STREAM_DECODER_SEEK_STATUS_ERROR;
  }
  static FLAC__StreamDecoderTellStatus on_tell(Flac, FLAC__uint64* offset, void* user) {
    *offset = self(user).cursor_.position();
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
  }
  static FLAC__StreamDecoderLengthStatus on_length(Flac, FLAC__uint64* length, void* user) {
    *length = self(user).cursor_.size();
    return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
  }
  static FLAC__bool is_at_end(Flac, void* user) {
    return self(user).cursor_.position() >= self(user).cursor_.size() ? 1 : 0;
  }
  static FLAC__StreamDecoderWriteStatus on_frame(Flac, const FLAC__Frame* frame,
                                                 const FLAC__int32* const* planes, void* user) {
    FlacDecoder& decoder = self(user);
    // Two at once are the silence that libFLAC puts for missing frames.
    if (decoder.frame_) decoder.skipped_bytes_ = true;
    Frame& kept = decoder.frame_.emplace(Frame{frame->header, {}});
    std::copy_n(planes, frame->header.channels, kept.planes.begin());
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
  }
  static void on_metadata(Flac, const FLAC__StreamMetadata* block, void* user) try {
    FlacDecoder& decoder = self(user);
    if (block->type == FLAC__METADATA_TYPE_STREAMINFO) decoder.header_ = block->data.stream_info;
    if (block->type != FLAC__METADATA_TYPE_VORBIS_COMMENT) return;
    LoopTags tags(static_cast<int>(decoder.header_.sample_rate));
    const FLAC__StreamMetadata_VorbisComment& list = block->data.vorbis_comment;
    for (const auto& comment : std::span(list.comments, list.num_comments)) {
      tags.add_comment({reinterpret_cast<const char*>(comment.entry), comment.length});
    }
    decoder.info_.loop = tags.loop();
    const std::string_view writer(reinterpret_cast<const char*>(list.vendor_string.entry),
                                  list.vendor_string.length);
    decoder.is_from_ffmpeg_ = writer.starts_with("Lavf") || writer == "ffmpeg";
  } catch (const std::bad_alloc&) {
    self(user).lacked_memory_ = true;
  }
  static void on_error(Flac, FLAC__StreamDecoderErrorStatus, void* user) {
    self(user).skipped_bytes_ = true;
  }

  Result<> start() override {
    flac_.reset(FLAC__stream_decoder_new());
    if (!flac_) return out_of_memory(cursor_.file());
    FLAC__stream_decoder_set_metadata_respond(flac_.get(), FLAC__METADATA_TYPE_VORBIS_COMMENT);
    FLAC__stream_decoder_set_ogg_serial_number(flac_.get(), serial_);
    const auto init =
        is_ogg_ ? FLAC__stream_decoder_init_ogg_stream : FLAC__stream_decoder_init_stream;
    lacked_memory_ = false;
    const bool opened = init(flac_.get(), on_read, on_seek, on_tell, on_length, is_at_end, on_frame,
                             on_metadata, on_error, this) == FLAC__STREAM_DECODER_INIT_STATUS_OK &&
                        FLAC__stream_decoder_process_until_end_of_metadata(flac_.get()) != 0;
    if (!opened || lacked_memory_ || header_.channels == 0) return failure();
    const AudioFormat format{static_cast<int>(header_.sample_rate),
                             static_cast<int>(header_.channels)};
    if (Result<> set = set_format(format, ChannelOrder::Wav); !set) return set;
    // ffmpeg trims a file without encoding it again, and keeps the header of the whole.
    if (is_from_ffmpeg_ && header_.total_samples > 0 && !has_stated_end_) {
      has_stated_end_ =
          FLAC__stream_decoder_seek_absolute(flac_.get(), header_.total_samples - 1) != 0;
      cursor_.seek(0, SEEK_SET);
      return start();
    }
    skipped_bytes_ = false;
    if (const Result<bool> first = decode(); !first) return first.error();
    if (frame_) first_frame_ = static_cast<std::int64_t>(frame_->header.number.sample_number);
    if (header_.total_samples > 0 && first_frame_ == 0 && has_stated_end_.value_or(true)) {
      info_.frames = static_cast<std::int64_t>(header_.total_samples);
    }
    return {};
  }

  Result<bool> decode() override {
    frame_.reset();
    FLAC__uint64 frame_begins = 0;
    const bool is_placed =
        FLAC__stream_decoder_get_decode_position(flac_.get(), &frame_begins) != 0;
    const bool decoded = FLAC__stream_decoder_process_single(flac_.get()) != 0;
    if (frame_) {
      if (skipped_bytes_) return damaged();
      if (Result<> taken = emit_frame(*frame_); !taken) return taken.error();
      return true;
    }
    if (FLAC__stream_decoder_get_state(flac_.get()) != FLAC__STREAM_DECODER_END_OF_STREAM) {
      return decoded ? Result<bool>(true) : failure();
    }
    // Anything else after the last frame is a tag.
    const bool is_cut = is_placed && cursor_.has_sync_at(static_cast<std::int64_t>(frame_begins));
    return is_cut ? truncated(cursor_.file()) : Result<bool>(false);
  }

  bool jump(std::int64_t frame) override {
    frame_.reset();
    if (frame == 0 || FLAC__stream_decoder_seek_absolute(flac_.get(), first_frame_ + frame) == 0) {
      return false;
    }
    skipped_bytes_ = false;
    return frame_ && emit_frame(*frame_);
  }

  Result<> emit_frame(const Frame& frame) {
    const std::size_t channels = speakers_.size();
    if (frame.header.channels != channels || frame.header.sample_rate != header_.sample_rate) {
      return cursor_.error("the rate or the channels change part-way", ErrorCode::Unsupported);
    }
    const float scale = std::ldexp(1.0F, 1 - static_cast<int>(frame.header.bits_per_sample));
    block_.resize(frame.header.blocksize * channels);
    for (std::size_t channel = 0; channel < channels; ++channel) {
      for (std::size_t index = 0; index < frame.header.blocksize; ++index) {
        block_[index * channels + channel] =
            static_cast<float>(frame.planes[channel][index]) * scale;
      }
    }
    emit(block_);
    return {};
  }

  Error failure() const {
    const FLAC__StreamDecoderState state = FLAC__stream_decoder_get_state(flac_.get());
    const bool no_memory = lacked_memory_ || state == FLAC__STREAM_DECODER_MEMORY_ALLOCATION_ERROR;
    return no_memory ? out_of_memory(cursor_.file()) : damaged();
  }

  const bool is_ogg_;
  const int serial_;
  std::int64_t first_frame_ = 0;
  FLAC__StreamMetadata_StreamInfo header_{};
  std::optional<Frame> frame_;
  bool is_from_ffmpeg_ = false;
  std::optional<bool> has_stated_end_;
  bool skipped_bytes_ = false;
  bool lacked_memory_ = false;
  std::unique_ptr<FLAC__StreamDecoder, void (*)(FLAC__StreamDecoder*)> flac_{
      nullptr, FLAC__stream_decoder_delete};
};

}  // namespace

Result<std::unique_ptr<Decoder>> open_flac(const Part& part) {
  return FileDecoder::open<FlacDecoder>(part);
}

}  // namespace reprise
