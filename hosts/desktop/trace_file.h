#pragma once

#include <functional>
#include <string>

#include "base/trace.h"
#include "reprise/result.h"

namespace reprise::desktop {

// Writes what `run` marks, also if it fails. With an empty path, `run` gets no sink.
Result<> trace_to_file(const std::string& path, const std::function<Result<>(TraceSink*)>& run);

}  // namespace reprise::desktop
