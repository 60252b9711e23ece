#include "desktop/audio/desktop_audio.h"

#include "desktop/audio/recording.h"
#include "desktop/audio/sdl_backend.h"

namespace reprise {

Result<std::shared_ptr<AudioPlatform>> desktop_audio_platform(const DesktopAudioOptions& options) {
  const bool records = !options.record_path.empty();
  auto platform = std::make_shared<AudioPlatform>();
  if (!options.headless) {
    platform->backends.push_back(sdl_audio_backend(records ? kRecordingRate : 0));
    platform->default_order = {"sdl"};
  }
  platform->backends.push_back(null_audio_backend());
  if (options.stepped) platform->take_step = [](std::span<const float>, const Log&) {};
  if (records) {
    const Result<> created = record_platform(*platform, options.record_path);
    if (!created) return created.error();
  }
  return platform;
}

}  // namespace reprise
