#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "audio/device/audio_focus.h"
#include "audio/device/input_line.h"
#include "audio/device/output_line.h"
#include "base/trace.h"
#include "reprise/audio_settings.h"

namespace reprise {

// Owns the control thread, which alone opens and closes streams. Other threads say what they want
// and return. The thread starts with the first wish for a device, and sleeps while there is none.
// Thread: the Game role, except where a function says otherwise.
class DeviceManager final : public AudioDevices {
 public:
  DeviceManager(const AudioSettings& settings, const AudioPlatform* platform, const Log& log,
                TraceSink* trace, std::function<void()> wake_game);
  ~DeviceManager();

  // The engine's mixer, once it has something to play. False asks for another call later.
  bool play(std::shared_ptr<SoundSource> mixer);
  void deliver_events();
  // With AudioPlatform::take_step, in place of the thread. The samples begin as silence.
  void step(std::span<float> interleaved);
  const AudioBackend& preferred_backend() const { return backends_.front(); }
  // Any thread.
  void set_foreground(bool foreground);
  void set_focus(AudioFocus focus);
  void wait_until_quiet();

  AudioDeviceInfo output() const override;
  void on_output_changed(std::function<void(const AudioDeviceInfo&)> changed) override;
  void set_output(std::shared_ptr<AudioOutput> output) override;
  void reopen_output() override;
  void start_microphone(std::shared_ptr<AudioInput> input,
                        std::function<void(Result<int>)> opened) override;
  void stop_microphone() override;

 private:
  struct Wishes {
    bool foreground = false;
    AudioFocus focus = AudioFocus::Gain;
    std::shared_ptr<SoundSource> mixer;
    std::shared_ptr<SoundSource> game_output;
    std::uint64_t reopens = 0;
    std::shared_ptr<AudioInput> microphone;
    std::uint64_t microphone_request = 0;
    bool ending = false;

    float level() const;
  };

  template <class Change>
  void wish(const Change& change);
  std::shared_ptr<SoundSource> prepared(std::shared_ptr<SoundSource> source) const;
  bool start_thread();
  void run();
  // Returns when to call it again.
  std::optional<AudioClock::time_point> tend(const Wishes& wishes);
  void report(const char* cause) const noexcept;
  void publish(const AudioDeviceInfo& info, std::uint64_t opens, std::uint64_t microphone_request,
               std::optional<Result<int>> microphone);

  const bool stepped_;
  const int mix_ahead_ms_;
  const std::vector<AudioBackend> backends_;
  const StreamContext context_;
  TraceSink* const trace_;
  const std::function<void()> wake_game_;

  // The Game role's.
  std::function<void(const AudioDeviceInfo&)> output_changed_;
  std::function<void(Result<int>)> microphone_opened_;
  std::thread thread_;
  bool thread_refused_ = false;
  std::shared_ptr<SoundSource> stepped_source_;
  std::uint64_t stepped_opens_ = 0;

  // The control thread's.
  OutputLine output_;
  InputLine input_;
  std::uint64_t published_opens_ = 0;
  std::uint64_t reopens_ = 0;
  std::uint64_t recording_request_ = 0;  // The last one for which the microphone opened.

  // Never held during a call to a device or to the game.
  mutable std::mutex mutex_;
  std::condition_variable stirred_up_;
  bool stirred_ = false;
  bool has_thread_ = false;
  std::condition_variable fell_asleep_;
  bool asleep_ = false;  // With no stream, and no timer.
  Wishes wishes_;
  AudioDeviceInfo info_;
  bool output_watched_ = false;
  std::optional<AudioDeviceInfo> output_news_;
  std::optional<Result<int>> microphone_news_;
  std::atomic<bool> has_news_ = false;
};

}  // namespace reprise
