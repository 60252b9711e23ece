#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace reprise::bench {

inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

template <class Work>
double milliseconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

inline const char* verdict(bool met) { return met ? "met" : "MISSED"; }

}  // namespace reprise::bench
