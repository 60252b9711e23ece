#include "audio/mixer/sinc_table.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <numeric>

namespace reprise {
namespace {

constexpr double kKaiserBeta = 9;
constexpr std::size_t kCacheLine = 64;

struct Design {
  double max_step;
  int taps;
  int phase_bits;
  double cutoff;  // In cycles per source frame.

  std::size_t floats() const { return std::size_t{2} * taps << phase_bits; }
};

std::vector<Design> designs() {
  // Up to a step of 7/6, what folds back stays above 5/12 of the output rate with any filter.
  std::vector<Design> all = {{1, 16, 7, 0.475}, {7.0 / 6, 16, 7, 0.45}};
  while (all.back().max_step * kUnitStep < kMaxStep) {
    const double low = all.back().max_step;
    const double high = low * 1.2;
    const double pass = 0.335 / low;
    const double transition = 0.6 / high - pass;
    // With this window, the response goes from -0.5 dB to -65 dB in 4.4 / taps.
    const int taps = 8 * static_cast<int>(std::ceil(4.4 / transition / 8));
    const int phase_bits = std::max(1, 6 - static_cast<int>(std::log2(high)));
    all.push_back({high, taps, phase_bits, pass + 0.38 * transition});
  }
  return all;
}

// I0(2 * sqrt(y)). libc++ has no std::cyl_bessel_i.
double bessel_i0(double y) {
  double sum = 1;
  double term = 1;
  for (int k = 1; term > 1e-9; ++k) {
    term *= y / (k * k);
    sum += term;
  }
  return sum;
}

// Scaled so that a constant passes unchanged at every phase.
std::vector<double> taps_at(const Design& design, double fraction) {
  const int half = design.taps / 2;
  std::vector<double> taps(design.taps);
  for (int tap = 0; tap < design.taps; ++tap) {
    const double distance = tap - (half - 1) - fraction;
    const double angle = 2 * std::numbers::pi * design.cutoff * distance;
    const double edge = distance / half;
    const double window = bessel_i0(kKaiserBeta * kKaiserBeta / 4 * (1 - edge * edge)) - 1;
    taps[tap] = window * (angle == 0 ? 1 : std::sin(angle) / angle);
  }
  const double sum = std::accumulate(taps.begin(), taps.end(), 0.0);
  for (double& tap : taps) tap /= sum;
  return taps;
}

void write_rows(const Design& design, float* row) {
  const int phases = 1 << design.phase_bits;
  std::vector<double> taps = taps_at(design, 0);
  for (int phase = 1; phase <= phases; ++phase, row += 2 * design.taps) {
    std::vector<double> next = taps_at(design, static_cast<double>(phase) / phases);
    for (int tap = 0; tap < design.taps; ++tap) {
      row[tap] = static_cast<float>(taps[tap]);
      row[design.taps + tap] = static_cast<float>(next[tap] - taps[tap]);
    }
    taps = std::move(next);
  }
}

}  // namespace

SincTable::SincTable() {
  const std::vector<Design> all = designs();
  std::size_t floats = 0;
  for (const Design& design : all) floats += design.floats();
  storage_.resize(floats + kCacheLine / sizeof(float));
  void* start = storage_.data();
  std::size_t space = memory_bytes();
  auto* rows = static_cast<float*>(std::align(kCacheLine, floats * sizeof(float), start, space));
  for (const Design& design : all) {
    write_rows(design, rows);
    filters_.push_back(
        {static_cast<Step>(design.max_step * kUnitStep), design.taps, design.phase_bits, rows});
    rows += design.floats();
  }
}

const SincFilter& SincTable::filter_for(Step step) const {
  return *std::find_if(filters_.begin(), filters_.end(),
                       [&](const SincFilter& filter) { return step <= filter.max_step; });
}

}  // namespace reprise
