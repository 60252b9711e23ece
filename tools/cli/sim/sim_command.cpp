#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <mutex>
#include <set>

#include "cli/sim/game_flags.h"
#include "simulator/link/files.h"
#include "simulator/runner/game_file.h"
#include "simulator/runner/parallel.h"
#include "simulator/runner/play.h"
#include "simulator/runner/report.h"
#include "simulator/scenario/text.h"

namespace reprise::cli {
namespace {

namespace fs = std::filesystem;

struct SimFlags {
  GameFlags game;
  std::vector<std::string> scenarios;
  bool print = false;
  bool verbose = false;
};

// A folder stands for the scenarios in it.
Result<std::vector<sim::Scenario>> read_scenarios(const std::vector<std::string>& paths) {
  std::vector<sim::Scenario> scenarios;
  for (const std::string& path : paths) {
    std::set<std::string> files;
    std::error_code not_a_folder;
    for (const auto& entry : fs::directory_iterator(path, not_a_folder)) {
      if (sim::lower_case(entry.path().extension().string()) == ".scenario")
        files.insert(entry.path());
    }
    if (not_a_folder) files.insert(path);
    if (files.empty()) return Error{ErrorCode::NotFound, path + ": holds no .scenario file"};
    for (const std::string& file : files) {
      auto scenario = sim::read_scenario(file);
      if (!scenario) return scenario.error();
      scenarios.push_back(std::move(*scenario));
    }
  }
  if (scenarios.empty()) return Error{ErrorCode::InvalidArgument, "SCENARIO is required"};
  return scenarios;
}

Result<Verdict> print_scenarios(const SimFlags& flags) {
  std::vector<std::string> paths = flags.scenarios;
  // Printing needs no game, so the first argument may be a scenario too.
  const std::string& first = flags.game.options.game;
  if (paths.empty() || !(first.ends_with(".so") || sim::check_game_file(first))) {
    paths.insert(paths.begin(), first);
  }
  const auto scenarios = read_scenarios(paths);
  if (!scenarios) return scenarios.error();
  for (const sim::Scenario& scenario : *scenarios) {
    say((&scenario == &scenarios->front() ? "" : "\n") + sim::text_of(scenario.steps));
  }
  return Verdict::Passed;
}

// Two folders may hold scenarios of one name.
std::string evidence_name(const std::vector<sim::Scenario>& scenarios, std::size_t index) {
  const std::string& name = scenarios[index].name;
  const auto earlier =
      std::count_if(scenarios.begin(), scenarios.begin() + static_cast<long>(index),
                    [&](const auto& other) { return other.name == name; });
  return earlier == 0 ? name : fmt::format("{}-{}", name, earlier + 1);
}

Result<std::vector<sim::Outcome>> play_all(const std::vector<sim::Scenario>& scenarios,
                                           const GameFlags& game, sim::Observers observers) {
  std::vector<sim::Outcome> outcomes(scenarios.size());
  std::mutex mutex;
  std::optional<Error> error;
  sim::in_parallel(scenarios.size(), game.jobs, [&](std::size_t index) {
    auto outcome = sim::play(scenarios[index], game.options, observers);
    if (!outcome) {
      const std::lock_guard lock(mutex);
      error = outcome.error();
      return false;
    }
    game.known_failures.mark(*outcome);
    std::string text = sim::verdict_text(*outcome);
    if (!outcome->violations.empty()) {
      text += sim::leave_evidence(*outcome, fs::path(game.out) / evidence_name(scenarios, index));
    } else if (game.known_failures.names(outcome->name)) {
      text += "      it is still on the list of known failures\n";
    }
    say(text);
    outcome->drop_evidence();
    outcomes[index] = std::move(*outcome);
    return true;
  });
  if (error) return *error;
  return outcomes;
}

Result<Verdict> run(SimFlags& flags) {
  if (flags.print) return print_scenarios(flags);
  if (const auto resolved = flags.game.resolve(); !resolved) return resolved.error();
  if (const auto game = sim::check_game_file(flags.game.options.game); !game) return game.error();
  const auto scenarios = read_scenarios(flags.scenarios);
  if (!scenarios) return scenarios.error();
  if (const auto writable = flags.game.check_outputs(); !writable) return writable.error();

  Timeline timeline;
  const auto outcomes = play_all(*scenarios, flags.game,
                                 {flags.verbose, flags.game.trace.empty() ? nullptr : &timeline});
  if (!outcomes) return outcomes.error();
  const auto failed = std::count_if(outcomes->begin(), outcomes->end(), sim::counts_as_failure);
  const auto passed = std::count_if(outcomes->begin(), outcomes->end(),
                                    [](const auto& outcome) { return outcome.violations.empty(); });
  const auto known = std::ssize(*outcomes) - passed - failed;
  say(fmt::format("{} passed, {} failed{}\n", passed, failed,
                  known > 0 ? fmt::format(", {} failed as known", known) : ""));

  if (const auto written = flags.game.write_report(*outcomes); !written) return written.error();
  if (!flags.game.trace.empty()) {
    if (const auto written = sim::write_bytes(flags.game.trace, timeline.json()); !written) {
      return written.error();
    }
  }
  return failed == 0 ? Verdict::Passed : Verdict::Failed;
}

}  // namespace

Command sim_command() {
  const auto flags = std::make_shared<SimFlags>();
  Command command{
      "sim",
      "Play lifecycle scenarios on a native Android game that was compiled for Linux",
      {{"GAME", &flags->game.options.game, "The game's shared library", true},
       {"SCENARIO", &flags->scenarios, "Scenario files, folders of them, or logcat captures"},
       {"--trace", &flags->game.trace, "Write a timeline that Perfetto opens to this JSON file"},
       {"--print", &flags->print, "Print the steps, and play nothing"},
       {"-v,--verbose", &flags->verbose, "Print each step and the game's log as they come"}},
      [flags] { return run(*flags); }};
  flags->game.describe(command.flags);
  return command;
}

}  // namespace reprise::cli
