#pragma once

#include <atomic>
#include <span>

#include "audio/device/sound_source.h"
#include "audio/device/watchdog.h"

namespace reprise {

// Stands between a stream and its source, and ramps to the level that pause and focus ask for.
// At level 0 it stops pulling, so that voices keep their place.
class Fader final : public OutputClient {
 public:
  static constexpr std::chrono::milliseconds kFullFade{8};

  explicit Fader(Watchdog& watchdog) : watchdog_(watchdog) {}

  // Any thread.
  void set_level(float level) { level_ = level; }

  // The control thread, while no stream runs. The very first sound starts with no fade.
  void connect(SoundSource& source, const DeviceFormat& format);
  // The control thread. Fades out until the next connect, whatever the level.
  void shut() { shut_ = true; }
  // The control thread. Frames of silence since the fade ended.
  int silent_frames() const { return silent_frames_; }

  void render(std::span<float> interleaved) noexcept override;
  void render_voices(int frames, VoiceBlockSink& sink) override;

 private:
  struct Ramp;
  Ramp advance(int frames) noexcept;

  Watchdog& watchdog_;
  std::atomic<float> level_ = 0;
  std::atomic<bool> shut_ = false;
  std::atomic<int> silent_frames_ = 0;

  // The callback's, while a stream runs.
  SoundSource* source_ = nullptr;
  int channels_ = 0;
  float step_ = 0;
  float gain_ = 0;
  bool has_played_ = false;
};

}  // namespace reprise
