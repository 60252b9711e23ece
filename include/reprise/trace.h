#pragma once

#include <cstdint>

#include "reprise/export.h"

namespace reprise {

class TraceSink;

// Adds a game's own marks to the engine's timeline: ATrace on Android, --trace on the desktop.
// Names are copied. Thread: any but the audio callback's. Lifetime: at most that of the App.
class REPRISE_API Trace {
 public:
  Trace() = default;  // Discards everything.
  explicit Trace(TraceSink* sink) : sink_(sink) {}

  void begin(const char* name) const;
  void end() const;  // Of the calling thread's innermost zone.
  void counter(const char* name, std::int64_t value) const;

 private:
  TraceSink* sink_ = nullptr;
};

// Marks a scope: const TraceZone zone(engine().trace(), "physics");
class [[nodiscard]] TraceZone {
 public:
  TraceZone(Trace trace, const char* name) : trace_(trace) { trace_.begin(name); }
  ~TraceZone() { trace_.end(); }
  TraceZone(const TraceZone&) = delete;
  TraceZone& operator=(const TraceZone&) = delete;

 private:
  Trace trace_;
};

}  // namespace reprise
