#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "audio/device/watchdog.h"

namespace reprise {

// Keeps the microphone open for a game's input.
// Thread: the control thread, except for set_listening.
class InputLine final : private InputClient {
 public:
  InputLine(const std::vector<AudioBackend>& backends, const StreamContext& context,
            std::chrono::milliseconds stall)
      : backends_(backends), context_(context), watchdog_(stall) {}

  // Any thread. While false the game hears nothing, even before the stream has closed.
  void set_listening(bool listening) { listening_ = listening; }

  struct Outcome {
    std::optional<AudioClock::time_point> next;  // When to call again.
    std::optional<Result<int>> opened;           // The new rate, or why the line gave up.
  };
  // Opens, checks or replaces the stream. With `again`, this input has recorded before, so a failed
  // open is taken for a passing fault and tried a few more times.
  Outcome tend(const std::shared_ptr<AudioInput>& wanted, bool again);
  void close();

 private:
  void capture(std::span<const float> interleaved) noexcept override;
  void check();
  Result<int> open();
  Result<int> open(const AudioBackend& backend);
  void drop_stream();

  const std::vector<AudioBackend>& backends_;
  const StreamContext& context_;
  Watchdog watchdog_;
  std::atomic<bool> listening_ = false;

  std::shared_ptr<AudioInput> input_;
  std::unique_ptr<AudioStream> stream_;
  int channels_ = 0;
  int failures_ = 0;
  AudioClock::time_point next_try_;
};

}  // namespace reprise
