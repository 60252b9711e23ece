#pragma once

#include <string>
#include <vector>

#include "reprise/result.h"
#include "simulator/runner/outcome.h"

namespace reprise::sim {

// Whether it has a violation that is not a known failure.
bool counts_as_failure(const Outcome& outcome);

// For people: a line with the verdict, then one for each violation and skipped step.
std::string verdict_text(const Outcome& outcome);
std::string report_json(const std::vector<Outcome>& outcomes);

// Writes STEM.log and, if a frame was drawn, STEM.png. Returns a line that says so, or why not.
std::string leave_evidence(const Outcome& outcome, const std::string& stem);

}  // namespace reprise::sim
