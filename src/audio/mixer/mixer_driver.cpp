#include "audio/mixer/mixer_driver.h"

#include "audio/mixer/mixer_parts.h"

namespace reprise {

void MixerDriver::set_running(bool running) {
  const std::lock_guard lock(parts_.idle_mutex);
  parts_.running = running;
  if (!running) parts_.core.idle();
}

void MixerDriver::set_silence(Silence reason, bool on) {
  if (on) {
    parts_.signals.silences |= static_cast<unsigned>(reason);
  } else {
    parts_.signals.silences &= ~static_cast<unsigned>(reason);
  }
}

void MixerDriver::ignore_real_time() { parts_.voices_expire = false; }

bool MixerDriver::has_played() const { return parts_.has_played; }

bool MixerDriver::has_events() const {
  return parts_.signals.has_finished || parts_.has_undelivered;
}

std::uint64_t MixerDriver::memory_bytes() const {
  constexpr std::size_t kPerSlot =
      sizeof(VoiceSlot) + 2 * sizeof(VoiceCommand) + sizeof(VoiceFinished);
  return sizeof(Mixer::Parts) + parts_.settings.max_playing * kPerSlot +
         parts_.core.memory_bytes() + parts_.buffer_bytes;
}

void MixerDriver::set_direct(bool direct) { parts_.direct = direct; }

void MixerDriver::advance_direct(int frames, std::vector<DirectVoice>& heard) {
  parts_.core.render(nullptr, frames, MixMode::Unheard);
  parts_.core.list_heard(heard);
}

}  // namespace reprise
