#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "simulator/audio/audio_controls.h"
#include "simulator/audio/resampler.h"

namespace reprise::sim {

using AudioLock = std::unique_lock<std::mutex>;

struct PcmFormat {
  int rate = 0;
  int channels = 0;
  bool is_float = true;  // Otherwise 16 bits.

  std::size_t frame_bytes() const { return std::size_t{is_float ? 4U : 2U} * channels; }
  // Mono goes to both sides; channels after the second are dropped.
  void to_stereo(const std::byte* from, std::span<float> stereo) const;
};

// An AAudio stream or an OpenSL ES player, as the hardware sees it.
// Thread: any that holds the hardware's lock.
class Track {
 public:
  enum class Kind { AAudioOutput, OpenSlPlayer, Microphone };

  virtual ~Track() = default;

  virtual Kind kind() const = 0;
  virtual bool needs_time() const = 0;
  // Lets so many frames pass at the track's own rate. `stereo` starts out silent.
  virtual void play(AudioLock& lock, std::span<float> stereo) = 0;
  virtual void disconnect() { dead = true; }
  virtual void count_underrun() {}

  PcmFormat pcm;
  bool dead = false;

 private:
  friend class Hardware;
  std::chrono::steady_clock::time_point awake_at_;
  bool in_callback_ = false;
  StereoResampler resampler_;
  std::vector<float> resampled_;
};

// The simulated phone's sound hardware. While a track runs, one thread takes a burst from each in
// real time and sums them. One lock guards it and all tracks, and is let go during a callback.
class Hardware {
 public:
  static Hardware& instance();

  AudioLock lock() { return AudioLock(mutex_); }

  // All the rest needs the lock.

  // Keeps an object until the process ends, so that a use after its close can be reported.
  template <class Object>
  Object* make() {
    return static_cast<Object*>(objects_.emplace_back(std::make_shared<Object>()).get());
  }

  enum class Admission { Refused, Dead, Working };
  Admission admit();
  void add(Track& track);
  // Waits for the track's callback to return, unless this is it.
  void remove(AudioLock& lock, Track& track);
  const std::vector<Track*>& tracks() const { return tracks_; }
  // After a change that may make a track need time, or that a thread may be waiting for.
  void stir();

  // Runs the game's code without the lock. `name` is "data callback" or the like.
  void call_back(AudioLock& lock, Track& track, const char* name,
                 const std::function<void()>& call);
  // Reports a violation, and returns true, if this thread is in a callback of that track.
  static bool refuse_in_callback(const Track& track, std::string_view function);

  std::condition_variable changed;
  AudioConditions conditions;
  int open_attempts = 0;
  std::function<void(std::span<const float>, int)> listener;

 private:
  void run();
  void play_burst(AudioLock& lock, const AudioRoute& route);

  std::mutex mutex_;
  std::vector<std::shared_ptr<void>> objects_;
  std::vector<Track*> tracks_;
  bool running_ = false;
};

}  // namespace reprise::sim
