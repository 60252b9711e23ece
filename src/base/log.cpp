#include "reprise/log.h"

#include "base/one_line.h"

namespace reprise {

void Log::write(LogLevel level, std::string_view text) const {
  if (sink_) sink_(level, one_line(text));
}

}  // namespace reprise
