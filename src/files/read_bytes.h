#pragma once

#include <cstdint>
#include <span>

#include "reprise/files.h"

namespace reprise {

// As File::read, but to come short is an error.
Result<> read_exactly(const File& file, std::uint64_t offset, std::span<std::byte> into);
// A copy of a range. More than File::kMaxMapBytes, or than can be had, is the error TooLarge.
Result<Bytes> read_bytes(const File& file, std::uint64_t offset, std::uint64_t count);

}  // namespace reprise
