#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "audio/mixer/decoder.h"
#include "audio/mixer/formats/channels.h"
#include "audio/mixer/formats/file_cursor.h"

namespace reprise {

// What all codecs share: reads of any size from blocks of the codec's own, the mix down to stereo,
// and a seek that always arrives.
class FileDecoder : public Decoder {
 public:
  template <class Kind>
  static Result<std::unique_ptr<Decoder>> open(const Part& part) {
    std::unique_ptr<FileDecoder> decoder = std::make_unique<Kind>(part);
    if (Result<> started = decoder->rewind(); !started) return started.error();
    return decoder;
  }

  explicit FileDecoder(const Part& part) : cursor_(part) {}
  FileDecoder(const FileDecoder&) = delete;
  FileDecoder& operator=(const FileDecoder&) = delete;

  Result<std::size_t> read(std::span<float> interleaved) final;
  Result<> seek(std::int64_t frame) final;

 protected:
  static constexpr std::size_t kBlockFrames = 1024;

  // Opens the codec anew on the cursor, which is at 0. It calls set_format, and fills in `info_`.
  virtual Result<> start() = 0;
  // Calls emit at most once. False at the end.
  virtual Result<bool> decode() = 0;
  // May call emit. After false, the frame is reached by decoding from the start.
  virtual bool jump(std::int64_t frame) = 0;

  Result<> set_format(AudioFormat format, ChannelOrder order);
  void emit(std::span<const float> interleaved);
  std::int64_t frames_emitted() const { return emitted_; }
  Error damaged() const { return cursor_.error("the file is damaged or truncated"); }

  FileCursor cursor_;
  std::vector<Speaker> speakers_;
  std::vector<float> block_;  // For a codec to decode into; set_format makes room for kBlockFrames.

 private:
  Result<> rewind();
  // Moves on by `count` samples, and copies them unless `into` is null.
  Result<std::size_t> take(std::size_t count, float* into);

  std::vector<float> ready_;
  std::size_t taken_ = 0;
  std::int64_t emitted_ = 0;
  bool is_open_ = false;
};

}  // namespace reprise
