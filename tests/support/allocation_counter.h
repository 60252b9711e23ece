#pragma once

#include <cstdint>

namespace reprise::test {

// Calls of operator new so far. Needs the library allocation_counter, which ThreadSanitizer's
// runtime cannot be linked with.
std::uint64_t allocations_in_process();
std::uint64_t allocations_on_this_thread();

// Makes that call of operator new from now on fail, on whichever thread: 1 is the next, 0 is none.
void fail_allocation(std::uint64_t nth);
// Makes every call fail that would take the live heap above so many bytes. 0 is no limit.
void limit_heap(std::int64_t bytes);

// What operator new has given out and not got back, apart from the GPU driver's shader compiler.
// The allocator rounds each size up a little.
struct LiveHeap {
  std::int64_t blocks = 0;
  std::int64_t bytes = 0;
};
LiveHeap live_heap();

}  // namespace reprise::test
