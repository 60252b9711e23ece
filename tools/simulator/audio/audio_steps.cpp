// The audio steps of a scenario, and `--record`.

#include <cmath>
#include <mutex>

#include "simulator/audio/audio_controls.h"
#include "simulator/audio/speaker_recording.h"
#include "simulator/audio/tone_meter.h"
#include "simulator/extension.h"

namespace reprise::sim {
namespace {

// False if the step is not one of those that set a condition.
bool set_condition(const Step& step, AudioConditions& conditions) {
  if (step.name == "audio_route") {
    conditions.route = {step.number(0), step.number(1), step.number(2)};
  } else if (step.name == "audio_callbacks") {
    conditions.uneven_callbacks = step.arguments[0] == "uneven";
  } else if (step.name == "audio_fail_opens") {
    conditions.failing_opens = step.number(0);
  } else if (step.name == "audio_dead_opens") {
    conditions.dead_opens = step.number(0);
  } else if (step.name == "audio_wake") {
    conditions.wake_ms = step.number(0);
  } else if (step.name == "audio_float") {
    conditions.opensles_takes_float = step.arguments[0] == "accepted";
  } else if (step.name == "microphone") {
    conditions.microphone_granted = step.arguments[0] == "granted";
  } else {
    return false;
  }
  return true;
}

void expect_stream(const std::string& api) {
  const auto holds = [&] {
    const AudioCensus census = audio_census();
    return (census.aaudio_outputs > 0) == (api == "aaudio") &&
           (census.opensles_players > 0) == (api == "opensles");
  };
  expect_eventually(holds, api == "none" ? "an output stream is still open"
                                         : "the game does not play through " + api + " alone");
}

void expect_microphone(bool open) {
  expect_eventually([&] { return (audio_census().microphones > 0) == open; },
                    open ? "the microphone is not open" : "the microphone is still open");
}

class AudioSteps final : public Extension {
 public:
  AudioSteps() {
    if (const std::string path = flag_value("--record"); !path.empty()) {
      recording_.emplace(path, process_number() > 1);
    }
    listen_to_speaker([this](std::span<const float> stereo, int rate) {
      const std::lock_guard lock(mutex_);
      tone_.add(stereo, rate);
      if (recording_) recording_->add(stereo, rate);
    });
  }

  bool play(const Step& step) override {
    bool was_condition = false;
    change_audio([&](AudioConditions& now) { was_condition = set_condition(step, now); });
    if (step.name == "audio_disconnect" || step.name == "audio_route") {
      disconnect_audio();
    } else if (step.name == "audio_die") {
      kill_audio_silently();
    } else if (step.name == "audio_late_error") {
      send_late_audio_error();
    } else if (step.name == "audio_underrun") {
      cause_audio_underrun();
    } else if (step.name == "expect stream") {
      expect_stream(step.arguments[0]);
    } else if (step.name == "expect microphone") {
      expect_microphone(step.arguments[0] == "open");
    } else if (step.name == "expect tone") {
      expect_tone(step);
    } else {
      return was_condition;
    }
    return true;
  }

  void finish() override {
    const std::lock_guard lock(mutex_);
    recording_.reset();
  }

 private:
  void expect_tone(const Step& step) {
    {
      const std::lock_guard lock(mutex_);
      tone_ = {};
    }
    const auto holds = [&] {
      const std::lock_guard lock(mutex_);
      return std::abs(tone_.hertz().value_or(0) / step.real(0) - 1) < 0.005;
    };
    expect_eventually(holds, "no tone of " + step.arguments[0] + " Hz is playing");
  }

  std::mutex mutex_;
  ToneMeter tone_;
  std::optional<SpeakerRecording> recording_;
};

}  // namespace

std::unique_ptr<Extension> make_audio_extension() { return std::make_unique<AudioSteps>(); }

}  // namespace reprise::sim
