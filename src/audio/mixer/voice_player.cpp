#include "audio/mixer/voice_player.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "audio/mixer/sound_data.h"

namespace reprise {
namespace {

constexpr GainMatrix kSilence{};
constexpr int kPitchStairFrames = 32;
constexpr std::int64_t kNoEnd = std::numeric_limits<std::int64_t>::max();
// A stream that ran dry goes on when it is this far ahead, which is more than a voice ever asks
// for.
constexpr int kRefilledFrames = 2 * kMaxWindow + kMaxHistory;

std::int64_t source_frames(std::uint32_t fraction, Step step, int output_frames) {
  return static_cast<std::int64_t>((fraction + step * output_frames) >> 32);
}

template <class Sample>
const Sample* data_or_null(const os::LargeVector<Sample>& samples) {
  return samples.empty() ? nullptr : samples.data();
}

}  // namespace

void VoicePlayer::start(const VoiceCommand& command, std::int64_t delay,
                        const MixContext& context) {
  const SoundData* sound = command.sound;
  command_ = command;
  command_.stop_fade.reset();
  feed_ = command.feed;
  bus_ = command.bus;
  delay_ = delay;
  channels_ = (sound != nullptr ? sound->format : feed_->format()).channels;
  for (int channel = 0; channel < 2; ++channel) {
    floats_[channel] = sound != nullptr ? data_or_null(sound->floats[channel]) : nullptr;
    shorts_[channel] = sound != nullptr ? data_or_null(sound->shorts[channel]) : nullptr;
  }
  loops_ = feed_ == nullptr && command.loop;
  end_ = kNoEnd;
  if (feed_ == nullptr) end_ = loops_ ? sound->loop.end : sound->frames;

  finished_ = begun_ = heard_ = held_by_bus_ = dry_ = resting_ = false;
  level_ = Ramp(command.gain.start);
  level_.glide(command.gain.target, to_frames(command.gain.seconds, context.rate));
  envelope_ = Ramp(1);
  begin_segment(kSilence, kSilence, 0);
  jump();
  update(command, context);
}

void VoicePlayer::update(const VoiceCommand& command, const MixContext& context) {
  if (command.gain.jumps != command_.gain.jumps) level_ = Ramp(command.gain.start);
  if (command.gain.changes != command_.gain.changes) {
    level_.glide(command.gain.target, to_frames(command.gain.seconds, context.rate));
  }
  if (command.stop_fade != command_.stop_fade) {
    const std::int64_t frames =
        std::max<std::int64_t>(to_frames(*command.stop_fade, context.rate), context.ramp_frames);
    if (!command_.stop_fade || frames < envelope_.remaining()) envelope_.glide(0, frames);
    // With a fade of its own, a voice that is due now still gets to play.
    if (!begun_ && (delay_ > 0 || *command.stop_fade == 0)) finished_ = true;
  }
  command_ = command;
  aim(context);
}

void VoicePlayer::follow_listener(const MixContext& context) {
  if (command_.emitter) aim(context);
}

void VoicePlayer::change_rate(double factor, const MixContext& context) {
  delay_ = std::llround(static_cast<double>(delay_) * factor);
  level_.rescale(factor);
  envelope_.rescale(factor);
  aim(context);
  step_from_ = step_to_ = wanted_step_;
  set_step(wanted_step_, context);
}

void VoicePlayer::set_held_by_bus(bool held) {
  needs_plan_ = needs_plan_ || held != held_by_bus_;
  held_by_bus_ = held;
}

void VoicePlayer::set_heard(bool heard) {
  needs_plan_ = needs_plan_ || heard != heard_;
  heard_ = heard;
}

float VoicePlayer::loudness() const {
  // Losing its place is the same fade as the stop, and lets the sound that replaces it start whole.
  if (command_.stop_fade && *command_.stop_fade <= kRampSeconds) return 0;
  const float own = command_.sound != nullptr ? command_.sound->loudness : kTypicalLoudness;
  return own * placement_.gain * std::max(level_.value(), level_.target()) *
         std::max(envelope_.value(), envelope_.target());
}

Placement VoicePlayer::placement() const {
  return {placement_.gain * level_.value() * envelope_.value(), placement_.pan};
}

std::int64_t VoicePlayer::sound_frame() const {
  if (feed_ == nullptr) return frame_;
  const std::int64_t frame = feed_origin_ + frame_;
  return command_.loop ? wrap(frame, command_.sound->loop) : frame;
}

std::int64_t VoicePlayer::shown_frame(const VoiceCommand& command) const {
  return shown_seeks_ == command.seeks ? shown_frame_.load() : command.seek_frame;
}

void VoicePlayer::aim(const MixContext& context) {
  placement_ =
      command_.emitter ? place(*command_.emitter, context.ears) : Placement{1, command_.pan};
  panning_ = gain_matrix(channels_, placement_, command_.emitter.has_value());
  const int rate = (feed_ != nullptr ? feed_->format() : command_.sound->format).rate;
  const double step = static_cast<double>(command_.pitch) * rate / context.rate * kUnitStep;
  // Rounded up, so that a sound is never a frame longer than its length says.
  wanted_step_ = std::min(static_cast<Step>(std::ceil(step)), kMaxStep);
  needs_plan_ = true;
}

void VoicePlayer::set_step(Step step, const MixContext& context) {
  step_ = step;
  switch (context.resampler) {
    case Resampler::Linear:
      kernel_ = context.kernels.linear;
      reach_ = 1;
      break;
    case Resampler::Cubic:
      kernel_ = context.kernels.cubic;
      reach_ = 2;
      break;
    case Resampler::Sinc:
      kernel_ = context.kernels.sinc;
      filter_ = &context.sinc_table->filter_for(step);
      reach_ = filter_->taps / 2;
      break;
  }
  const Step room = (kMaxWindow - 2 * reach_ - kKernelOverread - 2) * kUnitStep;
  max_frames_ = static_cast<int>(std::min<Step>(room / step - kKernelLanes, kTickFrames));
}

// Decides the next segment. A stop, a seek or a rest first takes the gains to zero.
void VoicePlayer::plan(MixContext& context) {
  needs_plan_ = false;
  GainMatrix from = gains_now();
  const bool quiet = from == kSilence;
  if (quiet) {
    if (command_.stop_fade && (envelope_.settled() || held() || dry_)) finished_ = true;
    if (seeks_done_ != command_.seeks) jump();
    if (dry_) {
      const std::int64_t end = frame_ + kRefilledFrames;
      supply_ = feed_->request(frame_, end, context.mode != MixMode::Realtime);
      dry_ = !supply_.ended && supply_.frames < end;
      finished_ = finished_ || supply_.failed;
    }
  }
  resting_ = quiet && (held() || dry_);
  if (resting_ || finished_) {
    begin_segment(kSilence, kSilence, 0);
    needs_plan_ = dry_;
    return;
  }

  int frames = context.ramp_frames;
  if (!begun_) {
    begun_ = true;
    const std::int64_t fade_in = to_frames(command_.fade_in, context.rate);
    if (fade_in <= frames) {
      frames = static_cast<int>(fade_in);
    } else if (!command_.stop_fade) {
      envelope_ = Ramp(0);
      envelope_.glide(1, fade_in);
    }
  }
  const bool open = heard_ && !held() && !dry_ && seeks_done_ == command_.seeks;
  const float level = open ? level_.after(frames) * envelope_.after(frames) : 0;
  GainMatrix to = panning_;
  for (auto& sides : to) sides = {sides[0] * level, sides[1] * level};
  // Starting a fade to silence afresh at every command would never end it.
  if (!quiet && to == kSilence && segment_end_ == kSilence) return;

  if (quiet) set_step(wanted_step_, context);
  step_from_ = step_;
  step_to_ = wanted_step_;
  if (frames == 0) {
    from = to;
    frames = context.ramp_frames;
  }
  const bool steady =
      from == to && step_from_ == step_to_ && level_.settled() && envelope_.settled();
  begin_segment(from, to, steady ? 0 : frames);
}

void VoicePlayer::jump() {
  fraction_ = 0;
  first_unwrapped_ = 0;
  looped_frames_ = 0;
  frame_ = command_.seek_frame;
  if (feed_ != nullptr) {
    // A stream is opened at the frame that play asked for.
    dry_ = command_.seeked_since_play;
    if (dry_) feed_->seek(command_.seek_frame);
    feed_origin_ = command_.seek_frame;
    frame_ = 0;
    end_ = kNoEnd;
  }
  seeks_done_ = command_.seeks;
  shown_frame_ = command_.seek_frame;
  shown_seeks_ = command_.seeks;
}

GainMatrix VoicePlayer::gains_now() const {
  if (segment_done_ == segment_frames_) return segment_end_;
  GainMatrix now = gains_;
  for (int channel = 0; channel < 2; ++channel) {
    for (int side = 0; side < 2; ++side) {
      now[channel][side] += slopes_[channel][side] * static_cast<float>(segment_done_);
    }
  }
  return now;
}

void VoicePlayer::begin_segment(const GainMatrix& from, const GainMatrix& to, int frames) {
  gains_ = from;
  segment_end_ = to;
  segment_frames_ = frames;
  segment_done_ = 0;
  silent_ = from == kSilence && to == kSilence;
  const float per_frame = frames == 0 ? 0 : 1 / static_cast<float>(frames);
  for (int channel = 0; channel < 2; ++channel) {
    for (int side = 0; side < 2; ++side) {
      slopes_[channel][side] = (to[channel][side] - from[channel][side]) * per_frame;
    }
  }
}

void VoicePlayer::mix(MixContext& context, StereoBuffer& bus, int frames,
                      const VoicePlayer& later) {
  int offset = 0;
  if (delay_ > 0) {
    if (held()) return;
    offset = static_cast<int>(std::min<std::int64_t>(delay_, frames));
    delay_ -= offset;
  }
  while (offset < frames && !finished_) {
    if (needs_plan_) plan(context);
    if (resting_ || finished_) break;
    int count = frames - offset;
    if (segment_frames_ != 0) {
      count = glide_pitch(std::min(count, segment_frames_ - segment_done_), context);
    }
    count = std::min(count, max_frames_);
    if (feed_ != nullptr && !request_feed(count, context)) continue;
    if (!loops_) count = frames_before_end(count);
    if (!silent_ && context.mode != MixMode::Unheard) {
      mix_channels(context, bus, offset, count, later);
    }
    advance(count);
    offset += count;
  }
  shown_frame_.store(sound_frame(), std::memory_order_relaxed);
}

// A change of pitch is a flight of short stairs. Returns how many of the frames are on this one.
int VoicePlayer::glide_pitch(int frames, const MixContext& context) {
  if (step_from_ == step_to_) return frames;
  const int stairs = (segment_frames_ + kPitchStairFrames - 1) / kPitchStairFrames;
  const int stair = segment_done_ / kPitchStairFrames + 1;
  set_step((step_from_ * (stairs - stair) + step_to_ * stair) / stairs, context);
  return std::min(frames, stair * kPitchStairFrames - segment_done_);
}

// False if the stream has just run dry or failed. That is noticed while enough is left to fade out
// on.
bool VoicePlayer::request_feed(int frames, MixContext& context) {
  std::int64_t end = frame_ + source_frames(fraction_, step_, frames) + reach_ + 1;
  if (feed_->can_run_dry()) {
    end += std::min<std::int64_t>(source_frames(0, step_, context.ramp_frames), kMaxWindow);
  }
  supply_ = feed_->request(frame_, end, context.mode != MixMode::Realtime);
  const bool complete = supply_.ended && !supply_.failed;
  if (complete) end_ = supply_.frames;
  if (complete || supply_.frames >= end || dry_) return true;
  dry_ = needs_plan_ = true;
  if (!supply_.failed) context.stream_underruns.fetch_add(1, std::memory_order_relaxed);
  return false;
}

int VoicePlayer::frames_before_end(int frames) const {
  if (frame_ + source_frames(fraction_, step_, frames) < end_) return frames;
  if (frame_ >= end_) return 0;
  const Step left = static_cast<Step>(end_ - frame_) * kUnitStep - fraction_;
  return static_cast<int>((left + step_ - 1) / step_);
}

inline Prefetch VoicePlayer::upcoming_samples(int channel) const {
  const auto from = [&]<class Sample>(const Sample* samples) {
    return Prefetch{reinterpret_cast<std::uintptr_t>(samples + frame_) - reach_ * sizeof(Sample),
                    static_cast<std::uint32_t>((step_ >> 24) * sizeof(Sample))};
  };
  if (!silent_ && floats_[channel] != nullptr) return from(floats_[channel]);
  if (!silent_ && shorts_[channel] != nullptr) return from(shorts_[channel]);
  return {reinterpret_cast<std::uintptr_t>(this), 0};
}

inline void VoicePlayer::mix_channels(MixContext& context, StereoBuffer& bus, int offset,
                                      int frames, const VoicePlayer& later) {
  const std::int64_t first = frame_ - reach_;
  const std::int64_t end = frame_ + source_frames(fraction_, step_, frames + kKernelLanes) +
                           reach_ + kKernelOverread + 1;
  const bool in_place = floats_[0] != nullptr && first >= first_unwrapped_ && end <= end_;
  const MixKernel kernel = step_ == kUnitStep && fraction_ == 0 ? context.kernels.copy : kernel_;
  for (int channel = 0; channel < channels_; ++channel) {
    if (!in_place) {
      copy_window(channel, first, {context.window.data(), static_cast<std::size_t>(end - first)},
                  context.kernels);
    }
    kernel({.source = in_place ? floats_[channel] + frame_ : context.window.data() + reach_,
            .fraction = fraction_,
            .step = step_,
            .frames = frames,
            .ramp_index = segment_done_,
            .gain = gains_[channel],
            .slope = slopes_[channel],
            .left = bus.left.data() + offset,
            .right = bus.right.data() + offset,
            .filter = filter_,
            .prefetch = later.upcoming_samples(channel)});
  }
}

// Lays out the frames as the voice meets them: loops unrolled, and silence around the sound.
void VoicePlayer::copy_window(int channel, std::int64_t first, std::span<float> into,
                              const Kernels& kernels) const {
  if (feed_ != nullptr) return feed_->copy(channel, first, into, supply_);
  const SoundData& sound = *command_.sound;
  while (!into.empty()) {
    std::int64_t frame = first;
    if (loops_) frame = wrap(first < sound.loop.begin ? first + looped_frames_ : first, sound.loop);
    std::int64_t run = std::ssize(into);
    if (frame < end_) run = std::min(run, frame < 0 ? -frame : end_ - frame);
    if (frame < 0 || frame >= end_) {
      std::fill_n(into.data(), run, 0.0F);
    } else if (floats_[0] != nullptr) {
      std::copy_n(floats_[channel] + frame, run, into.data());
    } else {
      kernels.widen(shorts_[channel] + frame, static_cast<int>(run), into.data());
    }
    first += run;
    into = into.subspan(static_cast<std::size_t>(run));
  }
}

inline void VoicePlayer::advance(int frames) {
  frame_ += source_frames(fraction_, step_, frames);
  fraction_ += static_cast<std::uint32_t>(step_ * frames);
  if (segment_frames_ != 0) {
    level_.advance(frames);
    envelope_.advance(frames);
    segment_done_ += frames;
    needs_plan_ = segment_done_ == segment_frames_;
  }
  if (frame_ >= end_) {
    if (loops_) {
      const std::int64_t wrapped = wrap(frame_, command_.sound->loop);
      looped_frames_ += frame_ - wrapped;
      frame_ = wrapped;
      first_unwrapped_ = command_.sound->loop.begin;
    } else if (seeks_done_ != command_.seeks) {
      // It ran out while fading for a seek, which still happens.
      begin_segment(kSilence, kSilence, 0);
      needs_plan_ = true;
    } else {
      finished_ = true;
    }
  }
}

}  // namespace reprise
