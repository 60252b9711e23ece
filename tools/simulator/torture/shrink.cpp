#include "simulator/torture/shrink.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "simulator/runner/parallel.h"
#include "simulator/scenario/phone.h"
#include "simulator/scenario/scenario.h"

namespace reprise::sim {
namespace {

// Also drops whatever that makes impossible: a pause takes its resume with it.
std::vector<Step> without(const std::vector<Step>& steps, std::size_t first, std::size_t count) {
  std::vector<Step> rest;
  Phone phone;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if ((i >= first && i < first + count) || !phone.allows(steps[i])) continue;
    phone.apply(rest.emplace_back(steps[i]));
  }
  return rest;
}

}  // namespace

std::vector<Step> shrink(std::vector<Step> steps, const Reproduce& reproduce, int jobs,
                         Clock::time_point deadline) {
  std::set<std::string> tried;
  std::mutex mutex;
  while (Clock::now() < deadline) {
    // Every cut that has not been tried, the deepest first.
    std::vector<std::vector<Step>> candidates;
    std::set<std::string> listed = tried;
    for (std::size_t count = 1; count < steps.size(); count *= 2) {
      for (std::size_t first = 0; first < steps.size();
           first += std::max<std::size_t>(count / 2, 1)) {
        std::vector<Step> candidate = without(steps, first, count);
        if (!candidate.empty() && listed.insert(text_of(candidate)).second) {
          candidates.push_back(std::move(candidate));
        }
      }
    }
    std::sort(candidates.begin(), candidates.end(),
              [](const auto& a, const auto& b) { return a.size() < b.size(); });

    const std::size_t size_before = steps.size();
    in_parallel(candidates.size(), jobs, [&](std::size_t index) {
      std::vector<Step>& candidate = candidates[index];
      const std::optional<std::size_t> needed = reproduce(candidate);
      const std::lock_guard lock(mutex);
      tried.insert(text_of(candidate));
      if (needed && *needed < steps.size()) {
        candidate.resize(*needed);
        steps = candidate;
      }
      return !needed && Clock::now() < deadline;
    });
    if (steps.size() == size_before) break;
  }
  return steps;
}

}  // namespace reprise::sim
