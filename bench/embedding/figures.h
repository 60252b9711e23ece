#pragma once

#include <cstdint>
#include <cstdio>
#include <sstream>
#include <string>
#include <vector>

#include "support/footprint.h"

namespace reprise::bench {

inline constexpr int kSide = 256;
inline constexpr int kRowSide = 96;
inline constexpr int kPortraitSide = 1024;

// One visit, as bare_driver and embedding_host print it, each on a line.
struct Cycle {
  double milliseconds = 0;  // Until the first whole frame.
  std::uint64_t texture_bytes = 0;
  std::uint64_t picture = 0;  // A hash.
  test::Footprint after;      // Its threads and descriptors count from before the first visit.
};

inline void print_cycle(Cycle cycle, const test::Footprint& before) {
  const test::Footprint after = test::footprint_once_down_to(before.threads);
  std::printf("%f %ju %ju %ld %ld %ld\n", cycle.milliseconds, cycle.texture_bytes, cycle.picture,
              after.anonymous_kib, after.threads - before.threads,
              after.descriptors - before.descriptors);
}

inline std::vector<Cycle> parse_cycles(const std::string& printed) {
  std::vector<Cycle> cycles;
  std::istringstream words(printed);
  for (Cycle it; words >> it.milliseconds >> it.texture_bytes >> it.picture >>
                 it.after.anonymous_kib >> it.after.threads >> it.after.descriptors;) {
    cycles.push_back(it);
  }
  return cycles;
}

// What embedding_host has while it is still.
struct Holdings {
  std::int64_t blocks = 0;  // From operator new, as are the bytes.
  std::int64_t bytes = 0;
  test::Footprint process;
};

inline std::vector<Holdings> parse_holdings(const std::string& printed) {
  std::vector<Holdings> all;
  std::istringstream words(printed);
  for (Holdings it; words >> it.blocks >> it.bytes >> it.process.anonymous_kib >>
                    it.process.threads >> it.process.descriptors;) {
    all.push_back(it);
  }
  return all;
}

}  // namespace reprise::bench
