// The main function of a game on the desktop.
#include <fmt/core.h>

#include <charconv>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "desktop/console_log.h"
#include "desktop/desktop.h"
#include "desktop/script/script_player.h"
#include "desktop/trace_file.h"
#include "settings/setting_keys.h"

namespace reprise::desktop {
namespace {

constexpr const char* kUsage = R"(Options:
  --headless           needs no display and no sound card
  --fast               with --headless: never waits, and every run is the same
  --frames N           ends after so many frames
  --screenshot F.png   writes the last frame
  --record F.wav       writes the sound
  --script FILE        plays its taps, keys and other steps; - is standard input
  --trace F.json       writes a timeline that Perfetto opens
  --assets DIR         the game's files; by default, assets/ beside the program
  --link URL           opens the game with a link, as a phone would
  --verbose            also logs what the engine does
  --KEY=VALUE          any setting, such as --gpu=vulkan, --threads=single or --size=800x600
)";

struct Argument {
  std::string key;
  std::optional<std::string> value;
};

Result<std::vector<Argument>> split_arguments(std::span<char*> words) {
  std::vector<Argument> arguments;
  for (const std::string_view word : words) {
    const std::size_t equals = word.find('=');
    if (word.starts_with("--")) {
      arguments.push_back({std::string(word.substr(0, equals).substr(2))});
      if (equals != std::string_view::npos) arguments.back().value = word.substr(equals + 1);
    } else if (!arguments.empty() && !arguments.back().value) {
      arguments.back().value = word;
    } else {
      return Error{ErrorCode::InvalidArgument, std::string(word) + ": not an option; see --help"};
    }
  }
  return arguments;
}

Result<> apply_all(const std::vector<Argument>& arguments, Settings& settings) {
  for (const Argument& it : arguments) {
    if (Result<> applied = apply_setting(it.key, it.value, settings); !applied) return applied;
  }
  return {};
}

Result<> check_script(const std::string& script, const Options& options, const std::string& trace) {
  if (options.frames != 0 || !options.screenshot.empty()) {
    return Error{ErrorCode::InvalidArgument,
                 "with --script, use its frames and screenshot steps in place of the flags"};
  }
  for (const std::string& output : {options.record, trace}) {
    if (std::error_code absent; std::filesystem::equivalent(output, script, absent)) {
      return Error{ErrorCode::InvalidArgument, output + ": is an input, and would be overwritten"};
    }
  }
  return {};
}

Result<> run(const std::filesystem::path& program, std::span<char*> words, ConsoleLog& console) {
  const Result<std::vector<Argument>> arguments = split_arguments(words);
  if (!arguments) return arguments.error();
  Options options = {.name = program.filename(), .make_app = create_app};
  const std::filesystem::path beside = program.parent_path() / "assets";
  if (std::error_code ignored; is_directory(beside, ignored)) options.assets = beside;

  std::vector<Argument> settings;
  std::string script;
  std::string trace;
  for (const Argument& argument : *arguments) {
    const std::string& key = argument.key;
    const std::string value = argument.value.value_or("");
    std::string* path = key == "screenshot" ? &options.screenshot
                        : key == "record"   ? &options.record
                        : key == "assets"   ? &options.assets
                        : key == "script"   ? &script
                        : key == "trace"    ? &trace
                                            : nullptr;
    bool* flag = key == "headless"  ? &options.headless
                 : key == "fast"    ? &options.fast
                 : key == "verbose" ? &console.verbose
                                    : nullptr;
    if (key == "help") {
      std::fputs(kUsage, stdout);
      return {};
    }
    if (path != nullptr) {
      if (value.empty()) return Error{ErrorCode::InvalidArgument, "--" + key + " needs a path"};
      *path = value;
    } else if (key == "link") {
      if (value.empty()) return Error{ErrorCode::InvalidArgument, "--link needs a URL"};
      options.link = value;
    } else if (key == "frames") {
      const char* end = value.data() + value.size();
      if (std::from_chars(value.data(), end, options.frames).ptr != end || options.frames < 1) {
        return Error{ErrorCode::InvalidArgument, "--frames needs a whole number above zero"};
      }
    } else if (flag != nullptr) {
      if (argument.value) {
        return Error{ErrorCode::InvalidArgument,
                     fmt::format("--{} takes no value, but got '{}'", key, value)};
      }
      *flag = true;
    } else if (key == "threads" && value == "manual") {
      options.manual = true;
    } else {
      settings.push_back(argument);
    }
  }
  if (Result<> valid = script.empty() ? Result<>() : check_script(script, options, trace); !valid)
    return valid;
  Settings trial;
  if (Result<> valid = apply_all(settings, trial); !valid) return valid;
  options.override_settings = [settings](Settings& target) { return apply_all(settings, target); };
  options.log = console.log();
  options.game_log = console.game_log();
  CloseSignals signals;
  options.close_signals = &signals;

  return trace_to_file(trace, [&](TraceSink* sink) -> Result<> {
    options.trace = sink;
    const Result<std::unique_ptr<Desktop>> desktop = Desktop::create(std::move(options));
    if (!desktop) return desktop.error();
    return script.empty() ? (*desktop)->play() : play_script(**desktop, script);
  });
}

}  // namespace
}  // namespace reprise::desktop

int main(int argc, char** argv) {
  using namespace reprise::desktop;
  std::error_code ignored;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  ConsoleLog console(program.filename());
  const reprise::Result<> result = run(program, {argv + 1, argv + argc}, console);
  if (result) return 0;
  console.log().error(result.error().message);
  return 2;
}
