#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "reprise/result.h"

namespace reprise::cli {

// Whether every check held: exit status 0 or 1. An Error is bad input or usage: exit status 2.
enum class Verdict { Passed, Failed };

// A flag such as "--size" or "-o,--output", or a positional argument such as "MODEL".
struct Flag {
  const char* names;
  // Holds the default. A bool is a switch with no value.
  std::variant<bool*, int*, std::string*, std::vector<std::string>*, std::optional<int>*,
               std::optional<std::uint64_t>*, std::optional<double>*>
      value;
  const char* help;
  bool required = false;
  std::vector<std::string> choices;  // If any, the only values allowed.
  bool repeats = false;              // For a list: it takes one word each time that it is given.
};

// A subcommand, described as data so that one file alone compiles the argument parser.
// `run` owns the options that the flags point into.
struct Command {
  const char* name;
  const char* help;
  std::vector<Flag> flags;
  std::function<Result<Verdict>()> run;
};

// Parses the arguments, runs the command that they name, and returns the exit status.
int run_command_line(const std::vector<Command>& commands, int argc, char** argv);

}  // namespace reprise::cli
