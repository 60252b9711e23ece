#include <mpg123.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "audio/mixer/formats/codecs.h"
#include "audio/mixer/formats/file_decoder.h"
#include "audio/mixer/formats/loop_tags.h"

namespace reprise {
namespace {

constexpr long kMaxJunkBytes = 1 << 20;
constexpr std::int64_t kDecoderDelay = 529;
constexpr std::int64_t kLargestFrame = 1152;

using Mpeg = std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)>;

mpg123_ssize_t read_cursor(void* cursor, void* into, std::size_t bytes) {
  return static_cast<mpg123_ssize_t>(static_cast<FileCursor*>(cursor)->read(into, bytes));
}

off_t seek_cursor(void* user, off_t offset, int whence) {
  auto& cursor = *static_cast<FileCursor*>(user);
  return cursor.seek(offset, whence) ? static_cast<off_t>(cursor.position()) : -1;
}

// Null if there is no memory.
Mpeg open_mpeg(FileCursor& cursor, bool trims_padding) {
  Mpeg mpeg(mpg123_new(nullptr, nullptr), mpg123_delete);
  if (!mpeg) return mpeg;
  const long flags = MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_AUTO_RESAMPLE;
  mpg123_param(mpeg.get(), MPG123_FLAGS, flags | (trims_padding ? MPG123_GAPLESS : 0), 0);
  mpg123_param(mpeg.get(), MPG123_RESYNC_LIMIT, kMaxJunkBytes, 0);
  // A frame may keep its bits 511 bytes back, which is many frames at a low bit rate.
  mpg123_param(mpeg.get(), MPG123_PREFRAMES, 16, 0);
  mpg123_replace_reader_handle(mpeg.get(), read_cursor, seek_cursor, nullptr);
  cursor.seek(0, SEEK_SET);
  if (mpg123_open_handle(mpeg.get(), &cursor) != MPG123_OK) mpeg.reset();
  return mpeg;
}

mpg123_frameinfo last_frame(mpg123_handle* mpeg) {
  mpg123_frameinfo frame{};
  mpg123_info(mpeg, &frame);
  return frame;
}

// libmpg123 finds a frame or two in a file of any kind, but not a run of them; except that tables
// of numbers pass for layer I, and for frames that state no bit rate.
bool has_run_of_frames(const Part& part) {
  FileCursor cursor(part);
  const Mpeg mpeg = open_mpeg(cursor, false);
  const bool begins_with_frame = cursor.has_sync_at(0);
  int run = 0;
  std::int64_t last_end = -1;
  for (int count = 0; mpeg && count < 16; ++count) {
    const int status = mpg123_framebyframe_next(mpeg.get());
    if (status != MPG123_OK && status != MPG123_NEW_FORMAT) break;
    const mpg123_frameinfo frame = last_frame(mpeg.get());
    const bool is_likely = (frame.layer > 1 || begins_with_frame) && frame.bitrate > 0;
    run = is_likely && mpg123_framepos(mpeg.get()) == last_end ? run + 1 : 1;
    last_end = mpg123_framepos(mpeg.get()) + frame.framesize;
    if (run == 8) return true;
  }
  return run >= 2 && last_end == cursor.size();
}

// Whether the first frame keeps some of its bits in one before it, as in a recorded broadcast.
bool begins_part_way(mpg123_handle* mpeg) {
  const mpg123_frameinfo frame = last_frame(mpeg);
  unsigned char* body = nullptr;
  std::size_t bytes = 0;
  mpg123_framedata(mpeg, nullptr, &body, &bytes);
  return frame.layer == 3 && bytes > 2 && body[(frame.flags & MPG123_CRC) != 0 ? 2 : 0] != 0;
}

std::string_view text_of(const mpg123_string& text) { return text.fill > 0 ? text.p : ""; }

class Mp3Decoder final : public FileDecoder {
 public:
  explicit Mp3Decoder(const Part& part)
      : FileDecoder(part), may_end_anywhere_(part.may_end_anywhere) {}

 private:
  struct Trim {
    std::int64_t skipped = 0;
    std::int64_t kept = 0;
  };

  Result<> start() override {
    mpeg_ = open_mpeg(cursor_, !trim_);
    if (!mpeg_) return out_of_memory(cursor_.file());
    long rate = 0;
    int channels = 0;
    int encoding = 0;
    if (mpg123_getformat(mpeg_.get(), &rate, &channels, &encoding) != MPG123_OK ||
        encoding != MPG123_ENC_FLOAT_32) {
      return damaged();
    }
    // libmpg123 converts what a joined file changes to.
    mpg123_format_none(mpeg_.get());
    mpg123_format(mpeg_.get(), rate, channels, encoding);
    const bool is_first = speakers_.empty();
    if (Result<> set = set_format({static_cast<int>(rate), channels}, ChannelOrder::Wav); !set) {
      return set;
    }
    decoded_ = 0;
    if (!is_first) return {};

    may_end_anywhere_ = may_end_anywhere_ || begins_part_way(mpeg_.get());
    // Told no size, libmpg123 gives only a length that the file states, and no estimate.
    mpg123_set_filesize(mpeg_.get(), -1);
    stated_ = mpg123_length(mpeg_.get());
    mpg123_set_filesize(mpeg_.get(), static_cast<off_t>(cursor_.size()));
    const bool has_moved = read_tags();
    // Encoders differ on whether the frame with the length, and the decoder's delay, count.
    if (stated_ > 0)
      info_.frames = std::max<std::int64_t>(stated_ - kLargestFrame - kDecoderDelay, 0);
    return has_moved ? start() : Result<>();
  }

  // True if that has moved the codec.
  bool read_tags() {
    mpg123_id3v2* id3 = nullptr;
    if (mpg123_id3(mpeg_.get(), nullptr, &id3) != MPG123_OK || id3 == nullptr) return false;
    LoopTags tags(info_.format.rate);
    const char* itunes = nullptr;
    for (const std::span list :
         {std::span(id3->extra, id3->extras), std::span(id3->comment_list, id3->comments)}) {
      for (const mpg123_text& tag : list) {
        tags.add(text_of(tag.description), text_of(tag.text));
        if (text_of(tag.description) == "iTunSMPB") itunes = text_of(tag.text).data();
      }
    }
    info_.loop = tags.loop();
    long lame_delay = -1;
    mpg123_getstate(mpeg_.get(), MPG123_ENC_DELAY, &lame_delay, nullptr);
    return itunes != nullptr && lame_delay < 0 && read_itunes_padding(itunes);
  }

  // In hexadecimal: 0, the frames before the sound, those after it, and its own.
  bool read_itunes_padding(const char* text) {
    std::array<std::int64_t, 4> fields{};
    for (std::int64_t& field : fields) {
      char* end = nullptr;
      field = std::clamp<std::int64_t>(std::strtoll(text, &end, 16), 0, std::int64_t{1} << 40);
      text = end;
    }
    const std::int64_t before = fields[1];
    const std::int64_t after = fields[2];
    const std::int64_t own = fields[3];
    if (own == 0 || mpg123_spf(mpeg_.get()) <= 0) return false;
    // Converters and editors copy the comment to files that it does not describe.
    mpg123_scan(mpeg_.get());
    const std::int64_t extra = mpg123_length(mpeg_.get()) - (before + own + after);
    if (extra <= 2 * kLargestFrame && (before + own + after) % mpg123_spf(mpeg_.get()) == 0) {
      trim_ = {before + (after >= kDecoderDelay ? kDecoderDelay : 0), own};
      stated_ = own;
    }
    return true;
  }

  Result<bool> decode() override {
    unsigned char* bytes = nullptr;
    std::size_t count = 0;
    const int status = mpg123_decode_frame(mpeg_.get(), nullptr, &bytes, &count);
    if (status == MPG123_NEW_FORMAT) return true;
    if (status != MPG123_OK) return finish(status);
    frame_end_ = mpg123_framepos(mpeg_.get()) + last_frame(mpeg_.get()).framesize;

    const std::size_t channels = speakers_.size();
    const auto frames = static_cast<std::int64_t>(count / sizeof(float) / channels);
    const Trim trim = trim_.value_or(Trim{0, decoded_ + frames});
    const std::int64_t first = std::clamp<std::int64_t>(trim.skipped - decoded_, 0, frames);
    const std::int64_t end = std::clamp(trim.skipped + trim.kept - decoded_, first, frames);
    emit({reinterpret_cast<const float*>(bytes) + first * channels,
          static_cast<std::size_t>(end - first) * channels});
    decoded_ += frames;
    return true;
  }

  Result<bool> finish(int status) {
    if (mpg123_errcode(mpeg_.get()) == MPG123_OUT_OF_MEM) return out_of_memory(cursor_.file());
    if (status != MPG123_DONE && cursor_.position() < cursor_.size()) return damaged();
    // Without a stated length, or past it, only half a frame shows a cut.
    const bool may_be_whole =
        frames_emitted() == stated_ || (frames_emitted() > stated_ && may_end_anywhere_);
    const bool is_cut = !may_be_whole && cursor_.has_sync_at(frame_end_);
    return is_cut ? truncated(cursor_.file()) : Result<bool>(false);
  }

  // A seek leaves the codec in another state than opening it, so the start of a loop would not
  // sound as it did the first time.
  bool jump(std::int64_t frame) override {
    decoded_ = frame + (trim_ ? trim_->skipped : 0);
    // Past the stated length are joined files, in which libmpg123 miscounts.
    if (stated_ > 0 && frame >= stated_) return false;
    return frame > 0 &&
           mpg123_seek(mpeg_.get(), static_cast<off_t>(decoded_), SEEK_SET) == decoded_;
  }

  bool may_end_anywhere_;
  Mpeg mpeg_{nullptr, mpg123_delete};
  std::optional<Trim> trim_;  // Where libmpg123 does not remove the encoder's padding itself.
  std::int64_t stated_ = kUnknownLength;
  std::int64_t decoded_ = 0;
  std::int64_t frame_end_ = 0;
};

}  // namespace

Result<std::unique_ptr<Decoder>> open_mp3(const Part& part) {
  Part whole = part;
  if (part.codec == Codec::Unknown) {
    if (!has_run_of_frames(part)) return std::unique_ptr<Decoder>();
    whole.begin = 0;  // With its ID3 tag.
  }
  return FileDecoder::open<Mp3Decoder>(whole);
}

}  // namespace reprise
