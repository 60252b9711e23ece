#pragma once

#include <array>
#include <csignal>
#include <functional>
#include <mutex>
#include <thread>

namespace reprise::desktop {

// While it lives, SIGTERM, SIGINT and SIGHUP ask the program to close, and no longer kill it. One
// that comes a second or more after the first does kill it, should the game hang. A signal that the
// program was started to ignore, as by nohup, stays ignored.
// Only a program's main function makes one, and only one. Thread: any.
class CloseSignals {
 public:
  CloseSignals();
  ~CloseSignals();
  CloseSignals(const CloseSignals&) = delete;
  CloseSignals& operator=(const CloseSignals&) = delete;

  static bool received();
  // Replaces what is called, on another thread, once a signal has come. It may be empty.
  void on_signal(std::function<void()> wake);

 private:
  static constexpr std::array kSignals = {SIGTERM, SIGINT, SIGHUP};

  std::array<struct sigaction, kSignals.size()> before_{};
  std::mutex mutex_;
  std::function<void()> wake_;
  std::thread thread_;
};

}  // namespace reprise::desktop
