#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reprise/result.h"
#include "simulator/scenario/step.h"

namespace reprise::sim {

// The steps that replay a capture's lifecycle, each with the line that it came from; none if it
// shows no lifecycle. `path` is only for messages.
Result<std::vector<Step>> steps_from_logcat(std::string_view text, const std::string& path);

}  // namespace reprise::sim
