#pragma once

#include <aaudio/AAudio.h>

#include <chrono>
#include <vector>

#include "simulator/audio/hardware.h"

// What a game asks for; a stream's copy holds what it got.
struct AAudioStreamBuilderStruct {
  int32_t device_id = AAUDIO_UNSPECIFIED;
  int32_t rate = AAUDIO_UNSPECIFIED;
  int32_t channels = AAUDIO_UNSPECIFIED;
  int32_t capacity_frames = AAUDIO_UNSPECIFIED;
  int32_t callback_frames = AAUDIO_UNSPECIFIED;
  aaudio_format_t format = AAUDIO_FORMAT_UNSPECIFIED;
  aaudio_direction_t direction = AAUDIO_DIRECTION_OUTPUT;
  aaudio_sharing_mode_t sharing_mode = AAUDIO_SHARING_MODE_SHARED;
  aaudio_performance_mode_t performance_mode = AAUDIO_PERFORMANCE_MODE_NONE;
  aaudio_usage_t usage = AAUDIO_USAGE_MEDIA;
  aaudio_content_type_t content_type = AAUDIO_CONTENT_TYPE_MUSIC;
  aaudio_input_preset_t input_preset = AAUDIO_INPUT_PRESET_VOICE_RECOGNITION;
  aaudio_session_id_t session_id = AAUDIO_SESSION_ID_NONE;
  AAudioStream_dataCallback on_data = nullptr;
  void* data_context = nullptr;
  AAudioStream_errorCallback on_error = nullptr;
  void* error_context = nullptr;
};

// A buffer between the game and the hardware. Start, pause and stop take effect at the next burst.
// Thread: any that holds the hardware's lock.
struct AAudioStreamStruct final : reprise::sim::Track {
  using AudioLock = reprise::sim::AudioLock;

  static aaudio_result_t open(AAudioStreamBuilder wanted, AAudioStream** opened);

  Kind kind() const override { return is_input() ? Kind::Microphone : Kind::AAudioOutput; }
  bool needs_time() const override;
  void play(AudioLock& lock, std::span<float> stereo) override;
  void disconnect() override;
  void count_underrun() override { ++xruns; }

  bool is_input() const { return config.direction == AAUDIO_DIRECTION_INPUT; }
  aaudio_result_t start();
  aaudio_result_t pause();
  aaudio_result_t flush();
  aaudio_result_t stop();
  void release(AudioLock& lock);
  // Each returns the number of frames, or an error.
  aaudio_result_t write(AudioLock& lock, const std::byte* from, int32_t frames, int64_t timeout_ns);
  aaudio_result_t read(AudioLock& lock, std::byte* to, int32_t frames, int64_t timeout_ns);

  AAudioStreamBuilder config;
  aaudio_stream_state_t state = AAUDIO_STREAM_STATE_OPEN;
  int32_t burst_frames = 0;
  int32_t buffer_frames = 0;
  int32_t xruns = 0;
  int64_t frames_written = 0;
  int64_t frames_read = 0;

 private:
  int32_t buffered() const { return static_cast<int32_t>(frames_written - frames_read); }
  bool is_started() const { return state == AAUDIO_STREAM_STATE_STARTED && !dead; }
  aaudio_result_t become(aaudio_stream_state_t next);
  aaudio_result_t usable() const;
  int32_t next_callback_frames() const;
  void exchange_data(AudioLock& lock, std::vector<std::byte>& block);
  void put(const std::byte* from, int32_t frames);
  void take(std::byte* to, int32_t frames);
  void play_output(AudioLock& lock, std::span<float> stereo);
  void record(AudioLock& lock, int32_t frames);
  template <class Move>
  aaudio_result_t transfer(AudioLock& lock, int32_t frames, int64_t timeout_ns, const Move& move);

  std::vector<std::byte> buffer_;
  std::size_t callbacks_ = 0;
  bool mute_ = false;
  bool born_dead_ = false;
  bool racing_ = false;
  bool error_due_ = false;
};

namespace reprise::sim {

// A game's timeout, cut to what a clock can add.
inline std::chrono::nanoseconds timeout_of(int64_t nanoseconds) {
  return std::min<std::chrono::nanoseconds>(std::chrono::nanoseconds(nanoseconds),
                                            std::chrono::hours(24));
}

}  // namespace reprise::sim
