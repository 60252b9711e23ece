#include "support/allocation_counter.h"

#include <dlfcn.h>
#include <link.h>
#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

std::atomic<std::uint64_t> in_process = 0;
std::atomic<std::uint64_t> failing = 0;  // As in_process counts.
std::atomic<std::int64_t> heap_limit = 0;
thread_local std::uint64_t on_this_thread = 0;
std::atomic<std::int64_t> live_blocks = 0;
std::atomic<std::int64_t> live_bytes = 0;

// Mesa's LLVM leaks a little at each shader that it compiles, and on a busy machine Mesa's cache
// is not written in time to prevent that.
bool is_in_llvm([[maybe_unused]] void* code) {
#ifdef __GLIBC__
  dl_find_object found;
  return _dl_find_object(code, &found) == 0 &&
         std::strstr(found.dlfo_link_map->l_name, "/libLLVM") != nullptr;
#else
  return false;
#endif
}

// Each block has a spare byte at its end, which says whether it is in the live figures.
bool& is_tracked(void* block) { return static_cast<bool*>(block)[malloc_usable_size(block) - 1]; }

void* counted(void* block, void* caller) {
  const auto size = static_cast<std::int64_t>(malloc_usable_size(block));
  const bool is_too_much = heap_limit != 0 && live_bytes + size > heap_limit;
  if (++in_process == failing || is_too_much || block == nullptr) {
    std::free(block);
    throw std::bad_alloc();
  }
  ++on_this_thread;
  is_tracked(block) = !is_in_llvm(caller);
  if (!is_tracked(block)) return block;
  ++live_blocks;
  live_bytes += size;
  return block;
}

void give_back(void* block) {
  if (block != nullptr && is_tracked(block)) {
    --live_blocks;
    live_bytes -= static_cast<std::int64_t>(malloc_usable_size(block));
  }
  std::free(block);
}

}  // namespace

std::uint64_t reprise::test::allocations_in_process() { return in_process; }
std::uint64_t reprise::test::allocations_on_this_thread() { return on_this_thread; }
void reprise::test::fail_allocation(std::uint64_t nth) {
  failing = nth == 0 ? 0 : in_process + nth;
}
void reprise::test::limit_heap(std::int64_t bytes) { heap_limit = bytes; }
reprise::test::LiveHeap reprise::test::live_heap() { return {live_blocks, live_bytes}; }

void* operator new(std::size_t size) {
  return counted(std::malloc(size + 1), __builtin_return_address(0));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  return counted(memalign(static_cast<std::size_t>(alignment), size + 1),
                 __builtin_return_address(0));
}
// AddressSanitizer has its own, whose blocks would come to our delete without the spare byte.
void* operator new(std::size_t size, const std::nothrow_t&) noexcept try {
  return counted(std::malloc(size + 1), __builtin_return_address(0));
} catch (const std::bad_alloc&) {
  return nullptr;
}
void operator delete(void* block) noexcept { give_back(block); }
void operator delete(void* block, std::size_t) noexcept { give_back(block); }
void operator delete(void* block, std::align_val_t) noexcept { give_back(block); }
void operator delete(void* block, std::size_t, std::align_val_t) noexcept { give_back(block); }
