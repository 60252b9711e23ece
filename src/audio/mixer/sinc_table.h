#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace reprise {

// Source frames per output frame, with 32 bits of fraction.
using Step = std::uint64_t;
inline constexpr Step kUnitStep = Step{1} << 32;
inline constexpr Step kMaxStep = 64 * kUnitStep;

// A windowed sinc for a range of steps, sampled at 2^phase_bits places between two source frames.
struct SincFilter {
  Step max_step = 0;
  int taps = 0;  // A multiple of 8. The first lies taps / 2 - 1 frames before the position.
  int phase_bits = 0;
  // For each phase: the taps, and then their differences to the next phase.
  const float* rows = nullptr;
};

// Filters that narrow as the step grows, so that nothing folds back below 0.4 of the output rate.
class SincTable {
 public:
  SincTable();
  SincTable(const SincTable&) = delete;
  SincTable& operator=(const SincTable&) = delete;

  const SincFilter& filter_for(Step step) const;  // At most kMaxStep.
  std::size_t memory_bytes() const { return storage_.size() * sizeof(float); }

 private:
  std::vector<SincFilter> filters_;
  std::vector<float> storage_;
};

}  // namespace reprise
