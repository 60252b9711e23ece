#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "audio/mixer/mix_core.h"
#include "audio/mixer/stream.h"
#include "reprise/mixer.h"

namespace reprise {

inline constexpr float kMaxGain = 1000;
inline constexpr double kMaxSeconds = 1e9;

// False for NaN.
inline bool within(double value, double low, double high) { return value >= low && value <= high; }
inline bool is_gain(float gain) { return within(gain, 0, kMaxGain); }
inline bool is_duration(double seconds) { return within(seconds, 0, kMaxSeconds); }

// The game's side of a voice: how it should be, and what it keeps alive.
struct VoiceSlot {
  VoiceCommand command;
  std::shared_ptr<const SoundData> sound;
  std::shared_ptr<Feed> feed;
  std::shared_ptr<Stream> stream;  // The feed again, if it is one.
  std::optional<std::chrono::steady_clock::time_point> expiry;
  FinishReason reason = FinishReason::Ended;
  bool in_use = false;
  bool changed = false;
};

struct BusSlot {
  BusOptions options;
  std::unique_ptr<TapQueue> tap;  // Once made it stays, as the audio thread may be writing to it.
};

struct RetiredEffect {
  std::shared_ptr<AudioEffect> effect;
  std::uint32_t bus;
  std::uint32_t replaced_by_change;
};

// Thread: the game's, except for the atomics and what idle_mutex guards.
struct __attribute__((visibility("hidden"))) Mixer::Parts {
  explicit Parts(const MixerSettings& settings_in_range);

  // Checks the options and finds a free slot, which start then takes.
  Result<> make_room(const PlayOptions& options);
  Voice start(VoiceSlot started, const PlayOptions& options);
  const VoiceSlot* find(Voice voice) const;
  // Null for a voice that has finished. The next commit sends what the caller changes.
  VoiceSlot* change(Voice voice);
  SharedCommand& change_shared();
  bool has(Bus bus) const { return bus.generation == 1 && bus.slot < shared.bus_count; }
  Result<> refuse_if_direct(const char* what) const;

  void commit();
  void expire_unheard();
  // Frees what the audio side is done with, and keeps an event for each voice among it.
  void reclaim();

  const MixerSettings settings;
  StreamWorker streams;
  MixSignals signals;
  MixCore core;

  std::vector<VoiceSlot> slots;
  std::vector<std::uint32_t> free_slots;
  std::vector<std::uint32_t> changed_slots;
  bool voices_expire = true;
  bool some_may_expire = false;
  SharedCommand shared;
  bool shared_changed = true;
  std::array<BusSlot, kMaxBuses> buses;
  std::vector<RetiredEffect> retired_effects;

  std::shared_ptr<std::function<void(const VoiceFinished&)>> on_finished;
  std::vector<VoiceFinished> events;
  std::size_t events_delivered = 0;

  std::mutex idle_mutex;  // Guards the core while nothing renders.
  std::atomic<bool> running = true;
  std::atomic<int> output_rate = AudioFormat().rate;
  std::atomic<int> output_channels = AudioFormat().channels;
  std::atomic<bool> direct = false;
  std::atomic<bool> has_played = false;
  std::atomic<bool> has_undelivered = false;
  std::atomic<std::uint64_t> buffer_bytes = 0;  // Of feeds and taps.
};

}  // namespace reprise
