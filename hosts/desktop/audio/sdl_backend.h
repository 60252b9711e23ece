#pragma once

#include "audio/device/audio_platform.h"

namespace reprise {

// "sdl": the default speaker, in stereo, and the default microphone. A `rate` of 0 takes the
// speaker's own. SDL's audio driver is loaded only while a stream is open.
AudioBackend sdl_audio_backend(int rate);

}  // namespace reprise
