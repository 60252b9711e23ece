#pragma once

#include <chrono>
#include <thread>

namespace reprise::test {

// Waits until `holds` returns true. The limit only turns a hang into a failure, so it is generous.
template <class Condition>
[[nodiscard]] bool eventually(const Condition& holds,
                              std::chrono::seconds limit = std::chrono::seconds(60)) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

}  // namespace reprise::test
