#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "audio/device/audio_platform.h"

namespace reprise {

// What feeds an output stream: the engine's mixer, a game's, or a ring in front of either.
// Thread: the control thread, but for the callback, which renders between start and stop.
class SoundSource : public OutputClient {
 public:
  virtual ~SoundSource() = default;

  virtual void start(const StreamTraits& stream) = 0;
  virtual void stop() = 0;
  // In place of render, where there is no deadline: it waits for a streamed file.
  virtual void render_offline(std::span<float> interleaved) { render(interleaved); }
  // Since the last start.
  virtual std::uint64_t underruns() const { return 0; }
  // Whether the game should be woken to hear of them.
  virtual bool has_events() const { return false; }
};

// To a stream with separate voices, the game's whole mix is one voice.
std::shared_ptr<SoundSource> game_source(std::shared_ptr<AudioOutput> output);

// Runs `source` on a thread of its own, so far ahead of the callback. What was mixed and not yet
// played is kept for the next device, if that has the same rate and channels.
std::shared_ptr<SoundSource> mixed_ahead(
    std::shared_ptr<SoundSource> source, int milliseconds,
    std::function<void()> raise_priority = [] {});

}  // namespace reprise
