#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "reprise/export.h"

namespace reprise {

enum class LogLevel { Info, Warning, Error };

// Where an engine's messages go: logcat on Android, standard error on the desktop.
// Thread: any but the audio callback's. Copies share the sink.
class REPRISE_API Log {
 public:
  // Gets one line with no control character in it, on the thread that logged it.
  using Sink = std::function<void(LogLevel, const std::string& line)>;

  Log() = default;  // Discards everything.
  explicit Log(Sink sink) : sink_(std::move(sink)) {}

  void write(LogLevel level, std::string_view text) const;
  void info(std::string_view text) const { write(LogLevel::Info, text); }
  void warning(std::string_view text) const { write(LogLevel::Warning, text); }
  void error(std::string_view text) const { write(LogLevel::Error, text); }

 private:
  Sink sink_;
};

}  // namespace reprise
