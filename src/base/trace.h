#pragma once

#include <cstdint>

namespace reprise {

// Takes marks for a timeline: ATrace on Android, a file on the desktop.
// Thread: any but the audio callback's. Names are string literals.
class TraceSink {
 public:
  virtual ~TraceSink() = default;

  virtual void begin(const char* name) = 0;
  virtual void end() = 0;  // Of the calling thread's innermost span.
  virtual void counter(const char* name, std::int64_t value) = 0;
};

// Marks a span of work on the calling thread. With no sink it does nothing.
class TraceSpan {
 public:
  TraceSpan(TraceSink* sink, const char* name) : sink_(sink) {
    if (sink_ != nullptr) sink_->begin(name);
  }
  ~TraceSpan() {
    if (sink_ != nullptr) sink_->end();
  }
  TraceSpan(const TraceSpan&) = delete;
  TraceSpan& operator=(const TraceSpan&) = delete;

 private:
  TraceSink* sink_;
};

inline void trace_counter(TraceSink* sink, const char* name, std::int64_t value) {
  if (sink != nullptr) sink->counter(name, value);
}

}  // namespace reprise
