#include "mixer/kernel_check.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace reprise::test {
namespace {

enum class Kind { Copy, Linear, Cubic, Sinc };

class Random {
 public:
  std::uint32_t bits() { return (state_ = state_ * 6364136223846793005ULL + 1) >> 32; }
  float sample() { return static_cast<float>(bits()) * 0x1p-31F - 1; }
  std::vector<float> samples(std::size_t count) {
    std::vector<float> all(count);
    for (float& value : all) value = sample();
    return all;
  }

 private:
  std::uint64_t state_ = 1;
};

double reference(Kind kind, const MixJob& job, int frame) {
  const std::uint64_t position = job.fraction + job.step * frame;
  const float* x = job.source + (position >> 32);
  const double t = static_cast<double>(position & 0xFFFFFFFF) / kUnitStep;
  if (kind == Kind::Copy) return x[0];
  if (kind == Kind::Linear) return x[0] * (1 - t) + x[1] * t;
  if (kind == Kind::Cubic) {
    return x[0] + t * (x[1] - x[-1]) / 2 + t * t * (x[-1] - 2.5 * x[0] + 2.0 * x[1] - x[2] / 2) +
           t * t * t * (1.5 * (x[0] - x[1]) + (x[2] - x[-1]) / 2);
  }
  const int taps = job.filter->taps;
  const double phase = t * (1 << job.filter->phase_bits);
  const float* row = job.filter->rows + 2 * taps * static_cast<int>(phase);
  double sum = 0;
  for (int tap = 0; tap < taps; ++tap) {
    sum += (row[tap] + row[taps + tap] * (phase - std::floor(phase))) * x[tap - taps / 2 + 1];
  }
  return sum;
}

bool agrees(Kind kind, MixKernel kernel, Step step, const SincTable& table, Random& random) {
  const int frames = 1 + static_cast<int>(random.bits() % 70);
  const SincFilter& filter = table.filter_for(step);
  const int reach = kind == Kind::Sinc ? filter.taps / 2 : 2;
  // No longer than the contract allows, so that AddressSanitizer sees a read past it.
  const std::vector<float> source =
      random.samples((step * (frames + kKernelLanes) >> 32) + 2 * reach + kKernelOverread + 1);
  const std::array before = {random.samples(frames + kKernelLanes),
                             random.samples(frames + kKernelLanes)};
  std::array bus = before;
  const float slope = random.bits() % 2 == 0 ? 0 : 0.005F;
  const MixJob job{.source = source.data() + reach,
                   .fraction = kind == Kind::Copy ? 0 : random.bits(),
                   .step = step,
                   .frames = frames,
                   .ramp_index = static_cast<int>(random.bits() % 100),
                   .gain = {random.sample(), random.sample()},
                   .slope = {slope * random.sample(), slope * random.sample()},
                   .left = bus[0].data(),
                   .right = bus[1].data(),
                   .filter = &filter};
  kernel(job);
  for (int frame = 0; frame < frames + kKernelLanes; ++frame) {
    const double sample = frame < frames ? reference(kind, job, frame) : 0;
    for (int side = 0; side < 2; ++side) {
      const double gain =
          job.gain[side] + job.slope[side] * static_cast<double>(job.ramp_index + frame);
      if (!(std::abs(bus[side][frame] - before[side][frame] - sample * gain) < 4e-6)) return false;
    }
  }
  return true;
}

}  // namespace

std::string first_disagreement(const Kernels& kernels) {
  const SincTable table;
  Random random;
  std::vector<Step> steps = {kUnitStep / 4096, kUnitStep - 1,     kUnitStep, kUnitStep + 1,
                             2 * kUnitStep,    2 * kUnitStep + 1, kMaxStep};
  // Where vectors of four and of eight lanes change their way of reading.
  for (const Step near : {kUnitStep / 3, kUnitStep / 7}) {
    steps.insert(steps.end(),
                 {kUnitStep - near - 1, kUnitStep - near, kUnitStep + near, kUnitStep + near + 1});
  }
  while (steps.size() < 150) steps.push_back(1 + Step{random.bits()} * (1 + random.bits() % 4));
  for (const Step step : steps) {
    const std::string where = " at step " + std::to_string(step);
    if (!agrees(Kind::Copy, kernels.copy, kUnitStep, table, random)) return "copy";
    if (!agrees(Kind::Linear, kernels.linear, step, table, random)) return "linear" + where;
    if (!agrees(Kind::Cubic, kernels.cubic, step, table, random)) return "cubic" + where;
    if (!agrees(Kind::Sinc, kernels.sinc, step, table, random)) return "sinc" + where;
  }
  for (int count = 1; count < 40; ++count) {
    std::vector<float> floats = random.samples(count);
    floats[random.bits() % count] = -2;
    if (kernels.peak(floats.data(), count) != 2) return "peak";
    std::vector<std::int16_t> shorts(count);
    for (std::int16_t& value : shorts) value = static_cast<std::int16_t>(random.bits());
    kernels.widen(shorts.data(), count, floats.data());
    const auto same = [](float wide, std::int16_t narrow) {
      return wide * 32768 == static_cast<float>(narrow);
    };
    if (!std::equal(floats.begin(), floats.end(), shorts.begin(), same)) return "widen";
  }
  return {};
}

}  // namespace reprise::test
