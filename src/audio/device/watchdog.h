#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

#include "audio/device/audio_platform.h"

namespace reprise {

using AudioClock = std::chrono::steady_clock;

// Notices that a stream's callbacks have stopped. It is quick on a steady device, and learns to
// wait for one that calls back in clumps, as Bluetooth does.
// Thread: beat in the callback; the rest on the control thread.
class Watchdog {
 public:
  explicit Watchdog(std::chrono::milliseconds stall) : setting_(stall), stall_(stall) {}

  // Before the stream starts.
  void watch(const StreamTraits& stream, AudioClock::time_point now);
  void beat(int frames, AudioClock::time_point now) noexcept;

  // Once true, the stream is to be closed.
  bool stalled(AudioClock::time_point now);
  AudioClock::time_point next_look(AudioClock::time_point now) const;
  // Whether the stream has moved enough sound to show that it worked.
  bool proven() const;

 private:
  AudioClock::time_point overdue_at() const;

  const AudioClock::duration setting_;
  AudioClock::duration stall_;  // Doubles while young streams keep stalling.
  StreamTraits stream_;
  AudioClock::time_point started_;
  AudioClock::time_point suspected_beat_;
  AudioClock::time_point second_look_;

  std::atomic<AudioClock::time_point> first_beat_;
  std::atomic<AudioClock::time_point> last_beat_;
  std::atomic<AudioClock::duration> longest_gap_{};
  std::atomic<std::int64_t> frames_ = 0;
};

// The wait before another try, after so many that failed in a row.
AudioClock::duration back_off(int failures);

}  // namespace reprise
