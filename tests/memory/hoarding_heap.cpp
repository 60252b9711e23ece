#include "memory/hoarding_heap.h"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <new>
#include <span>
#include <stdexcept>

namespace {

struct Block {
  void* start;
  std::size_t size;  // As asked for.
};

// In front of each block.
struct alignas(std::max_align_t) alignas(__STDCPP_DEFAULT_NEW_ALIGNMENT__) Header {
  std::size_t size;
};

std::mutex mutex;
bool hoarding = false;
std::array<Block, 256> kept;
std::size_t kept_count = 0;

void give_back(void* block) {
  if (block == nullptr) return;
  Header* header = static_cast<Header*>(block) - 1;
  if (header->size >= std::size_t{256} * 1024) {
    const std::lock_guard lock(mutex);
    if (hoarding) {
      kept.at(kept_count++) = {block, header->size};
      return;
    }
  }
  std::free(header);
}

}  // namespace

void* operator new(std::size_t size) {
  void* header = std::malloc(sizeof(Header) + size);
  if (header == nullptr) throw std::bad_alloc();
  return new (header) Header{size} + 1;
}
void operator delete(void* block) noexcept { give_back(block); }
void operator delete(void* block, std::size_t) noexcept { give_back(block); }

namespace reprise::test {

HoardingHeap::HoardingHeap() {
  const std::lock_guard lock(mutex);
  hoarding = true;
}

HoardingHeap::~HoardingHeap() {
  const std::lock_guard lock(mutex);
  hoarding = false;
  for (; kept_count > 0; --kept_count)
    std::free(static_cast<Header*>(kept[kept_count - 1].start) - 1);
}

std::size_t HoardingHeap::kept_bytes() const {
  const std::lock_guard lock(mutex);
  std::size_t bytes = 0;
  for (const Block& block : std::span(kept).first(kept_count)) bytes += block.size;
  return bytes;
}

std::size_t HoardingHeap::resident_bytes() const {
  const std::lock_guard lock(mutex);
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  std::size_t bytes = 0;
  for (Block rest : std::span(kept).first(kept_count)) {
    while (std::align(page, page, rest.start, rest.size) != nullptr) {
      unsigned char state = 0;
      if (mincore(rest.start, page, &state) != 0) throw std::runtime_error("mincore failed");
      if ((state & 1) != 0) bytes += page;
      rest = {static_cast<char*>(rest.start) + page, rest.size - page};
    }
  }
  return bytes;
}

}  // namespace reprise::test
