#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "audio/mixer/bus_processor.h"
#include "audio/mixer/commands.h"
#include "audio/mixer/direct_voice.h"
#include "audio/mixer/voice_player.h"

namespace reprise {

// What the mixer's audio side tells other threads, and is told by them.
struct MixSignals {
  explicit MixSignals(std::size_t voice_slots) : commands(voice_slots), finished(voice_slots) {}

  CommandMailbox commands;
  // A slot is not used again until the game has taken it from here, so there is always room.
  moodycamel::ReaderWriterQueue<std::uint32_t> finished;
  std::atomic<bool> has_finished = false;
  std::atomic<unsigned> silences = 0;
  std::atomic<bool> faded_out = false;
  std::atomic<double> time = 0;
  std::atomic<int> heard = 0;

  bool holds_time() const { return silences != 0; }
};

// The mixer's audio side: it owns the voices' and the buses' running state.
// Thread: the audio thread; while there is none, whoever holds the mixer's idle lock.
class MixCore {
 public:
  MixCore(const MixerSettings& settings, MixSignals& signals);

  void set_output(AudioFormat format);
  // With MixMode::Unheard nothing is written, and `interleaved` may be null.
  void render(float* interleaved, std::size_t frames, MixMode mode);
  // Applies commands while no time passes. Sound that was cut off will fade back in.
  void idle();
  void list_heard(std::vector<DirectVoice>& heard) const;
  int channels() const { return channels_; }

  // Any thread.
  const VoicePlayer& player(std::uint32_t slot) const { return players_[slot]; }
  const BusProcessor& bus(std::uint32_t index) const { return buses_[index]; }
  std::uint64_t stream_underruns() const { return context_.stream_underruns; }
  std::size_t memory_bytes() const;

 private:
  struct Candidate {
    int priority;
    float loudness;
    std::uint32_t age_order;
  };

  bool take_commands(bool output_is_silent);
  void apply(const SharedCommand& shared, bool output_is_silent);
  void apply(const VoiceCommand& command);
  void aim_output_gain();
  void tick();
  void choose_heard();
  void mix(int frames);
  void write_output(float* interleaved, int frames);
  void remove_finished();
  double time() const;
  // An effect's tail outlasts the voices.
  bool is_quiet() const { return !has_mixed_voices_ && buses_[0].peak() == 0; }
  int frames_to_tick() const { return kTickFrames - static_cast<int>(clock_ % kTickFrames); }

  MixSignals& signals_;
  const std::size_t max_heard_;
  MixContext context_;
  int channels_ = AudioFormat().channels;
  std::int64_t clock_ = 0;  // Frames since the rate last changed,
  double clock_start_ = 0;  // which was at this time.
  Ramp output_gain_{1};
  bool has_mixed_voices_ = false;

  std::vector<VoicePlayer> players_;
  std::vector<VoicePlayer*> playing_;  // Oldest first, which is the order that they are added in.
  std::vector<Candidate> candidates_;
  bool all_are_heard_ = true;

  std::array<BusProcessor, Mixer::kMaxBuses> buses_;
  std::array<bool, Mixer::kMaxBuses> bus_is_held_{};
  std::uint32_t bus_count_ = 1;
};

}  // namespace reprise
