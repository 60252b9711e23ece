#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/trace.h"

namespace reprise {

// Collects marks, and spells them in the JSON trace format that Perfetto opens. At the end of
// each span it also notes how much memory that process has resident. Thread: any.
class Timeline final : public TraceSink {
 public:
  // Later marks are dropped, and the timeline says so.
  static constexpr std::size_t max_marks = 2'000'000;

  enum class Kind : char { Begin = 'B', End = 'E', Instant = 'i', Counter = 'C' };

  struct Thread {
    int process = 0;
    int id = 0;
    auto operator<=>(const Thread&) const = default;
  };

  struct Mark {
    Kind kind;
    Thread thread;
    std::chrono::steady_clock::time_point time;
    std::string name;
    std::int64_t value = 0;  // A counter's.
  };

  // These mark the calling thread, now.
  void begin(const char* name) override { add_here(Kind::Begin, name, 0); }
  void end() override { add_here(Kind::End, "", 0); }
  void counter(const char* name, std::int64_t value) override {
    add_here(Kind::Counter, name, value);
  }

  // For marks that another process made.
  void add(Mark mark);
  void name_thread(Thread thread, std::string name);
  void name_process(int process, std::string name);

  // Spans that are still open end with the last mark.
  std::string json() const;

 private:
  void add_here(Kind kind, std::string_view name, std::int64_t value);
  void keep(Mark mark);

  mutable std::mutex mutex_;
  std::vector<Mark> marks_;
  std::map<Thread, std::string> thread_names_;
  std::map<int, std::string> process_names_;
  std::map<int, std::int64_t> resident_bytes_;
};

}  // namespace reprise
