#pragma once

// What a process holds and does, as /proc tells it.

#include <sys/types.h>

#include <filesystem>
#include <sstream>
#include <string>
#include <utility>

#include "support/eventually.h"
#include "support/paths.h"

namespace reprise::test {

struct Footprint {
  long anonymous_kib = 0;  // RssAnon.
  long threads = 0;
  long descriptors = 0;
};

inline Footprint footprint() {
  const std::string status = read_file("/proc/self/status");
  const auto field = [&](const std::string& name) {
    return std::stol(status.substr(status.find(name) + name.size()));
  };
  return {field("RssAnon:"), field("Threads:"),
          std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {})};
}

// The kernel may still list a thread for a moment after it was joined.
inline Footprint footprint_once_down_to(long threads) {
  (void)eventually([&] { return footprint().threads <= threads; }, std::chrono::seconds(5));
  return footprint();
}

// Each thread's name and its counts of context switches, but for one thread if it is given.
inline std::string context_switches(pid_t process, pid_t except = 0) {
  std::string all;
  for (const auto& task :
       std::filesystem::directory_iterator("/proc/" + std::to_string(process) + "/task")) {
    if (task.path().filename() == std::to_string(except)) continue;
    std::istringstream status(read_file(task.path() / "status"));
    for (std::string line; std::getline(status, line);) {
      if (line.starts_with("Name:") || line.find("ctxt_switches") != std::string::npos) {
        all += line + "\n";
      }
    }
  }
  return all;
}

// Waits until no thread has run for a tenth of a second.
[[nodiscard]] inline bool falls_asleep(pid_t process, pid_t except = 0) {
  std::string last;
  auto since = std::chrono::steady_clock::now();
  return eventually([&] {
    const std::string seen = context_switches(process, except);
    const auto now = std::chrono::steady_clock::now();
    if (std::exchange(last, seen) != seen) since = now;
    return now - since > std::chrono::milliseconds(100);
  });
}

}  // namespace reprise::test
