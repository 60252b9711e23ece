#pragma once

#include <cstdint>
#include <vector>

#include "audio/mixer/direct_voice.h"
#include "reprise/mixer.h"

namespace reprise {

// Why the system, not the game, wants no sound. Each is set and cleared on its own.
enum class Silence : unsigned { Background = 1, FocusLoss = 2 };

// The device's side of a mixer, beside Mixer::render, set_output, commit and deliver_events.
// Thread: any, and without waiting, except where a function says otherwise.
class MixerDriver {
 public:
  explicit MixerDriver(Mixer& mixer) : parts_(*mixer.parts_) {}

  // Whether render (or advance_direct) is being called; at first it is taken to be. Set it before
  // the first call and clear it after the last. While it is clear, commit applies commands itself.
  // Takes a lock that commit holds briefly, so not from the callback.
  void set_running(bool running);

  // While any reason is set, every voice and the clock stand still, after a fade of 10 ms.
  void set_silence(Silence reason, bool on);

  // No voice then expires for having waited too long. The game's thread, before the first voice.
  void ignore_real_time();

  bool has_played() const;  // Whether play has ever succeeded.
  bool has_events() const;  // Whether deliver_events has work to do.
  std::uint64_t memory_bytes() const;

  // While set, adding buses, effects and taps and playing generators fail as Unsupported.
  void set_direct(bool direct);
  // In place of render: applies commands, moves every voice on by so many frames of output without
  // mixing it, and lists those to be heard. Voices finish, fade and are chosen as usual.
  void advance_direct(int frames, std::vector<DirectVoice>& heard);

 private:
  Mixer::Parts& parts_;
};

}  // namespace reprise
