#pragma once

// What the audio steps do to the simulated sound hardware, also for a process that is not
// `reprise sim`. Thread: any.

#include <functional>
#include <span>

namespace reprise::sim {

struct AudioRoute {
  int rate = 48000;
  int channels = 2;
  int burst_frames = 192;
};

struct AudioConditions {
  AudioRoute route;               // For streams that open from now on; see disconnect_audio.
  bool uneven_callbacks = false;  // AAudio's sizes go round 1, 96, 192, 441 and 1024 frames.
  int failing_opens = 0;          // So many of the next opens fail.
  int dead_opens = 0;             // So many of the next streams open and start, but never play.
  int wake_ms = 0;                // So long after it opens, a stream gets its first burst.
  bool opensles_takes_float = true;
  bool microphone_granted = true;
};

void change_audio(const std::function<void(AudioConditions&)>& change);
// Ends every open stream. AAudio reports it; OpenSL ES has no way to.
void disconnect_audio();
// Ends every open stream, with no error and no change of state.
void kill_audio_silently();
// Calls the error callback of the AAudio stream that was closed last, as a phone can.
void send_late_audio_error();
// Every AAudio stream counts one.
void cause_audio_underrun();

struct AudioCensus {
  int aaudio_outputs = 0;
  int opensles_players = 0;
  int microphones = 0;
  int open_attempts = 0;  // Ever.
};
AudioCensus audio_census();

// Gets each burst as it starts to play, on the hardware's thread, and must not call the functions
// above. It replaces the last listener, which is not called after this returns.
void listen_to_speaker(std::function<void(std::span<const float> stereo, int rate)> listener);

inline constexpr double kMicrophoneToneHz = 1000;

}  // namespace reprise::sim
