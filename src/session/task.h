#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "base/exceptions.h"

namespace reprise {

// Owns code that is run later. Unlike std::function it takes code that cannot be copied, and adds
// no class to the library for each lambda. Up to two captured pointers allocate nothing.
class Task {
 public:
  Task() = default;

  // Never fails: it waits for memory.
  template <class Code>
  static Task of(Code code) noexcept {
    Task task;
    if constexpr (std::is_trivially_copyable_v<Code> && sizeof code <= sizeof(Small) &&
                  alignof(Code) <= alignof(void*)) {
      new (task.small_.data()) Code(code);
    } else {
      // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): retry_allocation handles it.
      task.large_ = {retry_allocation([&] { return new Code(std::move(code)); }),
                     {[](void* it) { delete static_cast<Code*>(it); }}};
    }
    task.run_ = [](void* it) { (*std::launder(static_cast<Code*>(it)))(); };
    return task;
  }

  void operator()() { run_(large_ ? large_.get() : small_.data()); }

 private:
  using Small = std::array<std::byte, 2 * sizeof(void*)>;
  struct Deleter {
    void (*destroy)(void*);
    void operator()(void* code) const { destroy(code); }
  };

  alignas(void*) Small small_{};
  std::unique_ptr<void, Deleter> large_;
  void (*run_)(void*) = nullptr;
};

}  // namespace reprise
