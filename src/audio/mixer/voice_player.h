#pragma once

#include <atomic>
#include <cstdint>

#include "audio/mixer/commands.h"
#include "audio/mixer/mix_context.h"
#include "audio/mixer/placement.h"

namespace reprise {

// Plays one voice after another. Whatever changes its level (gain, pan, fades, pausing, being
// stolen) becomes a series of short straight segments, so that nothing can make the output jump.
// Thread: the audio thread, but for shown_frame.
class alignas(64) VoicePlayer {
 public:
  // `delay` is the number of output frames before the voice's first.
  void start(const VoiceCommand& command, std::int64_t delay, const MixContext& context);
  void update(const VoiceCommand& command, const MixContext& context);
  void follow_listener(const MixContext& context);
  void change_rate(double factor, const MixContext& context);
  void set_held_by_bus(bool held);
  void set_heard(bool heard);
  // For a mixer that is not rendering, and so has no fade to wait for.
  void finish_if_stopped() { finished_ = finished_ || command_.stop_fade.has_value(); }

  // Adds the next frames to the bus, and fetches those of a voice that comes later into the cache.
  void mix(MixContext& context, StereoBuffer& bus, int frames, const VoicePlayer& later);
  void prefetch_state() const {
    for (std::size_t offset = 0; offset < kSteadyBytes; offset += 64) {
      __builtin_prefetch(reinterpret_cast<const char*>(this) + offset);
    }
  }

  const VoiceCommand& command() const { return command_; }
  std::uint32_t bus() const { return bus_; }
  bool finished() const { return finished_; }
  bool heard() const { return heard_; }  // Chosen to be, that is.
  bool is_sounding() const { return !silent_ && !finished_; }
  bool sounds_within(int frames) const { return !held() && delay_ < frames; }
  // What it would sound like if it were heard, before its bus.
  float loudness() const;
  Placement placement() const;
  std::int64_t sound_frame() const;
  std::uint32_t seeks_done() const { return seeks_done_; }

  // Any thread. Where the voice is in its sound, once it has carried out this command's seek.
  std::int64_t shown_frame(const VoiceCommand& command) const;

 private:
  static constexpr std::size_t kSteadyBytes = 192;

  bool held() const { return command_.paused || held_by_bus_; }
  void aim(const MixContext& context);
  void set_step(Step step, const MixContext& context);

  void plan(MixContext& context);
  void jump();
  GainMatrix gains_now() const;
  void begin_segment(const GainMatrix& from, const GainMatrix& to, int frames);

  int glide_pitch(int frames, const MixContext& context);
  bool request_feed(int frames, MixContext& context);
  int frames_before_end(int frames) const;
  Prefetch upcoming_samples(int channel) const;
  void mix_channels(MixContext& context, StereoBuffer& bus, int offset, int frames,
                    const VoicePlayer& later);
  void copy_window(int channel, std::int64_t first, std::span<float> into,
                   const Kernels& kernels) const;
  void advance(int frames);

  // What a steady voice needs comes first, within kSteadyBytes.
  std::int64_t frame_ = 0;  // In the sound; for a feed, in the feed.
  std::int64_t end_ = 0;    // Where it ends or loops.
  std::int64_t delay_ = 0;
  Step step_ = kUnitStep;
  std::array<const float*, 2> floats_{};  // Null unless the sound is in memory in this form.
  std::array<const std::int16_t*, 2> shorts_{};
  Feed* feed_ = nullptr;
  MixKernel kernel_ = nullptr;
  const SincFilter* filter_ = nullptr;
  std::int64_t first_unwrapped_ = 0;  // Frames before it are not what the voice played last.
  std::uint32_t fraction_ = 0;
  std::uint32_t bus_ = 0;
  int channels_ = 1;
  int reach_ = 0;           // The resampler reads this far to either side.
  int max_frames_ = 0;      // Of output, whose source frames fit the window.
  int segment_frames_ = 0;  // 0 while nothing changes.
  int segment_done_ = 0;
  GainMatrix gains_{};  // At the start of the segment.
  GainMatrix slopes_{};
  bool needs_plan_ = false;
  bool silent_ = true;    // Through the whole segment.
  bool resting_ = false;  // Silent, and not moving on.
  bool finished_ = true;
  bool heard_ = false;
  bool loops_ = false;
  std::atomic<std::int64_t> shown_frame_ = 0;

  VoiceCommand command_;
  GainMatrix segment_end_{};
  Step step_from_ = kUnitStep;
  Step step_to_ = kUnitStep;
  Step wanted_step_ = kUnitStep;
  Ramp level_;     // The game's gain.
  Ramp envelope_;  // The fade in, and the fade out to a stop.
  Placement placement_;
  GainMatrix panning_{};
  Feed::Supply supply_;
  std::int64_t feed_origin_ = 0;    // The frame of the sound that is the feed's first.
  std::int64_t looped_frames_ = 0;  // How far its loop has taken it back, in all.
  std::uint32_t seeks_done_ = 0;
  std::atomic<std::uint32_t> shown_seeks_ = 0;
  bool begun_ = false;
  bool held_by_bus_ = false;
  bool dry_ = false;  // Waiting for its stream.
};

}  // namespace reprise
