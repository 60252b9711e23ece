#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "reprise/export.h"
#include "reprise/result.h"

namespace reprise {

struct DeviceFormat {
  int rate = 0;          // Frames a second.
  int channels = 0;      // 1 to 8; the first two are left and right.
  int burst_frames = 0;  // What the device moves at a time. A callback may be of any size.

  bool operator==(const DeviceFormat&) const = default;
};

struct AudioDeviceInfo {
  std::string backend;  // As the settings spell it. Empty while no device is open.
  DeviceFormat format;
  int buffer_frames = 0;  // Between the callback and the speaker, as far as the back end tells.
  // Over all devices since the engine started.
  std::uint64_t underruns = 0;
  std::uint64_t losses = 0;  // Streams that were disconnected, failed or fell silent.
};

// A game's own mixer. Thread: an audio thread; its calls never overlap, and must not throw.
class REPRISE_API AudioOutput {
 public:
  virtual ~AudioOutput() = default;

  // Before each device's first render. The format may differ from the last. It may allocate.
  virtual void start(const DeviceFormat& format) = 0;
  // Writes every sample. It must not lock, allocate, log, sleep or touch a file.
  virtual void render(std::span<float> interleaved) noexcept = 0;
  // After that device's last render.
  virtual void stop() {}
};

// Takes what the microphone hears. Thread: an audio thread; its calls never overlap, and must not
// throw.
class REPRISE_API AudioInput {
 public:
  virtual ~AudioInput() = default;

  // Before each device's first capture. The rate may differ from the last. It may allocate.
  virtual void start(int rate) = 0;
  // Under the rules of AudioOutput::render.
  virtual void capture(std::span<const float> mono) noexcept = 0;
  virtual void stop() {}
};

// The speaker and the microphone. No call waits for a device.
// Thread: the Game role, where the callbacks run too. A quit ends all that was set here.
class REPRISE_API AudioDevices {
 public:
  virtual AudioDeviceInfo output() const = 0;
  // Called after an output device has opened: the first, one that replaces a lost one, or the one
  // after a pause. Changes that come faster than the game's frames are told as one.
  virtual void on_output_changed(std::function<void(const AudioDeviceInfo&)> changed) = 0;
  // Plays `output` in place of the engine's mixer, whose voices wait; null goes back to that mixer.
  // The engine may drop its reference on an audio thread.
  virtual void set_output(std::shared_ptr<AudioOutput> output) = 0;
  // Any thread. For a change of route that the app heard of and the stream did not.
  virtual void reopen_output() = 0;

  // Records while the game is in the foreground, until stop_microphone. `opened` gets the sample
  // rate each time the microphone opens. If it gets an error, the request has ended: Denied for a
  // refused permission, Unsupported where no back end records.
  virtual void start_microphone(std::shared_ptr<AudioInput> input,
                                std::function<void(Result<int>)> opened) = 0;
  virtual void stop_microphone() = 0;

 protected:
  ~AudioDevices() = default;
};

}  // namespace reprise
