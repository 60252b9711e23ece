#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reprise/result.h"
#include "simulator/scenario/step.h"

namespace reprise::sim {

inline constexpr std::size_t max_steps = 100'000;

struct Scenario {
  std::string name;  // The file's, without its folder and its extension.
  std::string path;
  std::vector<Step> steps;
};

// `path` is only for messages.
Result<std::vector<Step>> parse_scenario(std::string_view text, const std::string& path);
// The same, but text that has no steps is read as a logcat capture.
Result<std::vector<Step>> parse_scenario_or_logcat(std::string_view text, const std::string& path);

Result<Scenario> read_scenario(const std::string& path);

// One step a line.
std::string text_of(const std::vector<Step>& steps);

}  // namespace reprise::sim
