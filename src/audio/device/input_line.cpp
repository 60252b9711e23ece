#include "audio/device/input_line.h"

#include <algorithm>
#include <array>
#include <exception>
#include <numeric>

namespace reprise {
namespace {

constexpr int kTriesBeforeGivingUp = 7;  // 1.3 s.

}  // namespace

InputLine::Outcome InputLine::tend(const std::shared_ptr<AudioInput>& wanted, bool again) {
  if (wanted != input_) close();
  input_ = wanted;
  if (!input_) return {};

  Outcome outcome;
  if (stream_) check();
  if (!stream_ && AudioClock::now() >= next_try_) {
    Result<int> opened = Error{ErrorCode::Device, "microphone: it opens, but delivers nothing"};
    if (failures_ <= kTriesBeforeGivingUp) opened = open();
    if (opened) {
      outcome.opened = std::move(opened);
    } else if (!again || failures_ >= kTriesBeforeGivingUp) {
      context_.log.warning("audio: " + opened.error().message);
      close();
      return {.opened = std::move(opened)};
    } else {
      next_try_ = AudioClock::now() + back_off(++failures_);
    }
  }
  outcome.next = stream_ ? watchdog_.next_look(AudioClock::now()) : next_try_;
  return outcome;
}

void InputLine::close() {
  if (stream_) drop_stream();
  input_.reset();
  failures_ = 0;
  next_try_ = {};
}

void InputLine::check() {
  const Result<StreamStatus> status = stream_->check();
  if (watchdog_.proven()) failures_ = 0;
  if (status && !watchdog_.stalled(AudioClock::now())) return;
  context_.log.warning("audio: lost the microphone: " +
                       (status ? "its callbacks stopped" : status.error().message));
  if (!watchdog_.proven()) ++failures_;
  drop_stream();
  next_try_ = AudioClock::now() + back_off(failures_);
}

Result<int> InputLine::open() {
  Error error = {ErrorCode::Unsupported, "microphone: no back end in use can record"};
  for (const AudioBackend& backend : backends_) {
    if (!backend.open_input) continue;
    Result<int> opened = error;
    try {
      opened = open(backend);
    } catch (const std::exception& failure) {
      if (stream_) drop_stream();
      opened = Error{ErrorCode::Device, failure.what()};
    }
    if (opened) return opened;
    error = {opened.error().code, "microphone: " + backend.name + ": " + opened.error().message};
  }
  return error;
}

Result<int> InputLine::open(const AudioBackend& backend) {
  OpenedStream opened = backend.open_input(*this, context_);
  if (!opened) return opened.error();
  const StreamTraits traits = (*opened)->traits();
  if (traits.format.rate < 1 || traits.format.channels < 1) {
    return Error{ErrorCode::Device, "it has no rate or no channel"};
  }
  stream_ = std::move(*opened);
  channels_ = traits.format.channels;
  input_->start(traits.format.rate);
  watchdog_.watch(traits, AudioClock::now());
  if (const Result<> started = stream_->start(); !started) {
    drop_stream();
    return started.error();
  }
  return traits.format.rate;
}

void InputLine::drop_stream() {
  stream_.reset();
  input_->stop();
}

void InputLine::capture(std::span<const float> interleaved) noexcept {
  std::size_t frames = interleaved.size() / channels_;
  watchdog_.beat(static_cast<int>(frames), AudioClock::now());
  if (!listening_) return;
  std::array<float, 256> block;
  for (const float* frame = interleaved.data(); frames > 0;) {
    const std::span<float> mono = std::span(block).first(std::min(frames, block.size()));
    for (float& sample : mono) {
      sample = std::accumulate(frame, frame + channels_, 0.0F) / static_cast<float>(channels_);
      frame += channels_;
    }
    input_->capture(mono);
    frames -= mono.size();
  }
}

}  // namespace reprise
