#include "audio/device/output_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

namespace reprise {
namespace {

using namespace std::chrono_literals;

// While a route changes, opens fail for a moment. That is no reason to settle for a worse back end
// (for 70 ms), or to let the voices run on unheard in the null device (for 1.3 s).
constexpr int kTriesBeforeWorse = 3;
constexpr int kTriesBeforeNull = 7;
constexpr int kDudsBeforeSkip = 3;
constexpr auto kLongestFadeWait = 45ms;

bool playable(const DeviceFormat& format) {
  return format.rate >= 8000 && format.rate <= 384000 && format.channels >= 1 &&
         format.channels <= 8 && format.burst_frames >= 1 && format.burst_frames <= 1 << 16;
}

}  // namespace

OutputLine::OutputLine(const std::vector<AudioBackend>& backends, const StreamContext& context,
                       std::chrono::milliseconds stall)
    : context_(context), watchdog_(stall) {
  for (const AudioBackend& backend : backends) choices_.push_back({.backend = &backend});
}

std::optional<AudioClock::time_point> OutputLine::tend(const std::shared_ptr<SoundSource>& wanted) {
  if (wanted != source_) close();
  source_ = wanted;
  if (!source_) return std::nullopt;

  if (stream_) check();
  const auto seeking = [this] { return !stream_ || (chosen_ == null_index() && null_index() > 0); };
  if (seeking() && AudioClock::now() >= next_try_) try_backends();

  if (!stream_) return next_try_;
  const AudioClock::time_point look = watchdog_.next_look(AudioClock::now());
  return seeking() ? std::min(look, next_try_) : look;
}

void OutputLine::close() {
  if (stream_) {
    fade_out();
    drop_stream();
  }
  source_.reset();
  failures_ = 0;
  next_try_ = {};
  for (Choice& choice : choices_) choice.duds = 0;
}

void OutputLine::abandon() {
  if (stream_) drop_stream();
  close();
}

void OutputLine::check() {
  Choice& choice = choices_[*chosen_];
  Result<StreamStatus> status = stream_->check();
  if (status && watchdog_.stalled(AudioClock::now())) {
    status = Error{ErrorCode::Device, "its callbacks stopped"};
  }
  if (watchdog_.proven() && chosen_ != null_index()) {
    failures_ = 0;
    choice.duds = 0;
    choice.complaint.clear();
  }
  if (status) {
    info_.buffer_frames = status->buffer_frames;
    info_.underruns = earlier_underruns_ + status->underruns + source_->underruns();
    return;
  }

  complain(choice, "lost the device: " + status.error().message);
  ++info_.losses;
  if (!watchdog_.proven()) {
    ++choice.duds;
    ++failures_;
  }
  drop_stream();
  next_try_ = AudioClock::now() + back_off(failures_);
}

void OutputLine::try_backends() {
  const bool had_device = chosen_ && chosen_ != null_index();
  const std::size_t end = had_device && failures_ < kTriesBeforeWorse ? *chosen_ + 1 : null_index();
  for (std::size_t index = 0; index < end; ++index) {
    if (choices_[index].duds < kDudsBeforeSkip && try_backend(index)) return;
  }
  if (!stream_ && (!had_device || failures_ >= kTriesBeforeNull)) try_backend(null_index());
  if (stream_) {
    // Nothing is left to lose, so each back end gets one more try at a time.
    for (Choice& choice : choices_) choice.duds = std::min(choice.duds, kDudsBeforeSkip - 1);
  }
  failures_ = std::min(failures_ + 1, 100);
  next_try_ = AudioClock::now() + back_off(stream_ ? 100 : failures_);
}

bool OutputLine::try_backend(std::size_t index) {
  Choice& choice = choices_[index];
  const auto refused = [&](const std::string& cause) {
    const bool last = index + 1 == null_index();
    complain(choice, cause + (last ? "; no sound until a device works" : ""));
    return false;
  };

  OpenedStream opened = choice.backend->open_output(fader_, context_);
  if (!opened) return refused(opened.error().message);
  const StreamTraits traits = (*opened)->traits();
  const DeviceFormat& format = traits.format;
  const std::string described = fmt::format("{} Hz, {} channels, bursts of {} frames", format.rate,
                                            format.channels, format.burst_frames);
  if (!playable(format)) return refused("cannot play " + described);

  if (stream_) drop_stream();  // The null device, which played while this one opened.
  stream_ = std::move(*opened);
  source_->start(traits);
  fader_.connect(*source_, format);
  watchdog_.watch(traits, AudioClock::now());
  if (const Result<> started = stream_->start(); !started) {
    drop_stream();
    return refused(started.error().message);
  }

  chosen_ = index;
  ++opens_;
  info_.backend = choice.backend->name;
  info_.format = format;
  context_.log.info(fmt::format("audio: playing on {}: {}", info_.backend, described));
  return true;
}

void OutputLine::complain(Choice& choice, const std::string& cause) {
  if (cause == choice.complaint) return;
  choice.complaint = cause;
  context_.log.warning(fmt::format("audio: {}: {}", choice.backend->name, cause));
}

// Closing drops what the device has not played, so wait until only silence is left in it.
void OutputLine::fade_out() {
  fader_.shut();
  const AudioClock::time_point deadline = AudioClock::now() + kLongestFadeWait;
  while (AudioClock::now() < deadline) {
    const Result<StreamStatus> status = stream_->check();
    if (!status || fader_.silent_frames() > status->buffer_frames) return;
    std::this_thread::sleep_for(2ms);
  }
}

void OutputLine::drop_stream() {
  stream_.reset();
  source_->stop();
  earlier_underruns_ = info_.underruns;
  info_ = {.underruns = info_.underruns, .losses = info_.losses};
}

}  // namespace reprise
