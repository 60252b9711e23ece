#pragma once

#include <string>
#include <string_view>

#include "reprise/result.h"
#include "simulator/scenario/step.h"

namespace reprise::sim {

// One line that is neither blank nor a comment. The error gives only the cause.
Result<Step> parse_step(std::string_view line);

// The line that parses to the same step.
std::string text_of(const Step& step);

// Whether it goes to an activity, so that one must have been created.
bool needs_activity(const Step& step);

}  // namespace reprise::sim
