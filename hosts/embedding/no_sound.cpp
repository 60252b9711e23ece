// In a viewer without sound, these stand for the ways into the mixer and the audio devices, which
// are then not linked. Such a viewer offers only the C API, and so has no game that could ask.
#include <stdexcept>

#include "android/audio/android_audio.h"
#include "audio/device/audio_system.h"
#include "viewer/view_sound.h"

// The signatures are those of the real classes.
// NOLINTBEGIN(performance-unnecessary-value-param)
namespace reprise {
namespace {

constexpr const char* kNoSound = "the viewer was built without sound";

}  // namespace

std::shared_ptr<AudioPlatform> android_audio_platform(int, std::function<AudioHints()>) {
  return nullptr;
}

struct AudioSystem::Parts {};
AudioSystem::AudioSystem(const AudioSettings&, std::shared_ptr<AudioPlatform>, Log, TraceSink*,
                         std::function<void()>) {}
AudioSystem::~AudioSystem() = default;
Mixer& AudioSystem::mixer() { throw std::logic_error(kNoSound); }
AudioDevices& AudioSystem::devices() { throw std::logic_error(kNoSound); }
void AudioSystem::deliver_events() {}
void AudioSystem::end_frame() {}
void AudioSystem::step(float) {}
std::uint64_t AudioSystem::memory_bytes() const { return 0; }
void AudioSystem::set_foreground(bool) {}
void AudioSystem::set_focus(AudioFocus) {}
void AudioSystem::wait_until_quiet() {}

void ViewSound::follow(DescribedView& view, const SoundDescription& wanted, const ShownModel*) {
  if (wanted.file.request == request_) return;
  request_ = wanted.file.request;
  if (wanted.file.source) end(view, Error{ErrorCode::Unsupported, kNoSound});
}
void ViewSound::advance(DescribedView&, const ShownModel*) {}
void ViewSound::finished(DescribedView&, const VoiceFinished&, const ShownModel*) {}
void ViewSound::stop(DescribedView&, const ShownModel*) {}
void ViewSound::keep_place(DescribedView&) const {}
PlayStatus ViewSound::status() const { return {}; }

}  // namespace reprise
// NOLINTEND(performance-unnecessary-value-param)
