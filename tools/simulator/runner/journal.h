#pragma once

#include <deque>
#include <string>

#include "simulator/link/message.h"
#include "trace/timeline.h"

namespace reprise::sim {

// The story of one scenario: the game's log with the simulator's notes, and the timeline.
class Journal {
 public:
  // With `echo`, each line also goes to standard output. `timeline` may be null.
  Journal(bool echo, Timeline* timeline) : echo_(echo), timeline_(timeline) {}

  void begin_process(int process, const std::string& scenario);
  void add(const Message& message);
  void note(const std::string& text);
  void begin_step(const std::string& text);
  void end_step();
  bool has_timeline() const { return timeline_ != nullptr; }

  // Looks among the game's lines that no earlier `take` has passed; `take` then passes the match.
  bool take(const std::string& wanted);
  bool holds(const std::string& wanted) const;

  // In logcat's threadtime format, with the time counted from the scenario's start.
  std::string text() const;

 private:
  // Keeps the newest lines, up to a limit of bytes.
  struct Lines {
    void add(std::string line);
    void drop_first();

    std::deque<std::string> lines;
    std::size_t bytes = 0;
  };

  void write(Clock::time_point time, int thread, char priority, const std::string& line);
  void mark(Timeline::Kind kind, int thread, Clock::time_point time, const std::string& name,
            std::int64_t value = 0);

  bool echo_;
  Timeline* timeline_;
  Clock::time_point start_ = Clock::now();
  int process_ = 0;
  std::string step_;
  Lines log_;
  Lines unmatched_;
};

}  // namespace reprise::sim
