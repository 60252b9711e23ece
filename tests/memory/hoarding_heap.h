#pragma once

#include <cstddef>

namespace reprise::test {

// While one lives, operator delete keeps each block of 256 KiB or more, as an allocator does that
// cannot purge.
class HoardingHeap {
 public:
  HoardingHeap();
  ~HoardingHeap();
  HoardingHeap(const HoardingHeap&) = delete;
  HoardingHeap& operator=(const HoardingHeap&) = delete;

  std::size_t kept_bytes() const;
  // Of the whole pages in those blocks, as the kernel tells it.
  std::size_t resident_bytes() const;
};

}  // namespace reprise::test
