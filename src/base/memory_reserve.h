#pragma once

namespace reprise {

// A mebibyte that is never touched, and that is given up when memory runs out, so that an engine
// can still answer and quit. The process has one while any of these lives. Thread: any.
class MemoryReserve {
 public:
  MemoryReserve();
  ~MemoryReserve();
  MemoryReserve(const MemoryReserve&) = delete;
  MemoryReserve& operator=(const MemoryReserve&) = delete;

  // Takes it back if it was given up. While that fails, no new work should be accepted.
  bool refill() const noexcept;
  // False if it had been given up already.
  static bool give_up() noexcept;
};

}  // namespace reprise
