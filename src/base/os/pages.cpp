#include "base/os/pages.h"

#include <sys/mman.h>
#include <unistd.h>

namespace reprise::os {

std::shared_ptr<std::byte> allocate_pages(std::size_t size) {
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  if (start == MAP_FAILED) return nullptr;
  return {static_cast<std::byte*>(start), [size](std::byte* pages) { munmap(pages, size); }};
}

std::uint64_t physical_memory() {
  const long pages = sysconf(_SC_PHYS_PAGES);
  return pages > 0 ? static_cast<std::uint64_t>(pages) * sysconf(_SC_PAGESIZE) : 0;
}

}  // namespace reprise::os
