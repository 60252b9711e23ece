#include "cli/sim/game_flags.h"

#include <cstdio>
#include <filesystem>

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

Result<> GameFlags::write_report(const std::vector<sim::Outcome>& outcomes) const {
  if (report.empty()) return {};
  return sim::write_bytes(report, sim::report_json(outcomes));
}

void say(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

}  // namespace reprise::cli
