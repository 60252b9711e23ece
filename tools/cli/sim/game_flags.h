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
  // So that a mistyped path is found before the game is played, and not after.
  Result<> check_outputs() const;
  Result<> write_report(const std::vector<sim::Outcome>& outcomes) const;

  // Those that decide how the game runs, quoted for a shell.
  std::string as_text() const;

  sim::Options options;
  sim::KnownFailures known_failures;
  std::string report;
  std::string trace;  // Each command describes this one itself.
  std::string out = "reprise-failures";
  int jobs = 1;

 private:
  std::optional<double> time_scale_;
  std::string known_failures_path_;
  std::vector<std::string> properties_;
  std::map<std::string, std::string> extension_flags_;
};

// `text` as one word of a shell's command.
std::string shell_word(const std::string& text);

// Prints it at once, also into a pipe.
void say(const std::string& text);

}  // namespace reprise::cli
