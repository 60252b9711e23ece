#pragma once

// What the runner and a game's process tell each other. Both come from one build, so the layout
// has no version.

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::sim {

using Clock = std::chrono::steady_clock;

enum class MessageKind : std::uint16_t {
  // To the process, which answers each with Done.
  Play,    // The step's name, then its arguments.
  Finish,  // It is about to be killed.

  // To the runner.
  Done,
  Refused,    // Why the file is no game that can be played.
  Skipped,    // Why.
  Violation,  // Kind, message.
  Log,        // Tag, text. Value: the priority.
  UiEntered,  // The callback's name.
  UiLeft,     // Value: the nanoseconds that it took.
  Frame,      // Timed at its start. Value: the window's activity.
  BlackFrame,
  FirstFrame,  // Value: the nanoseconds since its window was made.
  Sound,
  PartOn,  // A sensor or the vibrator: the violation's kind and message, should it be paused.
  Stack,   // A thread's name, then its calls, innermost first.
  ThreadName,
  TraceBegin,
  TraceEnd,
  TraceCounter,
  TraceInstant,

  // The runner's own notes about the process.
  Ended,  // Value: its wait status.
};

struct Message {
  MessageKind kind;
  int thread = 0;
  Clock::time_point time;
  std::int64_t value = 0;
  std::vector<std::string> fields;  // Never empty.

  const std::string& field(std::size_t index) const {
    return fields[index < fields.size() ? index : 0];
  }
};

struct Outgoing {
  MessageKind kind;
  std::string_view first;
  std::string_view second;
  std::int64_t value = 0;
  Clock::time_point time = Clock::now();
};

// A message that a pipe carries whole, whichever threads write. Longer text is cut short.
// It takes no lock and no heap, so a signal handler may make one.
class EncodedMessage {
 public:
  explicit EncodedMessage(const Outgoing& message);
  std::string_view bytes() const { return {bytes_, size_}; }

 private:
  char bytes_[4096];
  std::size_t size_;
};

class MessageDecoder {
 public:
  void append(std::string_view bytes);
  std::optional<Message> next();

 private:
  std::string bytes_;
  std::size_t consumed_ = 0;
};

}  // namespace reprise::sim
