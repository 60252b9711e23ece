#include "reprise/trace.h"

#include "base/trace.h"

namespace reprise {

void Trace::begin(const char* name) const {
  if (sink_ != nullptr) sink_->begin(name);
}

void Trace::end() const {
  if (sink_ != nullptr) sink_->end();
}

void Trace::counter(const char* name, std::int64_t value) const {
  trace_counter(sink_, name, value);
}

}  // namespace reprise
