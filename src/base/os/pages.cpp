#include "base/os/pages.h"

#include <sys/mman.h>

namespace reprise::os {

std::shared_ptr<std::byte> allocate_pages(std::size_t size) {
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  if (start == MAP_FAILED) return nullptr;
  return {static_cast<std::byte*>(start), [size](std::byte* pages) { munmap(pages, size); }};
}

}  // namespace reprise::os
