#pragma once

#include <mutex>
#include <string>
#include <utility>

#include "reprise/log.h"

namespace reprise::desktop {

// Writes warnings and errors to standard error; an error that repeats the last one, only once.
// Thread: any, once it is set up. Lifetime: it outlives its Logs.
class ConsoleLog {
 public:
  explicit ConsoleLog(std::string program) : program_(std::move(program)) {}

  Log log() { return make_log(false); }
  // Also writes information, which from the engine is only chatter.
  Log game_log() { return make_log(true); }
  // Empty if none was logged.
  std::string last_error();

  bool verbose = false;      // Writes everything else too.
  bool shows_errors = true;  // Off for a program that reports the engine's failures by itself.

 private:
  Log make_log(bool shows_info);

  const std::string program_;
  std::mutex mutex_;
  std::string last_error_;
};

}  // namespace reprise::desktop
