#pragma once

#include <readerwriterqueue/readerwriterqueue.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "audio/mixer/placement.h"
#include "reprise/mixer.h"

// The game does not send each command. It sends how it now wants each changed voice to be, so that
// a later change replaces an earlier one, and there is always room. What is an event and not a
// value, such as a seek, comes with a count that goes up each time.

namespace reprise {

class Feed;

struct GainCommand {
  GainCommand() = default;
  explicit GainCommand(float gain) : start(gain), target(gain) {}

  void set(float gain, float fade_seconds) {
    if (fade_seconds == 0) {
      start = gain;
      ++jumps;
    }
    target = gain;
    seconds = fade_seconds;
    ++changes;
  }

  float start = 1;  // The last gain set without a fade.
  float target = 1;
  float seconds = 0;
  std::uint32_t jumps = 0;
  std::uint32_t changes = 0;
};

// The game keeps what it points to alive until the voice has been reported finished.
struct VoiceCommand {
  Voice voice;
  const SoundData* sound = nullptr;  // Null for a generator.
  Feed* feed = nullptr;              // Null for a sound in memory.
  double at = 0;
  std::int64_t seek_frame = 0;
  std::uint32_t seeks = 0;
  std::uint32_t bus = 0;
  int priority = 0;
  GainCommand gain;
  float pan = 0;
  float pitch = 1;
  float fade_in = 0;
  std::optional<float> stop_fade;
  std::optional<Emitter> emitter;
  bool loop = false;
  bool paused = false;
  bool seeked_since_play = false;
};

using TapQueue = moodycamel::ReaderWriterQueue<std::array<float, 2>>;

struct BusCommand {
  std::uint32_t parent = 0;  // Less than the bus's own index.
  GainCommand gain;
  float low_pass_hz = 0;
  std::optional<Ducking> ducking;
  AudioEffect* effect = nullptr;
  std::uint32_t effect_changes = 0;
  TapQueue* tap = nullptr;
  bool limiter = false;
  bool plays_while_paused = false;
};

struct SharedCommand {
  Ears ears;
  bool game_paused = false;
  std::uint32_t bus_count = 1;
  std::array<BusCommand, Mixer::kMaxBuses> buses;
};

struct CommandBatch {
  std::vector<VoiceCommand> voices;
  std::optional<SharedCommand> shared;
};

// Hands batches from the game thread to the audio thread, and neither ever waits. A batch that has
// not been taken yet is taken back and added to, so two are enough however far behind the audio
// thread is.
class CommandMailbox {
 public:
  explicit CommandMailbox(std::size_t voice_slots) : places_(voice_slots) {
    for (CommandBatch& batch : batches_) batch.voices.reserve(voice_slots);
  }

  // Game thread: open, put each change, send.
  void open() {
    if (sent_.exchange(nullptr) != nullptr) return;
    filling_ = filling_ == batches_.data() ? &batches_[1] : batches_.data();
    filling_->voices.clear();
    filling_->shared.reset();
  }
  void put(const SharedCommand& command) { filling_->shared = command; }
  void put(const VoiceCommand& command) {
    std::vector<VoiceCommand>& voices = filling_->voices;
    std::uint32_t& place = places_[command.voice.slot];
    if (place < voices.size() && voices[place].voice.slot == command.voice.slot) {
      voices[place] = command;
    } else {
      place = static_cast<std::uint32_t>(voices.size());
      voices.push_back(command);
    }
  }
  void send() { sent_ = filling_; }

  // Audio thread. Null if nothing is new; otherwise valid until the next call.
  const CommandBatch* take() { return sent_.exchange(nullptr); }

 private:
  std::array<CommandBatch, 2> batches_;
  std::atomic<CommandBatch*> sent_ = nullptr;
  CommandBatch* filling_ = nullptr;
  std::vector<std::uint32_t> places_;  // By slot: where its command may be in the open batch.
};

}  // namespace reprise
