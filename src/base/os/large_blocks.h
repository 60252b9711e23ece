#pragma once

// Some allocators keep a freed block's pages until they are next used, and some have no call that
// purges them: Android's before API 28, for one. So a large block gives up its pages just before it
// is freed. It still comes from operator new, where a host's accounting and a sanitizer see it.
// Bytes::own does the same for the vector or string that it takes over.

#include <cstddef>
#include <memory>
#include <vector>

namespace reprise::os {

// Does nothing to a small block. The bytes of a large one are unspecified afterwards.
void discard_if_large(const void* block, std::size_t size) noexcept;
// For memory that is about to be written: one call costs half as much as a fault for each page.
void prefault(void* block, std::size_t size) noexcept;

template <class T>
struct LargeAllocator {
  using value_type = T;

  LargeAllocator() = default;
  template <class Other>
  LargeAllocator(const LargeAllocator<Other>& /*other*/) noexcept {}

  T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* block, std::size_t count) noexcept {
    discard_if_large(block, count * sizeof(T));
    std::allocator<T>().deallocate(block, count);
  }
  bool operator==(const LargeAllocator&) const = default;
};

template <class T>
using LargeVector = std::vector<T, LargeAllocator<T>>;

// Not initialised, so a page costs nothing until it is written.
template <class T>
std::shared_ptr<T[]> make_large_array(std::size_t count) {
  return {LargeAllocator<T>().allocate(count),
          [count](T* block) { LargeAllocator<T>().deallocate(block, count); }};
}

}  // namespace reprise::os
