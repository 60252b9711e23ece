#pragma once

// AAudio's MMAP path, which shares a buffer with the sound chip, and the phones on which it is
// broken. Thread: any.

#include <aaudio/AAudio.h>

namespace reprise::sim {

bool takes_mmap_path(const AAudioStreamBuilder& wanted);
// By the system's properties. Such a stream runs, and carries only silence.
bool mmap_is_broken(const AAudioStreamBuilder& wanted);

}  // namespace reprise::sim
