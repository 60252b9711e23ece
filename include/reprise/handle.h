#pragma once

#include <cstdint>

namespace reprise {

// Names an object without owning it. Once the object is gone, its handles match nothing.
template <class Tag>
struct Handle {
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;  // 0 is null.

  // Non-null, which is not the same as alive.
  explicit constexpr operator bool() const { return generation != 0; }
  bool operator==(const Handle&) const = default;
};

}  // namespace reprise
