#include "cli/sim/game_flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <filesystem>
#include <fstream>

#include "simulator/link/files.h"
#include "simulator/runner/report.h"
#include "simulator/scenario/text.h"

namespace reprise::cli {
namespace {

Error bad_usage(std::string message) { return {ErrorCode::InvalidArgument, std::move(message)}; }

}  // namespace

void GameFlags::describe(std::vector<Flag>& flags) {
  flags.insert(flags.end(),
               {{"--entry",
                 &options.entry,
                 "NativeActivity (the default) or GameActivity",
                 false,
                 {"native", "game"}},
                {"--api", &options.api, "Android's API level (34)"},
                {"--assets", &options.assets, "The folder that stands for the APK's assets"},
                {"--no-compress", &extension_flags_["--no-compress"],
                 "More endings of assets that the APK stores uncompressed, such as .glb,.bin"},
                {"--on-demand", &options.on_demand,
                 "The game draws only when its picture changes; a Reprise game says so itself"},
                {"--args", &options.arguments, "The game's launch arguments"},
                {"--data-dir", &options.data_dir,
                 "Keep the app's files/, cache/, external/ and obb/ in this folder"},
                {"--property", &properties_, "Set system properties, each as NAME=VALUE"},
                {"--time-scale", &time_scale_, "Multiply every wait, stall and time limit (1)"},
                {"--known-failures", &known_failures_path_, "A list of failures that do not count"},
                {"--report", &report, "Write every verdict and timing to this JSON file"},
                {"--out", &out, "Where failures are left (reprise-failures)"},
                {"-j,--jobs", &jobs, "How many scenarios to play at once"}});
#define FLAG(name, help) flags.push_back({name, &extension_flags_[name], help});
#include "extension_flags.inc"
#undef FLAG
}

Result<> GameFlags::resolve() {
  options.time_scale = time_scale_.value_or(1);
  if (!(options.time_scale >= 0.01 && options.time_scale <= 500)) {
    return bad_usage("--time-scale must be from 0.01 to 500");
  }
  if (options.api < 21 || options.api > 99) return bad_usage("--api must be from 21 to 99");
  if (jobs < 1 || jobs > 64) return bad_usage("--jobs must be from 1 to 64");
  if (out.empty()) return bad_usage("--out needs a folder");
  std::error_code ignored;
  if (!options.assets.empty() && !std::filesystem::is_directory(options.assets, ignored)) {
    return bad_usage(options.assets + ": --assets needs a folder");
  }
  for (const std::string& property : properties_) {
    const std::size_t equals = property.find('=');
    if (equals == std::string::npos)
      return bad_usage("--property needs NAME=VALUE, not " + property);
    options.other_flags.emplace_back("--property " + property.substr(0, equals),
                                     property.substr(equals + 1));
  }
  options.other_flags.insert(options.other_flags.end(), extension_flags_.begin(),
                             extension_flags_.end());
  if (known_failures_path_.empty()) return {};
  const auto text = sim::read_text(known_failures_path_);
  if (!text) return text.error();
  auto list = sim::KnownFailures::parse(*text, known_failures_path_);
  if (!list) return list.error();
  known_failures = std::move(*list);
  return {};
}

Result<> GameFlags::check_outputs() const {
  for (const std::string& path : {report, trace}) {
    if (!path.empty() && !std::ofstream(path, std::ios::app)) return sim::system_failure(path);
  }
  return {};
}

std::string GameFlags::as_text() const {
  std::string text = fmt::format("--entry {} --api {}", options.entry, options.api);
  if (time_scale_) text += fmt::format(" --time-scale {}", *time_scale_);
  if (!options.assets.empty()) text += " --assets=" + shell_word(options.assets);
  if (options.on_demand) text += " --on-demand";
  if (const std::string& endings = extension_flags_.at("--no-compress"); !endings.empty()) {
    text += " --no-compress=" + shell_word(endings);
  }
  if (!options.arguments.empty()) text += " --args=" + shell_word(options.arguments);
  for (const std::string& property : properties_) text += " --property=" + shell_word(property);
  return text;
}

Result<> GameFlags::write_report(const std::vector<sim::Outcome>& outcomes) const {
  if (report.empty()) return {};
  return sim::write_bytes(report, sim::report_json(outcomes));
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("-_./=").find(letter) != std::string::npos;
  };
  if (std::all_of(text.begin(), text.end(), is_plain)) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

void say(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

}  // namespace reprise::cli
