#include "base/memory_reserve.h"

#include <atomic>
#include <cstddef>
#include <new>

namespace reprise {
namespace {

constexpr std::size_t kBytes = 1U << 20U;

constinit std::atomic<void*> block = nullptr;
constinit std::atomic<int> holders = 0;

}  // namespace

MemoryReserve::MemoryReserve() {
  ++holders;
  refill();
}

MemoryReserve::~MemoryReserve() {
  if (--holders == 0) give_up();
}

bool MemoryReserve::refill() const noexcept {
  if (block != nullptr) return true;
  void* const fresh = operator new(kBytes, std::nothrow);
  if (fresh != nullptr) operator delete(block.exchange(fresh));
  return fresh != nullptr;
}

bool MemoryReserve::give_up() noexcept {
  void* const held = block.exchange(nullptr);
  const bool was_held = held != nullptr;
  operator delete(held);
  return was_held;
}

}  // namespace reprise
