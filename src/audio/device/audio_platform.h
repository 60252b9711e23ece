#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "reprise/audio_devices.h"
#include "reprise/log.h"
#include "reprise/result.h"

namespace reprise {

// Takes each audible voice's block on its own, for a back end that leaves the sum to the system.
class VoiceBlockSink {
 public:
  // `id` stays the same for as long as the voice plays. The sink may change the samples.
  virtual void voice(std::uint64_t id, std::span<float> stereo) = 0;

 protected:
  ~VoiceBlockSink() = default;
};

// What an output stream calls between start and its destruction, from one thread at a time.
class OutputClient {
 public:
  virtual void render(std::span<float> interleaved) noexcept = 0;
  // In place of render, for a stream with separate voices. It allocates, and so may throw.
  virtual void render_voices(int frames, VoiceBlockSink& sink) = 0;

 protected:
  ~OutputClient() = default;
};

class InputClient {
 public:
  virtual void capture(std::span<const float> interleaved) noexcept = 0;

 protected:
  ~InputClient() = default;
};

struct StreamContext {
  Log log;
  // Has AudioStream::check called at once. Any thread but the data callback's.
  std::function<void()> check_soon;
  // For a thread of the engine's that must keep up with the device to call as it starts.
  std::function<void()> raise_priority = [] {};
};

struct StreamTraits {
  DeviceFormat format;
  // Callbacks may cease for at least this long on a healthy stream.
  std::chrono::milliseconds longest_pause{0};
  // Even a disconnect shows only as callbacks that stop.
  bool dies_silently = false;
  // Above 0, the stream calls render_voices, and plays at most so many.
  int separate_voices = 0;
};

struct StreamStatus {
  int buffer_frames = 0;
  std::uint64_t underruns = 0;  // Since it opened.
};

// An open device. Its destructor stops it, and returns after the last callback.
// Thread: the control thread alone.
class AudioStream {
 public:
  virtual ~AudioStream() = default;

  virtual StreamTraits traits() const = 0;
  // Once. The client is not called before.
  virtual Result<> start() = 0;
  // Called some 20 times a second, which is the stream's chance to tune itself. An error means
  // that the stream is dead.
  virtual Result<StreamStatus> check() = 0;
};

using OpenedStream = Result<std::unique_ptr<AudioStream>>;

// The client and the context outlive the stream.
struct AudioBackend {
  std::string name;
  std::function<OpenedStream(OutputClient&, const StreamContext&)> open_output;
  // Empty if the back end cannot record.
  std::function<OpenedStream(InputClient&, const StreamContext&)> open_input;
  int separate_voices = 0;  // As its streams say.
};

inline constexpr DeviceFormat kSteppedFormat = {.rate = 48000, .channels = 2, .burst_frames = 800};

// The back ends that a host has. One that is named "null" replaces the built-in null device.
class AudioPlatform {
 public:
  std::vector<AudioBackend> backends;
  std::vector<std::string> default_order;
  std::function<void()> raise_priority = [] {};  // See StreamContext.
  // If set, no device opens and no thread starts: each AudioSystem::step mixes as much sound as its
  // frame is long, in kSteppedFormat, and hands it to this. Thread: the Game role.
  std::function<void(std::span<const float>, const Log&)> take_step;
};

// "null": pulls 48 kHz stereo in real time and drops it.
AudioBackend null_audio_backend();

}  // namespace reprise
