#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <thread>
#include <vector>

namespace reprise::sim {

// Calls `work` with 0, 1, 2 and so on below `count`, on `jobs` threads. Once a call has returned
// false, no other begins.
inline void in_parallel(std::size_t count, int jobs, const std::function<bool(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> stopped = false;
  std::vector<std::thread> threads;
  for (std::size_t job = 0; job < std::min<std::size_t>(jobs, count); ++job) {
    threads.emplace_back([&] {
      for (std::size_t index = 0; !stopped && (index = next++) < count;) {
        if (!work(index)) stopped = true;
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace reprise::sim
