#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "audio/mixer/decoder.h"

namespace reprise {

Error bad_file(const File& file, std::string_view cause, ErrorCode code = ErrorCode::BadData);
Error truncated(const File& file);

// What a sound may have; `name` begins the message.
Result<> check_format(std::string_view name, AudioFormat format);

enum class Speaker { Left, Right, Centre, SurroundLeft, SurroundRight, Bass };
enum class ChannelOrder { Wav, Vorbis };
std::vector<Speaker> usual_speakers(int channels, ChannelOrder order);

// Copies mono and stereo, and mixes more channels down to stereo, with no bass channel and the
// centre and surrounds at -3 dB. Leaves every sample finite.
void mix_down(std::span<const float> interleaved, std::span<const Speaker> speakers, float* into);

// A file with a read position, for C libraries' callbacks, which cannot return an Error.
class FileCursor {
 public:
  // Positions count from `origin`, which lies within the file.
  explicit FileCursor(std::shared_ptr<File> file, std::uint64_t origin = 0)
      : file_(std::move(file)), origin_(origin) {}

  std::size_t read(void* into, std::size_t bytes);
  bool seek(std::int64_t offset, int whence);  // As fseek.
  std::int64_t position() const { return position_; }
  std::int64_t size() const { return static_cast<std::int64_t>(file_->size() - origin_); }
  const File& file() const { return *file_; }
  bool has_failed() const { return error_.has_value(); }
  // The file's own error if reading it has failed, which is then the real cause.
  Error error(std::string_view cause, ErrorCode code = ErrorCode::BadData) const;

 private:
  std::shared_ptr<File> file_;
  std::uint64_t origin_;
  std::int64_t position_ = 0;
  std::optional<Error> error_;
};

// What a look at a file's own structure shows, before a codec gets it.
struct Container {
  std::uint64_t start = 0;  // After any ID3 tags and their padding.
  bool is_vorbis = false;
  bool states_length = true;  // False for an MP3 whose length a decoder can only estimate.
  int flac_bits = 0;
  std::optional<LoopPoints> tagged_loop;  // Its end may lie past the sound's.
};

// Refuses a file that is empty or cut short, which the codecs would play in part without a word.
Result<Container> inspect_container(const File& file);

Result<std::unique_ptr<Decoder>> open_vorbis(std::shared_ptr<File> file,
                                             const Container& container);
Result<std::unique_ptr<Decoder>> open_with_sndfile(std::shared_ptr<File> file,
                                                   const Container& container);

}  // namespace reprise
