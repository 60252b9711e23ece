#pragma once

#include <chrono>
#include <new>
#include <thread>

#include "base/memory_reserve.h"
#include "reprise/result.h"

namespace reprise {

// For the few small allocations without which a request could not be answered, or the engine could
// not quit: tries `step` until it gets its memory, from the reserve if need be. A step that throws
// must have changed nothing.
template <class Step>
decltype(auto) retry_allocation(const Step& step) noexcept {
  for (;;) {
    try {
      return step();
    } catch (const std::bad_alloc&) {
      if (!MemoryReserve::give_up()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
}

// Describes the exception that is being handled.
Error current_error() noexcept;

}  // namespace reprise
