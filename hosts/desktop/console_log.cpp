#include "desktop/console_log.h"

#include <cstdio>

namespace reprise::desktop {

Log ConsoleLog::make_log(bool shows_info) {
  return Log([this, shows_info](LogLevel level, const std::string& line) {
    const std::lock_guard lock(mutex_);
    if (level == LogLevel::Error && std::exchange(last_error_, line) == line) return;
    if (level == LogLevel::Info && !shows_info && !verbose) return;
    if (level == LogLevel::Error && !verbose && !shows_errors) return;
    std::fprintf(stderr, "%s: %s%s\n", program_.c_str(),
                 level == LogLevel::Warning ? "warning: " : "", line.c_str());
  });
}

std::string ConsoleLog::last_error() {
  const std::lock_guard lock(mutex_);
  return last_error_;
}

}  // namespace reprise::desktop
