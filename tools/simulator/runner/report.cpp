#include "simulator/runner/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/one_line.h"
#include "simulator/link/files.h"
#include "simulator/runner/png.h"
#include "trace/json_string.h"

namespace reprise::sim {
namespace {

template <class Items, class Spell>
std::string joined(const Items& items, const char* separator, const Spell& spell) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : separator) + spell(item);
  return text;
}

std::string json_of(const Outcome& outcome) {
  const auto violation = [](const Violation& v) {
    return fmt::format(R"({{"kind": {}, "line": {}, "step": {}, "message": {}, "known": {}}})",
                       json_string(v.kind), v.line, json_string(v.step), json_string(v.message),
                       v.known);
  };
  const auto skipped = [](const SkippedStep& s) {
    return fmt::format(R"({{"line": {}, "step": {}, "reason": {}}})", s.line, json_string(s.step),
                       json_string(s.reason));
  };
  const auto longest = [](const auto& entry) {
    return fmt::format("{}: {:.3f}", json_string(entry.first), entry.second);
  };
  const auto callback = [](const TimedCallback& c) {
    return fmt::format(R"({{"name": {}, "line": {}, "ms": {:.3f}}})", json_string(c.name), c.line,
                       c.ms);
  };
  const auto milliseconds = [](double ms) { return fmt::format("{:.3f}", ms); };
  return fmt::format(
      R"(  {{"name": {}, "passed": {}, "frames": {}, "seconds": {:.3f},
   "violations": [{}],
   "skipped": [{}],
   "ui_ms": {{{}}},
   "frame_ms": {:.3f}, "first_frame_ms": [{}],
   "callbacks": [{}]}})",
      json_string(outcome.name), outcome.violations.empty(), outcome.frames, outcome.seconds,
      joined(outcome.violations, ", ", violation), joined(outcome.skipped, ", ", skipped),
      joined(outcome.longest_ui_ms, ", ", longest), outcome.median_frame_ms,
      joined(outcome.first_frame_ms, ", ", milliseconds),
      joined(outcome.callbacks, ", ", callback));
}

}  // namespace

bool counts_as_failure(const Outcome& outcome) {
  return std::any_of(outcome.violations.begin(), outcome.violations.end(),
                     [](const Violation& violation) { return !violation.known; });
}

std::string verdict_text(const Outcome& outcome) {
  const char* verdict = counts_as_failure(outcome) ? "FAIL" : "KNOWN";
  std::string text =
      fmt::format("{:5} {}  ({} frames, {:.1f} s", outcome.violations.empty() ? "PASS" : verdict,
                  one_line(outcome.name), outcome.frames, outcome.seconds);
  const auto& times = outcome.longest_ui_ms;
  const auto longest = std::max_element(times.begin(), times.end(),
                                        [](auto& a, auto& b) { return a.second < b.second; });
  if (longest != times.end()) {
    text += fmt::format("; UI thread held up to {:.1f} ms, by {}", longest->second, longest->first);
  }
  text += ")\n";
  const auto add = [&](int line, const std::string& step, const std::string& kind,
                       const std::string& cause) {
    text += "      " +
            one_line(fmt::format("{}:{}: {} at `{}`: {}", outcome.path, line, kind, step, cause)) +
            "\n";
  };
  for (const SkippedStep& s : outcome.skipped) add(s.line, s.step, "skipped", s.reason);
  for (const Violation& v : outcome.violations) add(v.line, v.step, v.kind, v.message);
  return text;
}

std::string report_json(const std::vector<Outcome>& outcomes) {
  return "{\"scenarios\": [\n" + joined(outcomes, ",\n", json_of) + "\n]}\n";
}

std::string leave_evidence(const Outcome& outcome, const std::string& stem) {
  std::error_code ignored;  // The writes say what is wrong.
  std::filesystem::create_directories(std::filesystem::path(stem).parent_path(), ignored);
  std::filesystem::remove(stem + ".png", ignored);
  std::string line = "log: " + stem + ".log";
  Result<> written = write_bytes(stem + ".log", outcome.log);
  if (written && !outcome.last_frame.rgba.empty()) {
    line += "  last frame: " + stem + ".png";
    written = write_png(stem + ".png", outcome.last_frame);
  }
  return "      " + one_line(written ? line : "cannot write " + written.error().message) + "\n";
}

}  // namespace reprise::sim
