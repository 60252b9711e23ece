#include "reprise/log.h"

#include <new>

#include "base/one_line.h"

namespace reprise {

void Log::write(LogLevel level, std::string_view text) const {
  try {
    if (sink_) sink_(level, one_line(text));
  } catch (const std::bad_alloc&) {
    return;  // A line is lost, rather than the work that it tells of.
  }
}

}  // namespace reprise
