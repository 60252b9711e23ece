#include "audio/device/watchdog.h"

#include <algorithm>

#include "audio/device/periodic_thread.h"

namespace reprise {
namespace {

using namespace std::chrono_literals;

// A Bluetooth route may take over a second to wake, and then needs a while to find its pace.
constexpr AudioClock::duration kWakeUp = 2s;
constexpr AudioClock::duration kStartUp = 500ms;
constexpr AudioClock::duration kYoung = 1s;
constexpr AudioClock::duration kLongestLearnt = 2s;
constexpr AudioClock::duration kSecondLook = 10ms;
constexpr AudioClock::duration kCheckPeriod = 50ms;
constexpr AudioClock::duration kProof = 50ms;

static_assert(std::atomic<AudioClock::time_point>::is_always_lock_free);

}  // namespace

void Watchdog::watch(const StreamTraits& stream, AudioClock::time_point now) {
  stream_ = stream;
  started_ = now;
  suspected_beat_ = {};
  second_look_ = {};
  first_beat_ = now;
  last_beat_ = now;
  longest_gap_ = AudioClock::duration{};
  frames_ = 0;
}

void Watchdog::beat(int frames, AudioClock::time_point now) noexcept {
  if (frames_ == 0) first_beat_ = now;
  const AudioClock::duration gap = now - last_beat_.exchange(now);
  // The wait for the first callback says nothing of the later ones.
  if (frames_.fetch_add(frames) > 0 && gap > longest_gap_.load()) longest_gap_ = gap;
}

AudioClock::time_point Watchdog::overdue_at() const {
  const AudioClock::time_point beat = last_beat_;
  // An old stream has shown its gaps, and is not judged by those of earlier ones.
  const AudioClock::duration limit = std::max<AudioClock::duration>(
      {beat - started_ < kYoung ? stall_ : setting_, stream_.longest_pause,
       std::min(2 * longest_gap_.load(), kLongestLearnt),
       2 * duration_of(stream_.format.burst_frames, stream_.format.rate)});
  // The first callbacks only fill a buffer; ones that go on for a while show that the route is
  // awake. If that guess costs a young stream its life, the next gets all of its time.
  const bool awake = beat - first_beat_.load() >= kProof;
  if (awake && stall_ == setting_ && stream_.dies_silently) return beat + limit;
  return std::max(beat + limit, started_ + std::max(awake ? kStartUp : kWakeUp, 2 * stall_));
}

bool Watchdog::stalled(AudioClock::time_point now) {
  const AudioClock::time_point beat = last_beat_;
  if (now < overdue_at()) return false;
  // The whole process may have been frozen, so give the callback a moment in which we both run.
  if (beat != suspected_beat_) {
    suspected_beat_ = beat;
    second_look_ = now + kSecondLook;
  }
  if (now < second_look_) return false;
  const bool young = beat - started_ < kYoung;
  stall_ = young ? std::max(setting_, std::min(2 * stall_, kLongestLearnt)) : setting_;
  return true;
}

AudioClock::time_point Watchdog::next_look(AudioClock::time_point now) const {
  return std::min(now + kCheckPeriod, std::max(overdue_at(), second_look_));
}

bool Watchdog::proven() const {
  return frames_ >= kProof * stream_.format.rate / AudioClock::duration(1s);
}

AudioClock::duration back_off(int failures) {
  if (failures == 0) return {};
  return std::min<AudioClock::duration>(5ms * (1 << std::min(failures, 10)), 1s);
}

}  // namespace reprise
