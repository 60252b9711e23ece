// glibc gives each thread an arena, which outlives it and passes to the next new thread.
// malloc_trim releases the holes in an arena but, except in the main one, not the free space at its
// top, and up to 64 MiB of that stay resident. So each arena gets a plug at its very top, which
// turns that space into a hole for as long as the trim takes.
#include "gpu/glibc_heap.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <thread>
#include <utility>

namespace reprise {
namespace {

// Under the least size that glibc maps apart from its arenas.
constexpr std::size_t kBlockBytes = 120U << 10U;

// Owns blocks from malloc, and touches only their first bytes.
class Blocks {
 public:
  Blocks() = default;
  Blocks(const Blocks&) = delete;
  Blocks& operator=(const Blocks&) = delete;
  ~Blocks() {
    while (last_ != nullptr) std::free(std::exchange(last_, *static_cast<void**>(last_)));
  }

  void add() {
    void* block = std::malloc(kBlockBytes);
    if (block != nullptr) *static_cast<void**>(block) = std::exchange(last_, block);
  }

 private:
  void* last_ = nullptr;
};

// Fills the calling thread's arena until it has to grow, so that the next block is at its top.
void plug_arena(Blocks& plugs) {
  constexpr std::size_t kLongestRun = 32;  // Between looks, since a look walks the whole heap.
  Blocks filling;
  filling.add();  // A thread has no arena before its first block.
  const struct mallinfo2 before = mallinfo2();
  std::size_t run = 1;
  for (std::size_t filled = 0; filled < before.fordblks; run = std::min(2 * run, kLongestRun)) {
    for (std::size_t block = 0; block < run; ++block) filling.add();
    filled += run * kBlockBytes;
    if (mallinfo2().arena > before.arena) break;
  }
  plugs.add();
}

// Each thread keeps its arena while the next one starts, so that they all get different ones.
void plug_arenas(Blocks& plugs, unsigned more_threads) {
  plug_arena(plugs);
  if (more_threads == 0) return;
  try {
    std::thread([&] { plug_arenas(plugs, more_threads - 1); }).join();
  } catch (const std::exception&) {
    return;  // The remaining arenas keep their tops.
  }
}

}  // namespace

void purge_glibc_heap() {
  // The arenas that were left last are given out first: the engine's, and llvmpipe's two a core.
  const unsigned ended_threads = 8 + 2 * std::min(std::thread::hardware_concurrency(), 16U);
  Blocks plugs;
  plug_arenas(plugs, ended_threads);
  malloc_trim(0);
}

}  // namespace reprise
