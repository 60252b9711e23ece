#include "desktop/audio/desktop_audio.h"

#include "desktop/audio/recording.h"
#include "desktop/audio/sdl_backend.h"

namespace reprise {

std::shared_ptr<AudioPlatform> desktop_audio_devices(bool headless, int rate) {
  auto platform = std::make_shared<AudioPlatform>();
  if (!headless) {
    platform->backends.push_back(sdl_audio_backend(rate));
    platform->default_order = {"sdl"};
  }
  platform->backends.push_back(null_audio_backend());
  return platform;
}

Result<std::shared_ptr<AudioPlatform>> desktop_audio_platform(const DesktopAudioOptions& options) {
  const bool records = !options.record_path.empty();
  auto platform = desktop_audio_devices(options.headless, records ? kRecordingRate : 0);
  if (options.stepped) platform->take_step = [](std::span<const float>, const Log&) {};
  if (records) {
    const Result<> created = record_platform(*platform, options.record_path);
    if (!created) return created.error();
  }
  return platform;
}

}  // namespace reprise
