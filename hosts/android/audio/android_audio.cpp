#include "android/audio/android_audio.h"

#include <sys/resource.h>
#include <unistd.h>

#include "android/audio/backends.h"

namespace reprise {

std::shared_ptr<AudioPlatform> android_audio_platform(int api_level,
                                                      std::function<AudioHints()> hints) {
  const NativeFormat native_format = [ask = std::move(hints)] {
    const AudioHints told = ask ? ask() : AudioHints{};
    const bool has_rate = told.sample_rate >= 8000 && told.sample_rate <= 192000;
    const bool has_burst = told.frames_per_burst >= 16 && told.frames_per_burst <= 8192;
    return DeviceFormat{.rate = has_rate ? told.sample_rate : 48000,
                        .channels = 2,
                        .burst_frames = has_burst ? told.frames_per_burst : 192};
  };
  auto platform = std::make_shared<AudioPlatform>();
  platform->backends = {aaudio_backend(api_level), opensles_backend(native_format),
                        opensles_direct_backend(native_format)};
  if (aaudio_is_dependable(api_level)) platform->default_order.emplace_back("aaudio");
  platform->default_order.emplace_back("opensles");
  // Android's THREAD_PRIORITY_AUDIO, which any app may take. A refusal only makes underruns
  // likelier.
  platform->raise_priority = [] { setpriority(PRIO_PROCESS, gettid(), -16); };
  return platform;
}

}  // namespace reprise
