#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "reprise/export.h"
#include "reprise/files.h"
#include "reprise/result.h"

namespace reprise {

struct AudioFormat {
  int rate = 48000;  // Frames a second.
  int channels = 2;
  bool operator==(const AudioFormat&) const = default;
};

// In frames; `end` is the first frame after the loop.
struct LoopPoints {
  std::int64_t begin = 0;
  std::int64_t end = 0;
  bool operator==(const LoopPoints&) const = default;
};

struct SoundOptions {
  // A file that would need more, or whose header says so, is refused.
  std::uint64_t max_bytes = std::uint64_t{256} << 20;
  std::optional<LoopPoints> loop;  // Overrides the file's.
};

struct SoundData;

// Audio that any mixer can play, on many voices at once. Copies share it, and so do the voices
// that play it. Files of 3 to 8 channels are mixed down to stereo. Thread: any.
class REPRISE_API Sound {
 public:
  // Decodes the whole file now.
  static Result<Sound> load(std::shared_ptr<File> file, const SoundOptions& options = {});
  // Checks the file now; each voice decodes it as it plays.
  static Result<Sound> stream(const std::shared_ptr<File>& file,
                              std::optional<LoopPoints> loop = {});
  // Copies the samples. Channels are in the order of a WAV file.
  static Result<Sound> from_samples(std::span<const float> interleaved, AudioFormat format,
                                    std::optional<LoopPoints> loop = {});

  Sound() = default;  // Empty: playing it is an error.
  explicit operator bool() const { return data_ != nullptr; }

  AudioFormat format() const;  // After any mixing down.
  std::int64_t frames() const;
  double seconds() const;
  LoopPoints loop() const;  // The whole sound, unless the file or the options say otherwise.
  std::uint64_t memory_bytes() const;

 private:
  friend class Mixer;
  explicit Sound(std::shared_ptr<const SoundData> data) : data_(std::move(data)) {}

  std::shared_ptr<const SoundData> data_;
};

// Sound that the game computes as it plays. One generator feeds one voice.
class REPRISE_API Generator {
 public:
  virtual ~Generator() = default;

  // Asked once, by play: one or two channels, at any rate.
  virtual AudioFormat format() const = 0;
  // Returns the number of frames written; fewer than fit ends the voice.
  // Audio thread: it must not lock, allocate, log or read files.
  virtual std::size_t generate(std::span<float> interleaved) noexcept = 0;
};

}  // namespace reprise
