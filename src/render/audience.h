#pragma once

#include <cstdint>
#include <vector>

namespace reprise {

// What decides, beside the snapshots, how much detail the GPU keeps.
struct Audience {
  // All of the views, by ViewId.
  std::vector<std::uint32_t> shown;
  std::vector<std::uint32_t> hidden;
  std::uint32_t trims = 0;  // So far. Each takes the detail of what is hidden.
  bool is_short = false;    // While memory is, what is shown gives up detail too.
};

}  // namespace reprise
