#pragma once

#include <array>
#include <cstdint>

#include "audio/mixer/sinc_table.h"

namespace reprise {

// Kernels work on up to this many frames at a time. They round `frames` up to it, leaving the extra
// output as it was, and read up to kKernelOverread source frames past the last tap of that.
inline constexpr int kKernelLanes = 8;
inline constexpr int kKernelOverread = 2 * kKernelLanes;

// Hundreds of voices are more streams than the hardware's prefetcher follows, so a kernel asks for
// a later voice's samples bit by bit while it works.
struct Prefetch {
  std::uintptr_t address = 0;
  std::uint32_t bytes_per_frame = 0;  // In 256ths.
};

// Resamples one channel and adds it to both sides of a bus. An output sample depends only on its
// position and ramp index, never on how the frames were split into jobs.
struct MixJob {
  const float* source;  // At the whole part of the position.
  std::uint32_t fraction;
  Step step;
  int frames;
  int ramp_index;  // The gain of frame i is gain + slope * (ramp_index + i).
  std::array<float, 2> gain;
  std::array<float, 2> slope;
  float* left;
  float* right;
  const SincFilter* filter;  // For the sinc kernel.
  Prefetch prefetch;
};

using MixKernel = void (*)(const MixJob&);

struct Kernels {
  const char* target;
  MixKernel copy;  // For a unit step with no fraction.
  MixKernel linear;
  MixKernel cubic;  // Catmull-Rom.
  MixKernel sinc;
  float (*peak)(const float* samples, int count);
  void (*widen)(const std::int16_t* samples, int count, float* into);
};

// For the widest instruction set that this processor has.
Kernels best_kernels();

}  // namespace reprise
