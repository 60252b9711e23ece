#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <thread>
#include <vector>

#include "base/os/thread.h"

namespace reprise {

// Calls `work` with each index below `count`, on at most `threads` threads, of which the caller's
// is one. That one also calls `progress` with the number that are done. After a failure no more
// are begun, and the exception of the lowest index is thrown once all threads have ended.
template <class Work, class Progress>
void in_parallel(std::size_t count, std::size_t threads, const Work& work,
                 const Progress& progress) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  const auto take_turns = [&](bool reports) {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        work(index);
        ++done;
        if (reports) progress(done.load());
      } catch (...) {
        failures[index] = std::current_exception();
        next = count;
      }
    }
  };
  std::vector<std::thread> helpers;
  helpers.reserve(threads);
  for (std::size_t started = 1; started < std::min(threads, count); ++started) {
    try {
      helpers.push_back(os::start_thread("reprise-decode", [&] { take_turns(false); }));
    } catch (const std::exception&) {
      break;  // The others do its share.
    }
  }
  take_turns(true);
  for (std::thread& helper : helpers) helper.join();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace reprise
