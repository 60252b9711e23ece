#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace reprise::os {

// Zeroed memory, all of which is about to be written. It goes straight back to the system with its
// last owner, where the heap might keep it. Null if there is none to be had, or `size` is zero.
std::shared_ptr<std::byte> allocate_pages(std::size_t size);

// All of the device's memory, in bytes. Zero if the system does not say.
std::uint64_t physical_memory();

}  // namespace reprise::os
