#include "support/allocation_counter.h"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::uint64_t> in_process = 0;
thread_local std::uint64_t on_this_thread = 0;
std::atomic<std::int64_t> live_blocks = 0;
std::atomic<std::int64_t> live_bytes = 0;

void* counted(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  in_process.fetch_add(1, std::memory_order_relaxed);
  ++on_this_thread;
  ++live_blocks;
  live_bytes += static_cast<std::int64_t>(malloc_usable_size(block));
  return block;
}

void give_back(void* block) {
  if (block == nullptr) return;
  --live_blocks;
  live_bytes -= static_cast<std::int64_t>(malloc_usable_size(block));
  std::free(block);
}

}  // namespace

std::uint64_t reprise::test::allocations_in_process() { return in_process; }
std::uint64_t reprise::test::allocations_on_this_thread() { return on_this_thread; }
reprise::test::LiveHeap reprise::test::live_heap() { return {live_blocks, live_bytes}; }

void* operator new(std::size_t size) { return counted(std::malloc(size)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return counted(std::aligned_alloc(static_cast<std::size_t>(alignment), size));
}
void operator delete(void* block) noexcept { give_back(block); }
void operator delete(void* block, std::size_t) noexcept { give_back(block); }
void operator delete(void* block, std::align_val_t) noexcept { give_back(block); }
void operator delete(void* block, std::size_t, std::align_val_t) noexcept { give_back(block); }
