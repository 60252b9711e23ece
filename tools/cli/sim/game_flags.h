#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "simulator/runner/known_failures.h"
#include "simulator/runner/options.h"

namespace reprise::cli {

// The flags that `sim` and `torture` share.
struct GameFlags {
  // Adds every flag but the game's own path, which comes first.
  void describe(std::vector<Flag>& flags);
  // Checks them all, but not the game, and completes `options` and `known_failures`.
  Result<> resolve();
  Result<> write_report(const std::vector<sim::Outcome>& outcomes) const;

  sim::Options options;
  sim::KnownFailures known_failures;
  std::string report;
  std::string out = "reprise-failures";
  int jobs = 1;

 private:
  std::optional<double> time_scale_;
  std::string known_failures_path_;
  std::vector<std::string> properties_;
  std::map<std::string, std::string> extension_flags_;
};

// Prints it at once, also into a pipe.
void say(const std::string& text);

}  // namespace reprise::cli
