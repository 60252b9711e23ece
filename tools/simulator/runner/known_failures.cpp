#include "simulator/runner/known_failures.h"

#include <fnmatch.h>

#include <algorithm>

#include "simulator/scenario/text.h"

namespace reprise::sim {

Result<KnownFailures> KnownFailures::parse(std::string_view text, const std::string& path) {
  KnownFailures list;
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    line = line.substr(0, line.find('#'));
    std::string_view scenario = take_word(line);
    if (scenario.empty()) continue;
    if (scenario.ends_with(".scenario")) scenario = scenario.substr(0, scenario.rfind('.'));
    const std::string kind = lower_case(take_word(line));
    if (!line.empty() ||
        kind.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos) {
      return error_at(path, number, "write `SCENARIO` or `SCENARIO KIND`");
    }
    list.entries_.push_back({std::string(scenario), kind});
  }
  return list;
}

void KnownFailures::mark(Outcome& outcome) const {
  for (Violation& violation : outcome.violations) {
    violation.known = std::any_of(entries_.begin(), entries_.end(), [&](const Entry& entry) {
      return (entry.kind.empty() || entry.kind == violation.kind) &&
             fnmatch(entry.scenario.c_str(), outcome.name.c_str(), FNM_CASEFOLD) == 0;
    });
  }
}

bool KnownFailures::names(const std::string& scenario) const {
  return std::any_of(entries_.begin(), entries_.end(),
                     [&](const Entry& entry) { return entry.scenario == scenario; });
}

}  // namespace reprise::sim
