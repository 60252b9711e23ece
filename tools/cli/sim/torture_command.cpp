#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <memory>
#include <mutex>
#include <set>

#include "base/one_line.h"
#include "cli/sim/game_flags.h"
#include "simulator/link/files.h"
#include "simulator/runner/game_file.h"
#include "simulator/runner/parallel.h"
#include "simulator/runner/play.h"
#include "simulator/runner/report.h"
#include "simulator/torture/random_scenario.h"
#include "simulator/torture/shrink.h"

namespace reprise::cli {
namespace {

using namespace std::chrono_literals;
using sim::Clock;
using Seconds = std::chrono::duration<double>;

// A failure's file begins with this many comments.
constexpr int header_lines = 3;

struct TortureFlags {
  GameFlags game;
  sim::Recipe recipe;
  std::optional<std::uint64_t> seed;
  std::optional<int> runs;
  std::optional<double> seconds;
  int max_failures = 3;
  int shrink_seconds = 120;
  bool print = false;
};

struct Failure {
  sim::Scenario scenario;
  sim::Outcome outcome;

  const sim::Violation& violation() const {
    return *std::find_if(outcome.violations.begin(), outcome.violations.end(),
                         [](const sim::Violation& violation) { return !violation.known; });
  }
};

// Its lines are numbered as they will be in its file.
sim::Scenario make_scenario(const TortureFlags& flags, std::string name,
                            std::vector<sim::Step> steps) {
  int line = header_lines;
  for (sim::Step& step : steps) step.line = ++line;
  std::string path = std::filesystem::path(flags.game.out) / (name + ".scenario");
  return {std::move(name), std::move(path), std::move(steps)};
}

std::string replay_command(const Failure& failure, const GameFlags& game) {
  return one_line(fmt::format("reprise sim {} {} {}", shell_word(game.options.game),
                              shell_word(failure.scenario.path), game.as_text()));
}

Result<> write_failure(const Failure& failure, std::size_t original_size, const GameFlags& game) {
  std::error_code ignored;  // The write says what is wrong.
  std::filesystem::create_directories(game.out, ignored);
  const std::string lines[header_lines] = {
      fmt::format("Found by `reprise torture` as {}, with {} steps.", failure.scenario.name,
                  original_size),
      replay_command(failure, game), failure.violation().kind + ": " + failure.violation().message};
  std::string text;
  for (const std::string& line : lines) text += "# " + one_line(line) + "\n";
  return sim::write_bytes(failure.scenario.path, text + sim::text_of(failure.scenario.steps));
}

// Rewrites one line on a terminal; elsewhere prints one every ten seconds.
class Progress {
 public:
  void show(const std::string& text) {
    if (on_terminal_) {
      say("\r\033[K" + text);
    } else if (Clock::now() - last_shown_ >= 10s) {
      last_shown_ = Clock::now();
      say(text + "\n");
    }
  }
  void clear() const {
    if (on_terminal_) say("\r\033[K");
  }

 private:
  bool on_terminal_ = isatty(STDOUT_FILENO) != 0;
  Clock::time_point last_shown_ = Clock::now();
};

// Plays the random scenarios. Thread: `play_one` on several at once.
class Search {
 public:
  explicit Search(const TortureFlags& flags) : flags_(flags) {}

  Result<> run() {
    const std::size_t count = flags_.runs.value_or(std::numeric_limits<int>::max());
    sim::in_parallel(count, flags_.game.jobs,
                     [&](std::size_t index) { return play_one(index + 1); });
    progress_.clear();
    if (error_) return *error_;
    return {};
  }

  double seconds() const { return Seconds(Clock::now() - start_).count(); }

  std::map<std::size_t, sim::Outcome> outcomes;  // By run, and only for a report.
  std::map<std::size_t, Failure> failures;
  std::set<std::string> reasons_to_skip;
  std::size_t runs = 0;
  std::size_t steps = 0;
  std::size_t known = 0;

 private:
  bool play_one(std::size_t run) {
    const sim::Scenario scenario =
        make_scenario(flags_, fmt::format("seed-{}-run-{}", flags_.recipe.seed, run),
                      sim::random_scenario(flags_.recipe, run));
    auto outcome = sim::play(scenario, flags_.game.options);
    const std::lock_guard lock(mutex_);
    if (!outcome) {
      error_ = outcome.error();
      return false;
    }
    // Runs that were under way at the last failure would each add minutes of shrinking.
    if (std::ssize(failures) >= flags_.max_failures) return false;
    flags_.game.known_failures.mark(*outcome);
    ++runs;
    steps += scenario.steps.size();
    for (const sim::SkippedStep& skipped : outcome->skipped) reasons_to_skip.insert(skipped.reason);
    if (sim::counts_as_failure(*outcome)) {
      // Written at once as it was found, so that an interruption loses nothing.
      const Failure& failure = failures[run] = {scenario, *outcome};
      if (auto written = write_failure(failure, scenario.steps.size(), flags_.game); !written) {
        error_ = written.error();
        return false;
      }
      progress_.clear();
      say(one_line(fmt::format("{}: {} at `{}`", scenario.path, failure.violation().kind,
                               failure.violation().step)) +
          "\n");
    } else if (!outcome->violations.empty()) {
      ++known;
    }
    outcome->drop_evidence();
    outcome->callbacks = {};
    if (!flags_.game.report.empty()) outcomes[run] = std::move(*outcome);

    progress_.show(fmt::format("{}{} runs, {} steps, {} failed, {:.0f} s", runs,
                               flags_.runs ? fmt::format(" of {}", *flags_.runs) : "", steps,
                               failures.size(), seconds()));
    return std::ssize(failures) < flags_.max_failures &&
           (!flags_.seconds || seconds() < *flags_.seconds);
  }

  const TortureFlags& flags_;
  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  Progress progress_;
  std::optional<Error> error_;
};

// How many of the scenario's steps led to a violation like `original`.
std::optional<std::size_t> steps_to_repeat(const sim::Violation& original,
                                           const Result<sim::Outcome>& outcome) {
  if (!outcome) return std::nullopt;
  for (const sim::Violation& violation : outcome->violations) {
    if (violation.kind != original.kind) continue;
    if (violation.kind != "expectation" || violation.step == original.step) {
      return violation.line - header_lines;
    }
  }
  return std::nullopt;
}

Failure shrunk(const Failure& original, const TortureFlags& flags) {
  Failure smallest = original;
  smallest.scenario.steps.resize(original.violation().line - header_lines);
  std::mutex mutex;
  Progress progress;
  const auto reproduce = [&](const std::vector<sim::Step>& steps) -> std::optional<std::size_t> {
    sim::Scenario scenario = make_scenario(flags, original.scenario.name, steps);
    auto outcome = sim::play(scenario, flags.game.options);
    const auto needed = steps_to_repeat(original.violation(), outcome);
    if (!needed) return std::nullopt;
    // It must fail twice, or a cut could turn a sure failure into a matter of luck.
    scenario.steps.resize(*needed);
    outcome = sim::play(scenario, flags.game.options);
    if (!steps_to_repeat(original.violation(), outcome)) return std::nullopt;
    flags.game.known_failures.mark(*outcome);
    const std::lock_guard lock(mutex);
    if (*needed < smallest.scenario.steps.size()) smallest = {scenario, std::move(*outcome)};
    progress.show(
        fmt::format("shrinking {}: {} steps", scenario.name, smallest.scenario.steps.size()));
    return needed;
  };
  sim::shrink(smallest.scenario.steps, reproduce, flags.game.jobs,
              Clock::now() + std::chrono::seconds(flags.shrink_seconds));
  progress.clear();
  return smallest;
}

Result<> report_failure(const Failure& found, const TortureFlags& flags) {
  const std::size_t size = found.scenario.steps.size();
  const Failure failure = shrunk(found, flags);
  if (auto written = write_failure(failure, size, flags.game); !written) return written;
  sim::Outcome verdict = failure.outcome;
  verdict.skipped.clear();
  say(sim::verdict_text(verdict) +
      fmt::format("      shrunk from {} steps to {}\n", size, failure.scenario.steps.size()) +
      sim::leave_evidence(verdict, std::filesystem::path(flags.game.out) / verdict.name) +
      "      replay: " + replay_command(failure, flags.game) + "\n");
  return {};
}

// Of the first failure, played once more; with none, of the first run.
Result<> write_trace(const TortureFlags& flags, const Search& search) {
  const auto scenario = search.failures.empty()
                            ? make_scenario(flags, "run-1", sim::random_scenario(flags.recipe, 1))
                            : sim::read_scenario(search.failures.begin()->second.scenario.path);
  if (!scenario) return scenario.error();
  Timeline timeline;
  const auto outcome = sim::play(*scenario, flags.game.options, {.timeline = &timeline});
  if (!outcome) return outcome.error();
  return sim::write_bytes(flags.game.trace, timeline.json());
}

Result<> resolve(TortureFlags& flags) {
  const auto bad_usage = [](const std::string& why) {
    return Error{ErrorCode::InvalidArgument, why};
  };
  if (flags.runs && *flags.runs < 1) return bad_usage("--runs must be at least 1");
  if (flags.seconds && !(*flags.seconds > 0)) return bad_usage("--seconds must be above 0");
  if (flags.shrink_seconds < 0) return bad_usage("--shrink-seconds must be 0 or more");
  if (flags.max_failures < 1) return bad_usage("--max-failures must be at least 1");
  for (const std::string& name : flags.recipe.without) {
    if (!sim::is_optional_step(name))
      return bad_usage("--without: " + name + " is no optional step");
  }
  if (!flags.runs && (!flags.seconds || flags.print)) flags.runs = 100;
  flags.recipe.seed = flags.seed.value_or(1);
  flags.recipe.api_level = flags.game.options.api;
  flags.recipe.game_activity = flags.game.options.entry == "game";
  return flags.game.resolve();
}

Result<Verdict> run(TortureFlags& flags) {
  if (const auto resolved = resolve(flags); !resolved) return resolved.error();
  if (flags.print) {
    for (int run = 1; run <= *flags.runs; ++run) {
      say(fmt::format("# run {}\n{}\n", run,
                      sim::text_of(sim::random_scenario(flags.recipe, run))));
    }
    return Verdict::Passed;
  }
  if (const auto game = sim::check_game_file(flags.game.options.game); !game) return game.error();
  if (const auto writable = flags.game.check_outputs(); !writable) return writable.error();

  Search search(flags);
  if (const auto searched = search.run(); !searched) return searched.error();
  say(fmt::format("seed {}: {} runs, {} steps, {} failed{}, in {:.1f} s\n", flags.recipe.seed,
                  search.runs, search.steps, search.failures.size(),
                  search.known > 0 ? fmt::format(", {} failed as known", search.known) : "",
                  search.seconds()));
  for (const std::string& reason : search.reasons_to_skip) say("skipped steps: " + reason + "\n");

  std::vector<sim::Outcome> outcomes;
  outcomes.reserve(search.outcomes.size());
  for (auto& [run, outcome] : search.outcomes) outcomes.push_back(std::move(outcome));
  if (const auto written = flags.game.write_report(outcomes); !written) return written.error();
  for (const auto& [run, failure] : search.failures) {
    if (const auto reported = report_failure(failure, flags); !reported) return reported.error();
  }
  if (!flags.game.trace.empty()) {
    if (const auto written = write_trace(flags, search); !written) return written.error();
  }
  return search.failures.empty() ? Verdict::Passed : Verdict::Failed;
}

}  // namespace

Command torture_command() {
  const auto flags = std::make_shared<TortureFlags>();
  // A run mostly waits.
  flags->game.jobs = std::clamp(2 * static_cast<int>(std::thread::hardware_concurrency()), 2, 16);
  Command command{
      "torture",
      "Play random legal scenarios with faults on a game, and shrink each failure",
      {{"GAME", &flags->game.options.game, "The game's shared library", true},
       {"--seed", &flags->seed, "Decides every scenario (1)"},
       {"--runs", &flags->runs, "How many scenarios to play (100)"},
       {"--seconds", &flags->seconds, "Begin no scenario after so long"},
       {"--max-failures", &flags->max_failures, "Stop after so many failures (3)"},
       {"--shrink-seconds", &flags->shrink_seconds,
        "How long to shrink each failure at most (120)"},
       {"--expect-sound", &flags->recipe.expect_sound, "The game is audible whenever it runs"},
       {"--expect-idle", &flags->recipe.expect_idle, "No thread wakes in the background"},
       {"--without", &flags->recipe.without, "Faults to leave out, such as lose_context"},
       {"--trace", &flags->game.trace, "Write the first failure's timeline to this JSON file"},
       {"--print", &flags->print, "Print the scenarios, and play nothing"}},
      [flags] { return run(*flags); }};
  flags->game.describe(command.flags);
  return command;
}

}  // namespace reprise::cli
