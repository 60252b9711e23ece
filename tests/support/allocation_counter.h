#pragma once

#include <cstdint>

namespace reprise::test {

// Calls of operator new so far. Needs the library allocation_counter, which ThreadSanitizer's
// runtime cannot be linked with.
std::uint64_t allocations_in_process();
std::uint64_t allocations_on_this_thread();

}  // namespace reprise::test
