#include "audio/mixer/mixer_parts.h"

#include <algorithm>
#include <utility>

#include "audio/mixer/sound_data.h"

namespace reprise {

Mixer::Parts::Parts(const MixerSettings& settings_in_range)
    : settings(settings_in_range),
      signals(settings.max_playing),
      core(settings, signals),
      slots(settings.max_playing) {
  free_slots.resize(slots.size());
  std::generate(free_slots.rbegin(), free_slots.rend(), [slot = 0U]() mutable { return slot++; });
  changed_slots.reserve(slots.size());
  events.reserve(slots.size());
  buses[0].options.limiter = shared.buses[0].limiter = settings.limiter;
}

Voice Mixer::Parts::start(VoiceSlot started, const PlayOptions& options) {
  const std::uint32_t index = free_slots.back();
  free_slots.pop_back();
  VoiceSlot& slot = slots[index];
  const Voice voice{index, std::max(slot.command.voice.generation + 1, 1U)};
  started.command = {.voice = voice,
                     .sound = started.sound.get(),
                     .feed = started.feed.get(),
                     .at = options.at,
                     .seek_frame = started.command.seek_frame,
                     .seeks = slot.command.seeks + 1,
                     .bus = options.bus.slot,
                     .priority = options.priority,
                     .gain = GainCommand(options.gain),
                     .pan = options.pan,
                     .pitch = options.pitch,
                     .fade_in = options.fade_in,
                     .emitter = options.emitter,
                     .loop = options.loop && started.sound,
                     .paused = options.paused};
  started.in_use = true;
  started.changed = slot.changed;

  const bool plays_once_now =
      started.sound && !options.loop && !options.paused && options.at <= signals.time;
  if (plays_once_now && voices_expire && signals.holds_time()) {
    const double seconds =
        static_cast<double>(started.sound->frames) / started.sound->format.rate / options.pitch;
    started.expiry = std::chrono::steady_clock::now() +
                     std::chrono::milliseconds(to_frames(std::max(seconds, 1.0), 1000));
    some_may_expire = true;
  }
  if (started.feed) buffer_bytes += started.feed->memory_bytes();
  slot = std::move(started);
  change(voice);
  has_played = true;
  return voice;
}

const VoiceSlot* Mixer::Parts::find(Voice voice) const {
  if (voice.slot >= slots.size()) return nullptr;
  const VoiceSlot& slot = slots[voice.slot];
  return slot.in_use && slot.command.voice == voice ? &slot : nullptr;
}

VoiceSlot* Mixer::Parts::change(Voice voice) {
  if (find(voice) == nullptr) return nullptr;
  VoiceSlot& slot = slots[voice.slot];
  if (!std::exchange(slot.changed, true)) changed_slots.push_back(voice.slot);
  return &slot;
}

SharedCommand& Mixer::Parts::change_shared() {
  shared_changed = true;
  return shared;
}

Result<> Mixer::Parts::refuse_if_direct(const char* what) const {
  if (!direct) return {};
  return Error{ErrorCode::Unsupported,
               std::string("this audio back end bypasses the mixer, so it has no ") + what};
}

void Mixer::Parts::commit() {
  if (some_may_expire) expire_unheard();
  if (shared_changed || !changed_slots.empty()) {
    signals.commands.open();
    if (std::exchange(shared_changed, false)) signals.commands.put(shared);
    for (const std::uint32_t index : changed_slots) {
      slots[index].changed = false;
      if (slots[index].in_use) signals.commands.put(slots[index].command);
    }
    changed_slots.clear();
    signals.commands.send();
  }
  if (!running) {
    const std::lock_guard lock(idle_mutex);
    if (!running) core.idle();
  }
  reclaim();
}

// Without this, every effect played during a phone call would sound at once when it ends.
void Mixer::Parts::expire_unheard() {
  const auto now = std::chrono::steady_clock::now();
  some_may_expire = signals.holds_time();
  for (VoiceSlot& slot : slots) {
    if (!slot.expiry) continue;
    if (!some_may_expire || slot.command.paused || slot.command.stop_fade) {
      slot.expiry.reset();
    } else if (now >= *slot.expiry) {
      slot.reason = FinishReason::Expired;
      change(slot.command.voice)->command.stop_fade = 0;
    }
  }
}

void Mixer::Parts::reclaim() {
  signals.has_finished = false;
  for (std::uint32_t index = 0; signals.finished.try_dequeue(index);) {
    VoiceSlot& slot = slots[index];
    VoiceFinished event{slot.command.voice, slot.reason};
    if (slot.stream) {
      if (event.reason == FinishReason::Ended) event.error = slot.stream->error();
      if (event.error) event.reason = FinishReason::Failed;
      streams.close(slot.stream);
    }
    if (slot.feed) buffer_bytes -= slot.feed->memory_bytes();
    slot = {.command = slot.command, .changed = slot.changed};
    free_slots.push_back(index);
    if (on_finished) events.push_back(std::move(event));
  }
  has_undelivered = !events.empty();
  std::erase_if(retired_effects, [&](const RetiredEffect& retired) {
    return core.bus(retired.bus).effect_changes_done() >= retired.replaced_by_change;
  });
}

}  // namespace reprise
