#include "audio/mixer/formats/file_decoder.h"

#include <algorithm>
#include <cstdio>

namespace reprise {

Result<> FileDecoder::set_format(AudioFormat format, ChannelOrder order) {
  if (Result<> fits = check_format(cursor_.file().name(), format); !fits) return fits;
  const AudioFormat mixed{format.rate, std::min(format.channels, 2)};
  if (!speakers_.empty() && mixed != info_.format) return changed(cursor_.file());
  info_.format = mixed;
  speakers_ = usual_speakers(format.channels, order);
  block_.resize(kBlockFrames * speakers_.size());
  return {};
}

void FileDecoder::emit(std::span<const float> interleaved) {
  const std::size_t frames = interleaved.size() / speakers_.size();
  ready_.resize(frames * info_.format.channels);
  taken_ = 0;
  mix_down(interleaved, speakers_, ready_.data());
  emitted_ += static_cast<std::int64_t>(frames);
}

Result<std::size_t> FileDecoder::take(std::size_t count, float* into) {
  if (!is_open_) return damaged();
  std::size_t done = 0;
  while (done < count) {
    if (taken_ == ready_.size()) {
      const Result<bool> more = decode();
      if (!more) return more.error();
      if (cursor_.has_failed()) return damaged();
      if (!*more) break;
    }
    const std::size_t run = std::min(count - done, ready_.size() - taken_);
    if (into != nullptr) std::copy_n(ready_.data() + taken_, run, into + done);
    taken_ += run;
    done += run;
  }
  return done / info_.format.channels;
}

Result<std::size_t> FileDecoder::read(std::span<float> interleaved) {
  return take(interleaved.size() - interleaved.size() % info_.format.channels, interleaved.data());
}

Result<> FileDecoder::rewind() {
  is_open_ = false;
  taken_ = ready_.size();
  emitted_ = 0;
  cursor_.forget_failure();
  cursor_.seek(0, SEEK_SET);
  Result<> started = start();
  is_open_ = static_cast<bool>(started);
  return started;
}

Result<> FileDecoder::seek(std::int64_t frame) {
  taken_ = ready_.size();
  emitted_ = frame;
  if (is_open_ && !cursor_.has_failed() && jump(frame)) return {};
  if (Result<> started = rewind(); !started) return started;
  for (std::int64_t left = frame; left > 0;) {
    const auto wanted = static_cast<std::size_t>(std::min<std::int64_t>(left, 1 << 20));
    const Result<std::size_t> skipped = take(wanted * info_.format.channels, nullptr);
    if (!skipped) return skipped.error();
    if (*skipped < wanted) break;
    left -= static_cast<std::int64_t>(wanted);
  }
  return {};
}

}  // namespace reprise
