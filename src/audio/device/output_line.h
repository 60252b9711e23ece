#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "audio/device/fader.h"
#include "audio/device/sound_source.h"
#include "audio/device/watchdog.h"

namespace reprise {

// Keeps a source playing on the best back end that works; the last one is the null device.
// Thread: the control thread, except for set_level.
class OutputLine {
 public:
  OutputLine(const std::vector<AudioBackend>& backends, const StreamContext& context,
             std::chrono::milliseconds stall);

  // Any thread. It takes effect in the callback, even while the control thread is held up.
  void set_level(float level) { fader_.set_level(level); }

  // Opens, checks, replaces or closes the stream; null asks for none. Returns when to call again.
  std::optional<AudioClock::time_point> tend(const std::shared_ptr<SoundSource>& wanted);
  // Fades out and closes. The next tend starts afresh.
  void close();
  // The same at once, after an exception, and without allocating.
  void abandon();

  const AudioDeviceInfo& info() const { return info_; }
  std::uint64_t opens() const { return opens_; }

 private:
  struct Choice {
    const AudioBackend* backend;
    std::string complaint;  // The last one logged, so that retries add no lines.
    int duds = 0;           // Streams in a row that opened, and died before they had played.
  };

  void check();
  void try_backends();
  bool try_backend(std::size_t index);
  void complain(Choice& choice, const std::string& cause);
  void fade_out();
  void drop_stream();
  std::size_t null_index() const { return choices_.size() - 1; }

  const StreamContext& context_;
  std::vector<Choice> choices_;
  Watchdog watchdog_;
  Fader fader_{watchdog_};

  std::shared_ptr<SoundSource> source_;
  std::unique_ptr<AudioStream> stream_;
  std::optional<std::size_t> chosen_;  // The back end of this stream, or of the last one.
  int failures_ = 0;                   // In a row.
  AudioClock::time_point next_try_;

  AudioDeviceInfo info_;
  std::uint64_t earlier_underruns_ = 0;
  std::uint64_t opens_ = 0;
};

}  // namespace reprise
