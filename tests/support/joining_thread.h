#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <thread>
#include <type_traits>
#include <utility>

namespace reprise::test {

// For std::jthread, which Android's C++ library lacks. `work` may take a `const
// std::atomic<bool>&`, which becomes true when it is to stop.
class JoiningThread {
 public:
  template <class Work>
  explicit JoiningThread(Work work) {
    if constexpr (std::is_invocable_v<Work>) {
      thread_ = std::thread(std::move(work));
    } else {
      thread_ = std::thread(std::move(work), std::cref(*stop_));
    }
  }
  JoiningThread(JoiningThread&&) = default;
  ~JoiningThread() {
    if (!thread_.joinable()) return;
    *stop_ = true;
    thread_.join();
  }

 private:
  std::unique_ptr<std::atomic<bool>> stop_ = std::make_unique<std::atomic<bool>>(false);
  std::thread thread_;
};

}  // namespace reprise::test
