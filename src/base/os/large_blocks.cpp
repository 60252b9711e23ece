#include "base/os/large_blocks.h"

#include <sys/mman.h>
#include <unistd.h>

#include "reprise/bytes.h"

namespace reprise {
namespace {

void advise_if_large(const void* block, std::size_t size, int advice) {
  // Below this, an allocator soon uses the block again, and the call would cost more than it saves.
  constexpr std::size_t kLarge = std::size_t{64} * 1024;
  if (size < kLarge) return;
  // The first and the last page may hold other blocks.
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* start = const_cast<void*>(block);
  if (std::align(page, page, start, size) != nullptr) madvise(start, size - size % page, advice);
}

}  // namespace

void os::discard_if_large(const void* block, std::size_t size) noexcept {
  advise_if_large(block, size, MADV_DONTNEED);
}

void os::prefault(void* block, std::size_t size) noexcept {
  constexpr int kPopulateWrite = 23;  // Older headers lack it, and Linux before 5.14 refuses it.
  advise_if_large(block, size, kPopulateWrite);
}

void Bytes::discard(const void* block, std::size_t size) noexcept {
  os::discard_if_large(block, size);
}

}  // namespace reprise
