#include <CLI/CLI.hpp>
#include <cstdio>

#include "base/one_line.h"
#include "cli/command.h"

namespace reprise::cli {
namespace {

int report_bad_input(const std::string& message) {
  std::fprintf(stderr, "reprise: %s\n", one_line(message).c_str());
  return 2;
}

void add_flag(CLI::App& parser, const Flag& flag) {
  CLI::Option* option = std::visit(
      [&]<class T>(T* value) {
        if constexpr (std::is_same_v<T, bool>) {
          return parser.add_flag(flag.names, *value, std::string(flag.help));
        } else {
          return parser.add_option(flag.names, *value, flag.help);
        }
      },
      flag.value);
  if (flag.repeats) option->allow_extra_args(false);
  option->required(flag.required);
  if (!flag.choices.empty()) option->transform(CLI::IsMember(flag.choices, CLI::ignore_case));
}

// Last first, as CLI11 takes them. It would give `--flag=` the next word for its value.
std::vector<std::string> words_of(int argc, char** argv) {
  std::vector<std::string> words;
  while (--argc > 0) {
    std::string word = argv[argc];
    if (word.starts_with("--") && word.find('=') == word.size() - 1) {
      words.emplace_back();
      word.pop_back();
    }
    words.push_back(word);
  }
  return words;
}

}  // namespace

int run_command_line(const std::vector<Command>& commands, int argc, char** argv) {
  CLI::App parser("Plays, mixes and tests Reprise games.", "reprise");
  parser.require_subcommand(0, 1);
  for (const Command& command : commands) {
    CLI::App* subparser = parser.add_subcommand(command.name, command.help);
    for (const Flag& flag : command.flags) add_flag(*subparser, flag);
  }
  try {
    parser.parse(words_of(argc, argv));
  } catch (const CLI::Success& help) {
    return parser.exit(help);
  } catch (const CLI::ParseError& error) {
    return report_bad_input(error.what());
  }
  for (const Command& command : commands) {
    if (!parser.got_subcommand(command.name)) continue;
    try {
      const Result<Verdict> verdict = command.run();
      if (!verdict) return report_bad_input(verdict.error().message);
      return *verdict == Verdict::Passed ? 0 : 1;
    } catch (const std::bad_alloc&) {
      return report_bad_input("out of memory");
    }
  }
  return report_bad_input("name a command; `reprise --help` lists them");
}

}  // namespace reprise::cli
