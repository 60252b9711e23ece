#pragma once

namespace reprise {

// The values equal the C API's.
enum class AudioFocus { Gain, Loss, Transient, Duck };

}  // namespace reprise
