#pragma once

#include <functional>

#include "audio/device/audio_platform.h"

namespace reprise {

// Asked at each open, since the route may have changed.
using NativeFormat = std::function<DeviceFormat()>;

// The library is loaded at the first open, so this is safe on any API level.
AudioBackend aaudio_backend(int api_level);
bool aaudio_is_dependable(int api_level);

AudioBackend opensles_backend(NativeFormat native_format);
AudioBackend opensles_direct_backend(NativeFormat native_format);

}  // namespace reprise
