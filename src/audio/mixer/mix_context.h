#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include "audio/mixer/feed.h"
#include "audio/mixer/kernels.h"
#include "audio/mixer/placement.h"
#include "audio/mixer/ramp.h"
#include "reprise/mixer.h"

namespace reprise {

// Output is mixed in pieces that never cross a multiple of this on the mixer's clock. What is not
// done to the sample (ducking, choosing who is heard) is decided at those multiples, so the size of
// the callback has no say in it.
inline constexpr int kTickFrames = 384;

struct StereoBuffer {
  alignas(64) std::array<float, kTickFrames + 2 * kKernelLanes> left{};
  alignas(64) std::array<float, kTickFrames + 2 * kKernelLanes> right{};
};

enum class MixMode {
  Realtime,
  Offline,  // May wait for files.
  Unheard,  // The same, and voices move on without being mixed.
};

// What all voices and buses share. Thread: the audio thread.
struct MixContext {
  Kernels kernels = best_kernels();
  Resampler resampler = Resampler::Linear;
  std::optional<SincTable> sinc_table;
  int rate = AudioFormat().rate;
  int ramp_frames = static_cast<int>(to_frames(kRampSeconds, rate));
  MixMode mode = MixMode::Realtime;
  Ears ears;
  std::atomic<std::uint64_t> stream_underruns = 0;  // Any thread reads it.
  alignas(64) std::array<float, kMaxWindow> window{};
  StereoBuffer spare;
};

}  // namespace reprise
