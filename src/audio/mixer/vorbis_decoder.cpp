#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>

#include "audio/mixer/codecs.h"

namespace reprise {
namespace {

constexpr ov_callbacks kCursorCallbacks = {
    .read_func =
        [](void* into, std::size_t size, std::size_t count, void* cursor) {
          return static_cast<FileCursor*>(cursor)->read(into, size * count) / size;
        },
    .seek_func =
        [](void* cursor, ogg_int64_t offset, int whence) {
          return static_cast<FileCursor*>(cursor)->seek(offset, whence) ? 0 : -1;
        },
    .close_func = nullptr,
    .tell_func =
        [](void* cursor) {
          return static_cast<long>(static_cast<FileCursor*>(cursor)->position());
        }};

class VorbisDecoder final : public Decoder {
 public:
  explicit VorbisDecoder(FileCursor cursor) : cursor_(std::move(cursor)) {}
  ~VorbisDecoder() override { ov_clear(&vorbis_); }
  VorbisDecoder(const VorbisDecoder&) = delete;
  VorbisDecoder& operator=(const VorbisDecoder&) = delete;

  Result<> open(const Container& container) {
    if (ov_open_callbacks(&cursor_, &vorbis_, nullptr, 0, kCursorCallbacks) != 0) {
      return cursor_.error("the Vorbis headers are damaged");
    }
    const AudioFormat format = link_format(0);
    if (Result<> fits = check_format(cursor_.file().name(), format); !fits) return fits;
    for (int link = 1; link < ov_streams(&vorbis_); ++link) {
      if (link_format(link) != format) {
        return cursor_.error("the rate or the channels change part-way", ErrorCode::Unsupported);
      }
    }
    speakers_ = usual_speakers(format.channels, ChannelOrder::Vorbis);
    block_.resize(kBlockFrames * speakers_.size());
    info_.format = {format.rate, std::min(format.channels, 2)};
    info_.frames = std::max<std::int64_t>(ov_pcm_total(&vorbis_, -1), kUnknownLength);
    info_.loop = container.tagged_loop;
    // libvorbisfile opens a chain past its first part, if that part's sound fits one page.
    return ov_streams(&vorbis_) > 1 ? seek(0) : Result<>();
  }

  Result<std::size_t> read(std::span<float> interleaved) override {
    const std::size_t wanted = interleaved.size() / info_.format.channels;
    const std::size_t channels = speakers_.size();
    std::size_t done = 0;
    while (done < wanted) {
      float** planes = nullptr;
      const long count = ov_read_float(
          &vorbis_, &planes, static_cast<int>(std::min(wanted - done, kBlockFrames)), nullptr);
      if (count < 0 || cursor_.has_failed()) return cursor_.error("the Vorbis data is damaged");
      if (count == 0) break;
      const auto frames = static_cast<std::size_t>(count);
      for (std::size_t channel = 0; channel < channels; ++channel) {
        for (std::size_t frame = 0; frame < frames; ++frame) {
          block_[frame * channels + channel] = planes[channel][frame];
        }
      }
      mix_down({block_.data(), frames * channels}, speakers_,
               &interleaved[done * info_.format.channels]);
      done += frames;
    }
    return done;
  }

  Result<> seek(std::int64_t frame) override {
    if (ov_pcm_seek(&vorbis_, frame) != 0) return cursor_.error("the Vorbis data is damaged");
    return {};
  }

 private:
  static constexpr std::size_t kBlockFrames = 1024;

  AudioFormat link_format(int link) {
    const vorbis_info& info = *ov_info(&vorbis_, link);
    return {static_cast<int>(info.rate), info.channels};
  }

  FileCursor cursor_;
  OggVorbis_File vorbis_{};
  std::vector<Speaker> speakers_;
  std::vector<float> block_;
};

}  // namespace

Result<std::unique_ptr<Decoder>> open_vorbis(std::shared_ptr<File> file,
                                             const Container& container) {
  auto decoder = std::make_unique<VorbisDecoder>(FileCursor(std::move(file), container.start));
  if (Result<> opened = decoder->open(container); !opened) return opened.error();
  return decoder;
}

}  // namespace reprise
