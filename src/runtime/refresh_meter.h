#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "host/event_pump.h"

namespace reprise {

// The display's period, as the median of the last few gaps between refreshes. Measuring works on
// every Android, and also where the system gives an app fewer refreshes than the panel has.
class RefreshMeter {
 public:
  using Duration = Clock::duration;

  void add(Duration gap) {
    if (gap > Duration::zero()) gaps_[count_++ % gaps_.size()] = gap;
  }

  Duration period() const {
    if (count_ == 0) return Refresh{}.period;
    auto sorted = gaps_;
    const std::size_t known = std::min(count_, sorted.size());
    std::sort(sorted.begin(), sorted.begin() + known);
    return sorted[(known - 1) / 2];  // A busy thread misses refreshes, so doubt the longer gaps.
  }

 private:
  std::array<Duration, 5> gaps_{};
  std::size_t count_ = 0;
};

}  // namespace reprise
