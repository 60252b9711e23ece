#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "audio/mixer/sound_data.h"
#include "reprise/files.h"
#include "reprise/result.h"
#include "reprise/sound.h"

namespace reprise {

inline constexpr std::int64_t kUnknownLength = -1;

struct SoundInfo {
  AudioFormat format;                    // One or two channels.
  std::int64_t frames = kUnknownLength;  // A whole file has at least so many.
  std::optional<LoopPoints> loop;
};

// Reads a sound from start to end. Thread: one at a time, and never the audio callback's.
class Decoder {
 public:
  virtual ~Decoder() = default;

  const SoundInfo& info() const { return info_; }
  // Returns the number of frames, which is short only at the end. Every sample is finite.
  virtual Result<std::size_t> read(std::span<float> interleaved) = 0;
  virtual Result<> seek(std::int64_t frame) = 0;

 protected:
  SoundInfo info_;
};

Error bad_file(const File& file, std::string_view cause, ErrorCode code = ErrorCode::BadData);
Error truncated(const File& file);
Error changed(const File& file);
Error out_of_memory(const File& file);

// Chooses the codec by the file's contents, not its name.
Result<std::unique_ptr<Decoder>> open_decoder(const std::shared_ptr<File>& file);
// Reads a loaded or streamed sound, which must outlive the decoder.
Result<std::unique_ptr<Decoder>> open_decoder(const SoundData& sound);

}  // namespace reprise
