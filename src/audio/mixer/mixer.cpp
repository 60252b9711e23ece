#include "reprise/mixer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "audio/mixer/mixer_parts.h"
#include "audio/mixer/sound_data.h"

// Has clang's realtime sanitizer watch a function and all that it calls.
#if __has_cpp_attribute(clang::nonblocking)
#define REPRISE_REALTIME [[clang::nonblocking]]
#else
#define REPRISE_REALTIME
#endif

namespace reprise {
namespace {

constexpr double kMaxCoordinate = 1e15;  // Its square must fit a float.
constexpr std::size_t kMaxUndeliveredEvents = 65536;

bool is_pan(float pan) { return within(pan, -1, 1); }
bool is_pitch(float pitch) { return within(pitch, 1.0 / 64, 16); }
bool is_point(Vec3 point) {
  return within(std::abs(point.x) + std::abs(point.y) + std::abs(point.z), 0, kMaxCoordinate);
}

MixerSettings in_range(MixerSettings settings) {
  settings.max_voices = std::clamp(settings.max_voices, 1, MixerSettings::kCountLimit);
  settings.max_playing =
      std::clamp(settings.max_playing, settings.max_voices, MixerSettings::kCountLimit);
  return settings;
}

// Null if nothing is wrong.
const char* fault_in(const PlayOptions& options) {
  if (!is_gain(options.gain)) return "gain must be from 0 to 1000";
  if (!is_pan(options.pan)) return "pan must be from -1 to 1";
  if (!is_pitch(options.pitch)) return "pitch must be from 1/64 to 16";
  if (!within(options.at, -kMaxSeconds, kMaxSeconds)) return "at must be a time in seconds";
  if (!is_duration(options.from)) return "from must be 0 or more seconds";
  if (!is_duration(options.fade_in)) return "fade_in must be 0 or more seconds";
  if (!options.emitter) return nullptr;
  const auto [position, min_distance, max_distance] = *options.emitter;
  if (!is_point(position)) return "the emitter's position must be finite";
  if (!(min_distance > 0 && min_distance < max_distance && max_distance <= kMaxCoordinate)) {
    return "the emitter's distances must be finite, with 0 < min_distance < max_distance";
  }
  return nullptr;
}

std::int64_t frame_at(double seconds, const SoundData& sound, bool loop) {
  const std::int64_t frame = to_frames(seconds, sound.format.rate);
  return loop ? wrap(frame, sound.loop) : std::min(frame, sound.frames);
}

void render_frames(MixCore& core, std::span<float> interleaved, MixMode mode) {
  const std::size_t frames = interleaved.size() / core.channels();
  core.render(interleaved.data(), frames, mode);
  std::ranges::fill(interleaved.subspan(frames * core.channels()), 0.0F);
}

void render_in_real_time(MixCore& core, std::span<float> interleaved) noexcept REPRISE_REALTIME {
  render_frames(core, interleaved, MixMode::Realtime);
}

}  // namespace

Mixer::Mixer(const MixerSettings& settings) : parts_(std::make_unique<Parts>(in_range(settings))) {}
Mixer::~Mixer() = default;

Result<> Mixer::Parts::make_room(const PlayOptions& options) {
  if (const char* fault = fault_in(options)) return Error{ErrorCode::InvalidArgument, fault};
  if (!has(options.bus)) return Error{ErrorCode::InvalidArgument, "no such bus"};
  if (events.size() - events_delivered >= kMaxUndeliveredEvents) {
    return Error{ErrorCode::Full,
                 fmt::format("{} finished voices wait for deliver_events", kMaxUndeliveredEvents)};
  }
  if (free_slots.empty()) reclaim();
  if (!free_slots.empty()) return {};
  return Error{
      ErrorCode::Full,
      fmt::format("all {} voices are playing; stop some, or raise max_playing", slots.size())};
}

Result<Voice> Mixer::play(const Sound& sound, const PlayOptions& options) {
  if (!sound) return Error{ErrorCode::InvalidArgument, "the sound is empty"};
  if (Result<> room = parts_->make_room(options); !room) return room.error();
  VoiceSlot slot{.sound = sound.data_};
  slot.command.seek_frame = frame_at(options.from, *slot.sound, options.loop);
  if (slot.sound->streamed_file) {
    Result<std::shared_ptr<Stream>> stream =
        parts_->streams.open(*slot.sound, slot.command.seek_frame, options.loop);
    if (!stream) return stream.error();
    slot.feed = slot.stream = *std::move(stream);
  }
  return parts_->start(std::move(slot), options);
}

Result<Voice> Mixer::play(std::shared_ptr<Generator> generator, const PlayOptions& options) {
  if (!generator) return Error{ErrorCode::InvalidArgument, "the generator is null"};
  if (Result<> allowed = parts_->refuse_if_direct("generators"); !allowed) return allowed.error();
  const AudioFormat format = generator->format();
  if (!within(format.channels, 1, 2) || !within(format.rate, kMinSoundRate, kMaxRate)) {
    return Error{ErrorCode::InvalidArgument, "a generator has 1 or 2 channels, at 1 to 384 kHz"};
  }
  if (Result<> room = parts_->make_room(options); !room) return room.error();
  return parts_->start({.feed = std::make_shared<GeneratorFeed>(std::move(generator), format)},
                       options);
}

bool Mixer::stop(Voice voice, float fade_seconds) {
  VoiceSlot* slot = is_duration(fade_seconds) ? parts_->change(voice) : nullptr;
  if (slot == nullptr) return false;
  slot->command.stop_fade = std::min(fade_seconds, slot->command.stop_fade.value_or(fade_seconds));
  slot->reason = FinishReason::Stopped;
  return true;
}

void Mixer::stop_all(Bus bus, float fade_seconds) {
  if (!parts_->has(bus)) return;
  for (const VoiceSlot& slot : parts_->slots) {
    if (!slot.in_use) continue;
    std::uint32_t above = slot.command.bus;
    while (above > bus.slot) above = parts_->shared.buses[above].parent;
    if (above == bus.slot) stop(slot.command.voice, fade_seconds);
  }
}

bool Mixer::pause(Voice voice) {
  VoiceSlot* slot = parts_->change(voice);
  if (slot != nullptr) slot->command.paused = true;
  return slot != nullptr;
}

bool Mixer::resume(Voice voice) {
  VoiceSlot* slot = parts_->change(voice);
  if (slot != nullptr) slot->command.paused = false;
  return slot != nullptr;
}

bool Mixer::seek(Voice voice, double seconds) {
  VoiceSlot* slot = is_duration(seconds) ? parts_->change(voice) : nullptr;
  if (slot == nullptr || !slot->sound) return false;
  slot->command.seek_frame = frame_at(seconds, *slot->sound, slot->command.loop);
  slot->command.seeked_since_play = true;
  ++slot->command.seeks;
  return true;
}

bool Mixer::set_gain(Voice voice, float gain, float fade_seconds) {
  VoiceSlot* slot = is_gain(gain) && is_duration(fade_seconds) ? parts_->change(voice) : nullptr;
  if (slot != nullptr) slot->command.gain.set(gain, fade_seconds);
  return slot != nullptr;
}

bool Mixer::set_pan(Voice voice, float pan) {
  VoiceSlot* slot = is_pan(pan) ? parts_->change(voice) : nullptr;
  if (slot != nullptr) slot->command.pan = pan;
  return slot != nullptr;
}

bool Mixer::set_pitch(Voice voice, float pitch) {
  VoiceSlot* slot = is_pitch(pitch) ? parts_->change(voice) : nullptr;
  if (slot != nullptr) slot->command.pitch = pitch;
  return slot != nullptr;
}

bool Mixer::set_position(Voice voice, Vec3 position) {
  VoiceSlot* slot = is_point(position) ? parts_->change(voice) : nullptr;
  if (slot == nullptr || !slot->command.emitter) return false;
  slot->command.emitter->position = position;
  return true;
}

bool Mixer::set_listener(const Listener& listener) {
  const Ears ears = ears_of(listener);
  if (!is_point(ears.position) || !is_point(ears.right)) return false;
  parts_->change_shared().ears = ears;
  return true;
}

bool Mixer::playing(Voice voice) const { return parts_->find(voice) != nullptr; }

std::optional<double> Mixer::position(Voice voice) const {
  const VoiceSlot* slot = parts_->find(voice);
  if (slot == nullptr) return std::nullopt;
  const int rate = (slot->sound ? slot->sound->format : slot->feed->format()).rate;
  return static_cast<double>(parts_->core.player(voice.slot).shown_frame(slot->command)) / rate;
}

void Mixer::on_finished(std::function<void(const VoiceFinished&)> callback) {
  using Callback = decltype(callback);
  parts_->on_finished = callback ? std::make_shared<Callback>(std::move(callback)) : nullptr;
}

void Mixer::set_game_paused(bool paused) { parts_->change_shared().game_paused = paused; }

double Mixer::time() const { return parts_->signals.time; }

AudioFormat Mixer::output() const { return {parts_->output_rate, parts_->output_channels}; }

MixerStats Mixer::stats() const {
  return {.playing = static_cast<int>(parts_->slots.size() - parts_->free_slots.size()),
          .heard = parts_->signals.faded_out ? 0 : parts_->signals.heard.load(),
          .stream_underruns = parts_->core.stream_underruns()};
}

void Mixer::commit() { parts_->commit(); }

void Mixer::deliver_events() {
  Parts& parts = *parts_;
  parts.reclaim();
  // The callback may play, commit, deliver, or replace itself.
  while (parts.events_delivered < parts.events.size()) {
    const VoiceFinished event = std::move(parts.events[parts.events_delivered++]);
    if (const auto callback = parts.on_finished) (*callback)(event);
  }
  parts.events.clear();
  parts.events_delivered = 0;
  parts.has_undelivered = false;
}

Result<> Mixer::set_output(AudioFormat format) {
  if (!within(format.rate, 8000, kMaxRate) || !within(format.channels, 1, 8)) {
    return Error{ErrorCode::InvalidArgument,
                 fmt::format("cannot mix {} channels at {} Hz; the limits are 1 to 8 channels and "
                             "8000 to {} Hz",
                             format.channels, format.rate, kMaxRate)};
  }
  const std::lock_guard lock(parts_->idle_mutex);
  parts_->core.set_output(format);
  parts_->output_rate = format.rate;
  parts_->output_channels = format.channels;
  return {};
}

void Mixer::render(std::span<float> interleaved) noexcept {
  render_in_real_time(parts_->core, interleaved);
}

void Mixer::render_offline(std::span<float> interleaved) {
  render_frames(parts_->core, interleaved, MixMode::Offline);
}

}  // namespace reprise
