#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "reprise/sound.h"

namespace reprise {

// A voice reads at most this many source frames at once, and this many before its position.
inline constexpr int kMaxWindow = 4096;
inline constexpr int kMaxHistory = 1024;

// Frames that arrive while a voice plays, counted from its start or last seek, with loops unrolled.
// Thread: the audio thread.
class Feed {
 public:
  struct Supply {
    std::int64_t frames = 0;
    bool ended = false;   // No more will come,
    bool failed = false;  // though the sound is not over.
  };

  Feed(AudioFormat format, int capacity);  // A power of two.
  virtual ~Feed() = default;

  // The voice is at `position` and would read up to `end`. With `may_block`, the frames are made
  // before this returns, whatever it takes.
  virtual Supply request(std::int64_t position, std::int64_t end, bool may_block) = 0;
  virtual void seek(std::int64_t /*sound_frame*/) {}
  virtual bool can_run_dry() const { return false; }

  // Frames outside the supply are silence.
  void copy(int channel, std::int64_t first, std::span<float> into, Supply supply) const;
  AudioFormat format() const { return format_; }
  std::size_t memory_bytes() const { return sizeof(float) * capacity_ * format_.channels; }

 protected:
  void store(std::int64_t first, std::span<const float> interleaved);

 private:
  AudioFormat format_;
  int capacity_;
  std::array<std::vector<float>, 2> rings_;
};

// Runs the game's generator on the audio thread, just ahead of the voice.
class GeneratorFeed final : public Feed {
 public:
  GeneratorFeed(std::shared_ptr<Generator> generator, AudioFormat format)
      : Feed(format, 2 * kMaxWindow), generator_(std::move(generator)) {}

  Supply request(std::int64_t position, std::int64_t end, bool may_block) override;

 private:
  std::shared_ptr<Generator> generator_;
  Supply supply_;
};

}  // namespace reprise
