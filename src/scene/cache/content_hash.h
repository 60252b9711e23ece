#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace reprise {

// XXH3, which runs at the speed of memory. It detects accidents, not forgeries.
std::uint64_t content_hash(std::span<const std::byte> bytes, std::uint64_t seed = 0);

}  // namespace reprise
